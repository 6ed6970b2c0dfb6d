// The Models page: the GGUF files in this browser, and a server to use besides them.
import { Notice } from "../components/notice";
import { PageHeader } from "../components/page-header";
import { AddPanel } from "./add-panel";
import { InstalledPanel } from "./installed-panel";
import "./models.css";
import { RuntimePanel } from "./runtime-panel";
import { ServerPanel } from "./server-panel";
import { useModels } from "./use-models";

export default function ModelsPage() {
  const listing = useModels();
  return (
    <main class="page models-page">
      <PageHeader title="Models">Install a model to run it on this device, or use one on a server of yours.</PageHeader>
      <div class="column">
        {listing && listing.models.length > 0 && (
          <Notice tone="good">
            A model is ready. <a href="#/flows">Run a flow</a> with it, or <a href="#/write">have it write a script</a>.
          </Notice>
        )}
        <InstalledPanel />
        <AddPanel />
      </div>
      <div class="column">
        <RuntimePanel />
        <ServerPanel />
      </div>
    </main>
  );
}
