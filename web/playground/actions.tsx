// What can be done with the project as a whole, and whether it is saved.
import { MyxoError } from "myxo-wasm";
import { format } from "myxo-wasm/tools";
import { messageOf } from "../../worker/preview";
import { DeleteButton } from "./delete-button";
import { isSaved } from "./drafts";
import { withFileChanged, type SourceFile } from "./project";
import { ShareButton } from "./share-button";
import { SmallButton } from "./small-button";
import type { Workspace } from "./use-opened";

export function Actions({ workspace, file }: { workspace: Workspace; file: SourceFile }) {
  const { opened, current, edit, say, discard } = workspace;
  const { draft } = opened;

  async function formatFile(): Promise<void> {
    try {
      const source = await format(file.source, { lang: opened.project.host.lang });
      // The first time waits for a download, and what was typed meanwhile must not be overwritten.
      if (!current().project.files.includes(file)) return;
      if (source !== file.source) edit((project) => withFileChanged(project, file.name, { source }));
      say(source === file.source ? { text: `\`${file.name}\` is already formatted.` } : undefined);
    } catch (thrown) {
      const place = thrown instanceof MyxoError ? `line ${thrown.line}: ` : "";
      say({ tone: "bad", text: `\`${file.name}\` can't be formatted: ${place}${messageOf(thrown)}.` });
    }
  }

  return (
    <div class="row actions-bar">
      <p class="muted">
        {!draft ? "Edits are saved as a draft" : isSaved(draft) ? "Saved in this browser" : "Not saved"}
      </p>
      {draft && <DeleteButton label="Delete draft" what={draft.title} onDelete={() => discard(draft)} />}
      <SmallButton onClick={() => void formatFile()}>Format</SmallButton>
      <ShareButton workspace={workspace} />
    </div>
  );
}
