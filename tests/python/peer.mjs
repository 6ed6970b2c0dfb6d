// Runs one source here and in Pyodide. Each gives what was printed, and then the name of an exception that ended it.
import { execute } from "myxo-wasm";
import { loadPyodide } from "pyodide";

const HARNESS = `
import contextlib, io, warnings
warnings.simplefilter("ignore")
def run(source):
    printed = io.StringIO()
    with contextlib.redirect_stdout(printed):
        try: exec(source, {"__name__": "__main__"})
        except Exception as error: print(type(error).__name__, end="")
    return printed.getvalue()
run`;

export const loadPeer = async () => (await loadPyodide()).runPython(HARNESS);

export async function printedHere(source) {
  const { output, error } = await execute(source, { language: "python" });
  if (!error) return output;
  return output + (/^\w+(?=:|$)/.exec(error.message)?.[0] ?? `${error.code} on line ${error.line}: ${error.message}`);
}

/** Undefined if they agree. It `isRefused` if the first difference is a refusal, or an int that outgrew 64 bits. */
export async function differenceIn(source, peer) {
  const [here, there] = [await printedHere(source), peer(source)];
  if (here === there) return undefined;
  const theirs = there.split("\n");
  const first = here.split("\n").find((line, i) => line !== theirs[i]) ?? "";
  // A `finally` that raises can hide the OverflowError, and then only Pyodide's int shows it.
  const hasLongInt = /\b\d{20,}\b(?!\.)/.test(theirs[here.split("\n").indexOf(first)] ?? "");
  return { here, there, isRefused: hasLongInt || /OverflowError$|unsupported on line/.test(first) };
}
