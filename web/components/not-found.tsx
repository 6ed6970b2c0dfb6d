// The view for an address that names nothing.
import { PageHeader } from "./page-header";
import { useTitle } from "./use-title";

export function NotFound() {
  useTitle("Page not found");
  return (
    <main class="page narrow">
      <PageHeader title="Page not found">
        There is nothing at this address. The link may be old, or cut short.
      </PageHeader>
      <p class="row">
        <a class="button primary" href="#/">
          Go to the home page
        </a>
        <a class="button" href="#/manual">
          Open the manual
        </a>
      </p>
    </main>
  );
}
