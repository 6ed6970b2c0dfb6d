// What the package needs of a page or a worker. node.ts has the same exports, and package.json picks one as "#platform".
import type { ModuleLoader } from "../types.js";

export { fetchBinary as loadBinary } from "./fetch-binary.js";

export function folderLoader(): ModuleLoader {
  throw new TypeError("The option `dir` works only in Node; pass a `moduleLoader` here");
}

/** Lets input, messages and painting have their turn. A timer would be held back to 4 ms, or 1 s in a hidden tab. */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}
