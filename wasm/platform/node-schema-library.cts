// Loads the JSON Schema library when it is first needed. It is CommonJS, which loads at once and which bundlers follow.
import type * as Library from "@cfworker/json-schema";

// eslint-disable-next-line @typescript-eslint/no-require-imports -- a synchronous `run` can't wait for `import()`.
export = (): typeof Library => require("@cfworker/json-schema") as typeof Library;
