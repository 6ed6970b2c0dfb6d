// The page's entry point, where webpack looks for one. The tests call these.
import { tryFlow } from "./flow.mjs";
import { tryScripts } from "./scripts.mjs";

Object.assign(globalThis, { tryFlow, tryScripts });
