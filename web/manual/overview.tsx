// The manual's first page: its chapters, and the prompt to download.
import { useLayoutEffect } from "preact/hooks";
import chapters from "virtual:manual";
import prompt from "../../MYXO_PROMPT.md?raw";
import { arriveAt } from "../components/arrival";
import { Card } from "../components/card";
import { CopyButton } from "../components/copy-button";
import { download } from "../components/download";
import { pageHeading } from "../components/focus";
import { PageHeader } from "../components/page-header";
import { useTitle } from "../components/use-title";
import { addressOf } from "./address";

export function Overview() {
  useTitle("Manual");
  useLayoutEffect(() => arriveAt(pageHeading()), []);

  return (
    <div class="column">
      <PageHeader title="Manual">
        The reference for both languages, the package and the tools. If Myxo is new to you, start with the{" "}
        <a href="#/tour">15-minute tour</a>.
      </PageHeader>
      <Card title="The prompt">
        <p>One page that teaches a model Myxo. Make it the system prompt, and add the capabilities that you grant.</p>
        <p class="row">
          {/* Not a link: a browser fetches a `download` link past the service worker, so it would fail offline. */}
          <button
            type="button"
            class="button primary"
            onClick={() => download("MYXO_PROMPT.md", prompt, "text/markdown")}
          >
            Download MYXO_PROMPT.md
          </button>
          <CopyButton class="button" text={prompt} />
        </p>
      </Card>
      <ul class="link-cards">
        {chapters.map(({ name, title, summaryHtml }) => (
          <li key={name}>
            <a href={addressOf(name)}>{title}</a>
            <p dangerouslySetInnerHTML={{ __html: summaryHtml }} />
          </li>
        ))}
      </ul>
    </div>
  );
}
