// How the gateway names itself to clients and servers, and speaks to its operator.
import { createRequire } from "node:module";
import { excerpt } from "../../wasm/base/excerpt.js";

const { version } = createRequire(import.meta.url)("myxo-wasm/package.json") as { version: string };

export const IDENTITY = { name: "myxo", version };

/** Standard output may be the protocol's. A server may have written part of the text. */
export function log(text: string): void {
  process.stderr.write(`myxo: ${excerpt(text)}\n`);
}
