// The public names for projects. Browsers load this file, so what needs Node is in node.ts.
export { memoryProject } from "./memory.js";
