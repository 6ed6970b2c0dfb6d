// What the visitor must know of the open project, and of drafts that can't be saved or read.
import { download } from "../components/download";
import { Notice } from "../components/notice";
import { Prose } from "../components/prose";
import { SmallButton } from "../components/small-button";
import { countOf } from "../components/units";
import { DeleteButton } from "../components/delete-button";
import { isSaved } from "./drafts";
import type { Workspace } from "./use-opened";

export function Notices({ workspace: { opened, unreadable, say, discard } }: { workspace: Workspace }) {
  const { message, draft } = opened;
  const unreadableDrafts = countOf(unreadable.length, "unreadable draft");
  const rescue = (
    <>
      <SmallButton onClick={() => download("myxo-drafts.txt", unreadable.map(({ text }) => text).join("\n"))}>
        Download
      </SmallButton>
      <DeleteButton label="Discard" what={unreadableDrafts} onDelete={() => unreadable.forEach(discard)} />
    </>
  );
  return (
    <div class="column notices" aria-live="polite">
      {message && (
        <Notice tone={message.tone} actions={<SmallButton onClick={() => say(undefined)}>Dismiss</SmallButton>}>
          <Prose text={message.text} />
          {message.notes?.map((note) => (
            <p key={note}>
              <Prose text={note} />
            </p>
          ))}
        </Notice>
      )}
      {draft && !isSaved(draft) && (
        <Notice tone="bad">
          This browser's storage is full or turned off, so your edits will last only until the tab closes. Share makes a
          link that keeps them.
        </Notice>
      )}
      {unreadable.length > 0 && (
        <Notice tone="warn" actions={rescue}>
          This browser holds {unreadableDrafts}: damaged, or saved by a newer version. Nothing has been overwritten.
        </Notice>
      )}
    </div>
  );
}
