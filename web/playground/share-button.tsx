// Makes a link to the project as it stands, shows it, and copies it where the browser allows.
import { useState } from "preact/hooks";
import { messageOf } from "../../worker/preview";
import { Dialog } from "../components/dialog";
import { Field } from "../components/field";
import { projectLink } from "./link";
import { SmallButton } from "./small-button";
import type { Workspace } from "./use-opened";

export function ShareButton({ workspace: { opened, say } }: { workspace: Workspace }) {
  const [link, setLink] = useState<string>();
  const [copying, setCopying] = useState("");
  const close = () => setLink(undefined);

  function share(): void {
    setCopying("");
    try {
      setLink(new URL(projectLink(opened.project), location.href).href);
    } catch (thrown) {
      say({ tone: "bad", text: messageOf(thrown) });
    }
  }

  async function copy(text: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopying("Copied.");
    } catch {
      setCopying("The browser would not copy it. Select the link, and copy it yourself.");
    }
  }

  return (
    <>
      <SmallButton onClick={share}>Share</SmallButton>
      {link && (
        <Dialog title="Share this script" onClose={close}>
          <Field label="Link" hint="It holds the files and the host settings as they are now. Nothing is uploaded.">
            <input readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
          </Field>
          <div class="row dialog-actions">
            <p role="status">{copying}</p>
            <button type="button" class="button" onClick={close}>
              Close
            </button>
            <button type="button" class="button primary" onClick={() => void copy(link)}>
              Copy link
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
