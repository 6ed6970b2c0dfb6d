// `myxo check`.
import { check as diagnose, type Diagnostic } from "../../wasm/index.js";
import type { HostFlags, JsonFlag } from "./flags.js";
import { assumed, hostOf } from "./host.js";
import { errorLines } from "./show.js";
import { languageOf, readScripts } from "./sources.js";
import { countOf, green, red, say, toJson } from "./terminal.js";

export async function check(paths: string[], flags: HostFlags & JsonFlag): Promise<boolean> {
  const options = assumed(
    await hostOf(flags, paths.every((path) => languageOf(path) === "python") ? "python" : "myxo"),
    flags,
  );
  const diagnostics: Diagnostic[] = [];
  let files = 0;
  for await (const { file, source, language } of readScripts(paths, true)) {
    diagnostics.push(...diagnose(source, { ...options, file, language }));
    files++;
  }

  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  const warnings = diagnostics.length - errors;
  if (flags.json) {
    say(toJson({ diagnostics, errors, warnings }, 2));
  } else if (files > 0) {
    for (const diagnostic of diagnostics) say(errorLines(diagnostic));
    const summary = `${countOf(errors, "error")} and ${countOf(warnings, "warning")} in ${countOf(files, "file")}`;
    say([(errors > 0 ? red : green)(summary)]);
  }
  return errors === 0;
}
