// Reads the benchmark's programs. programs.json has each one's result, the number in its source that sets its size,
// and the number that makes it ten times as large.
import { readFileSync } from "node:fs";

import { engines } from "./hosted/engines.mjs";

const read = (file) => readFileSync(new URL(file, import.meta.url), "utf8");

export const programs = JSON.parse(read("programs.json"));

export const sourceOf = (program, engine) => read(`programs/${program}.${engines[engine].extension}`);

export const pythonOf = (program) => read(`programs/${program}.py`);
