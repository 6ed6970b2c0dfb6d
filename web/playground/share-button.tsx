// Makes a link to the project as it stands, and shows it to be copied.
import { useState } from "preact/hooks";
import { messageOf } from "../../wasm/base/errors";
import { CopyButton } from "../components/copy-button";
import { Dialog } from "../components/dialog";
import { Field } from "../components/field";
import { SmallButton } from "../components/small-button";
import { projectLink } from "./link";
import type { Workspace } from "./use-opened";

export function ShareButton({ workspace: { opened, say } }: { workspace: Workspace }) {
  const [link, setLink] = useState<string>();
  const close = () => setLink(undefined);

  function share(): void {
    try {
      setLink(new URL(projectLink(opened.project), location.href).href);
    } catch (thrown) {
      say({ tone: "bad", text: messageOf(thrown) });
    }
  }

  const actions = link && (
    <>
      <button type="button" class="button" onClick={close}>
        Close
      </button>
      <CopyButton text={link} class="button primary" label="Copy link" />
    </>
  );
  return (
    <>
      <SmallButton onClick={share}>Share</SmallButton>
      {link && (
        <Dialog title="Share this script" onClose={close} actions={actions}>
          <Field label="Link" hint="It holds the files and the host settings as they are now. Nothing is uploaded.">
            <input
              readOnly
              value={link}
              onFocus={(event) => event.currentTarget.setSelectionRange(0, link.length, "backward")}
            />
          </Field>
        </Dialog>
      )}
    </>
  );
}
