// Lets a script weave the other files of its page, and nothing else.
import type { ModuleLoader } from "myxo-wasm";

/** The files lie side by side, so a path is a name. */
export function loaderOf(modules: Record<string, string>): ModuleLoader {
  const sources = new Map(Object.entries(modules));
  return (path) => {
    const key = path.replace(/^\.\//, "");
    const source = sources.get(key);
    if (source !== undefined) return { key, source };
    const names = [...sources.keys()].map((name) => `\`${name}\``).join(", ");
    throw new Error(names ? `the files that can be woven are ${names}` : "there is no other file to weave");
  };
}
