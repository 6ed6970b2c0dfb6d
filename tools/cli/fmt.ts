// `myxo fmt`.
import { MyxoError } from "../../wasm/base/errors.js";
import { format } from "../../wasm/editor/format.js";
import { migrate } from "../../wasm/editor/migrate.js";
import { complain, Exit } from "./exit.js";
import { errorLines } from "./show.js";
import { isFolder, readScripts, replaceScript, type SourceFile, STANDARD_INPUT, withLineEndsOf } from "./sources.js";
import { note, say } from "./terminal.js";

interface FmtFlags {
  check?: boolean;
  write?: boolean;
  dropComments?: boolean;
  width?: number;
  from?: "1.5";
}

/** Nothing if the script can't be rewritten as it stands, which has then been said. */
async function rewritten({ file, source }: SourceFile, flags: FmtFlags): Promise<string | undefined> {
  const options = { file, width: flags.width, dropComments: flags.dropComments };
  try {
    if (!flags.from) return await format(source, options);
    const migration = await migrate(source, options);
    for (const each of migration.notes) note(errorLines(each));
    return migration.notes.some(({ severity }) => severity === "error") ? undefined : migration.source;
  } catch (thrown) {
    if (!(thrown instanceof MyxoError)) throw thrown;
    note(errorLines(thrown));
    return undefined;
  }
}

export async function fmt(paths: string[], flags: FmtFlags): Promise<boolean> {
  const prints = !flags.check && !flags.write;
  if (prints && (paths.length > 1 || paths.some(isFolder))) {
    throw new Error("only one file can be printed: for a folder or several, add --check or --write");
  }
  if (flags.write && paths.includes(STANDARD_INPUT)) throw new Error("--write needs files, not standard input");

  let wouldChange = false;
  for await (const script of readScripts(paths)) {
    const { file, source } = script;
    const text = await rewritten(script, flags);
    if (text === undefined) {
      process.exitCode = Exit.misused;
    } else if (prints) {
      process.stdout.write(text);
    } else if (withLineEndsOf(source, text) !== source) {
      if (flags.write) await replaceScript(file, withLineEndsOf(source, text)).then(() => say(file), complain);
      else say(file);
      wouldChange = true;
    }
  }
  return !(flags.check && wouldChange);
}
