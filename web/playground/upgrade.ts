// Rewrites a project that was stored as Myxo 1.5. What is stored stays as it is until the visitor edits the result.
import { MyxoError } from "myxo-wasm";
import { migrate } from "myxo-wasm/tools";
import type { Opened } from "./opened";
import type { SourceFile } from "./project";

const UPGRADED = "This was written in Myxo 1.5, and has been upgraded.";

async function upgradeFile({ name, source }: SourceFile): Promise<{ file: SourceFile; notes: string[] }> {
  const describe = ({ line, message, hint }: { line: number; message: string; hint?: string }) =>
    `\`${name}\`, line ${line}: ${message}${hint === undefined ? "" : `; ${hint}`}.`;
  try {
    const migration = await migrate(source);
    return { file: { name, source: migration.source }, notes: migration.notes.map(describe) };
  } catch (thrown) {
    if (!(thrown instanceof MyxoError)) throw thrown;
    return { file: { name, source }, notes: [`${describe(thrown)} This file is unchanged.`] };
  }
}

export async function upgrade(opened: Opened): Promise<Opened> {
  const { files, host } = opened.project;
  const [main, ...modules] = await Promise.all([upgradeFile(files[0]), ...files.slice(1).map(upgradeFile)]);
  const notes = [main, ...modules].flatMap((each) => each.notes);
  const text = [opened.message?.text, UPGRADED, notes.length > 0 && "Check these lines of the original:"];
  return {
    ...opened,
    project: { files: [main.file, ...modules.map(({ file }) => file)], host },
    message: { tone: "warn", text: text.filter(Boolean).join(" "), notes, lasts: notes.length > 0 },
  };
}
