// The three ways to install a model: from the catalogue, from a file, and from an address.
import { CATALOGUE, type CatalogueEntry } from "myxo-wasm/ai";
import { useState } from "preact/hooks";
import { Card } from "../components/card";
import { Field } from "../components/field";
import { FileButton } from "../components/file-button";
import { formatSize } from "../components/units";
import { downloadModel, importModel, installs } from "./installs";
import { storedListing } from "./site-models";

export function AddPanel() {
  const [address, setAddress] = useState("");

  function submit(event: Event): void {
    event.preventDefault();
    downloadModel(address);
  }

  return (
    <Card flush title="Add a model">
      <ul class="rows">
        {CATALOGUE.map((entry) => (
          <CatalogueRow key={entry.id} entry={entry} />
        ))}
        <li>
          <div>
            <strong>A file on this device</strong>
            <p>An instruction-tuned model in one .gguf file. It is copied into browser storage.</p>
          </div>
          <FileButton label="Import a GGUF" accept=".gguf" onFile={importModel} />
        </li>
      </ul>
      <form class="by-address" onSubmit={submit}>
        <Field label="Address of a GGUF file">
          <input
            type="url"
            required
            placeholder="https://example.com/coder.gguf"
            value={address}
            onInput={(event) => setAddress(event.currentTarget.value)}
          />
        </Field>
        <button class="button">Download</button>
      </form>
    </Card>
  );
}

function CatalogueRow({ entry: { id, displayName, description, url, approximateBytes } }: { entry: CatalogueEntry }) {
  const isInstalled = storedListing.value?.models.some((model) => model.id === id);
  const isComing = installs.value.some(({ source, problem }) => source === url && problem.value === undefined);
  const action = isInstalled ? "Installed" : isComing ? "Downloading" : "Download";
  return (
    <li>
      <div>
        <strong>{displayName}</strong>
        <p>
          {description} About {formatSize(approximateBytes)}, from {new URL(url).host}.
        </p>
      </div>
      <button
        type="button"
        class="button"
        aria-label={`${action} ${displayName}`}
        aria-disabled={action !== "Download"}
        onClick={() => action === "Download" && downloadModel(url)}
      >
        {action}
      </button>
    </li>
  );
}
