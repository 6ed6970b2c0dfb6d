// Formats the file in the editor, or says why nothing changed.
import { MyxoError } from "myxo-wasm";
import { analyze } from "../editor/analysis";
import { messageOf } from "../../wasm/base/errors";
import { SmallButton } from "../components/small-button";
import { withFileChanged, type SourceFile } from "./project";
import type { Workspace } from "./use-opened";

export function FormatButton({ workspace, file }: { workspace: Workspace; file: SourceFile }) {
  const { current, edit, say } = workspace;

  async function formatFile(): Promise<void> {
    try {
      const source = await analyze("format", file.source);
      // The first time waits for a download, and what was typed meanwhile must not be overwritten.
      if (!current().project.files.includes(file)) return;
      if (source !== file.source) edit((project) => withFileChanged(project, file.name, { source }));
      say(source === file.source ? { text: `\`${file.name}\` is already formatted.` } : undefined);
    } catch (thrown) {
      const place = thrown instanceof MyxoError ? `line ${thrown.line}: ` : "";
      say({ tone: "bad", text: `\`${file.name}\` can't be formatted: ${place}${messageOf(thrown)}.` });
    }
  }

  return <SmallButton onClick={() => void formatFile()}>Format</SmallButton>;
}
