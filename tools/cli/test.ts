// `myxo test`.
import { hostOf } from "../../wasm/ai/write/host.js";
import { validateStandIns, withStandIns } from "../../wasm/ai/write/stand-ins.js";
import { execute, type Options, type TestResult } from "../../wasm/index.js";
import { loadTools } from "../../wasm/engine/tools-binary.js";
import { approverOf } from "./approval.js";
import { stoppable } from "./exit.js";
import type { JsonFlag, RunningFlags } from "./flags.js";
import { standInsOf } from "./host.js";
import { loaderFor, optionsOf } from "./running.js";
import { errorLines } from "./show.js";
import { readScripts, type SourceFile } from "./sources.js";
import { green, note, red, say, toJson } from "./terminal.js";

type FileResult = TestResult & { file: string };

function show({ file, name, error }: FileResult): void {
  say([error ? red("FAIL") : green("ok  "), ` ${file}: ${name}`]);
  if (error) say(errorLines(error));
}

async function testFile({ file, source }: SourceFile, options: Options): Promise<FileResult[]> {
  const { tests } = await stoppable((signal) =>
    execute(source, { ...options, file, moduleLoader: loaderFor(file), loaderAccepts: ["*"], tests: true, signal }),
  );
  return (tests?.results ?? []).map((result) => ({ file, ...result }));
}

/** A host that has stand-ins gets no real call from a test. */
async function testOptionsOf(flags: RunningFlags): Promise<Options> {
  const options = await optionsOf(flags, approverOf());
  const standIns = await standInsOf(flags);
  if (standIns === undefined) return options;
  const host = await hostOf(options);
  validateStandIns(standIns, host);
  return withStandIns(host, standIns);
}

export async function test(paths: string[], flags: RunningFlags & JsonFlag): Promise<boolean> {
  const options = await testOptionsOf(flags);
  if (flags.json) options.output = (text) => process.stderr.write(text);

  let results: FileResult[] = [];
  for await (const script of readScripts(paths)) {
    // A folder may hold programs too, and nobody asked for those to be run.
    if (!script.wasNamed && !(await loadTools()).hasTests(script.source)) continue;
    const found = await testFile(script, options);
    if (!flags.json) found.forEach(show);
    results = results.concat(found);
    if (found.at(-1)?.error?.kind === "cancelled") break;
  }

  const passed = results.filter(({ ok }) => ok).length;
  const failed = results.length - passed;
  if (flags.json) say(toJson({ results, passed, failed }, 2));
  else if (results.length > 0) say([(failed > 0 ? red : green)(`${passed} passed, ${failed} failed`)]);
  if (results.length === 0) note('myxo: no tests ran. Write one as `test "sums" { expect 1 + 1 is 2 }`');
  return passed > 0 && failed === 0;
}
