// What can be done with the project as a whole, and whether it is saved.
import { DeleteButton } from "../components/delete-button";
import { RenameButton } from "../components/rename-button";
import { isSaved, type Draft } from "./drafts";
import { ShareButton } from "./share-button";
import type { Workspace } from "./use-opened";

export function Actions({ workspace }: { workspace: Workspace }) {
  const { draft } = workspace.opened;
  return (
    <div class="row actions-bar">
      <p class="muted">{savingOf(draft)}</p>
      {draft && <RenameButton label="Rename draft" name={draft.title} onRename={workspace.rename} />}
      {draft && <DeleteButton label="Delete draft" what={draft.title} onDelete={() => workspace.discard(draft)} />}
      <ShareButton workspace={workspace} />
      <a class="button small" href="#/manual/guide/the-playground">
        Help
      </a>
    </div>
  );
}

function savingOf(draft: Draft | undefined): string {
  if (!draft) return "Edits are saved as a draft";
  return isSaved(draft) ? "Saved in this browser" : "Not saved";
}
