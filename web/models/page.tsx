// The Models page: the GGUF files in this browser, and a server to use besides them.
import { PageHeader } from "../components/page-header";
import { AddPanel } from "./add-panel";
import { InstalledPanel } from "./installed-panel";
import "./models.css";
import { ServerPanel } from "./server-panel";
import { useModels } from "./use-models";

export default function ModelsPage() {
  useModels();
  return (
    <main class="page models-page">
      <PageHeader title="Models">Install a model to run it on this device, or use one on a server of yours.</PageHeader>
      <div class="column">
        <InstalledPanel />
        <AddPanel />
      </div>
      <ServerPanel />
    </main>
  );
}
