// The view for a page that could not be downloaded, or that threw while it was shown.
import { Notice } from "../components/notice";
import { PageHeader } from "../components/page-header";

export function PageFailure({ error }: { error: unknown }) {
  return (
    <main class="page narrow">
      <PageHeader title="This page could not be shown">
        Check your connection, and reload. The work that is saved in this browser is not affected.
      </PageHeader>
      <Notice tone="bad">{error instanceof Error ? error.message : String(error)}</Notice>
      <p>
        {/* A browser remembers a failed import, so only a reload tries it again. */}
        <button type="button" class="button primary" onClick={() => location.reload()}>
          Reload
        </button>
      </p>
    </main>
  );
}
