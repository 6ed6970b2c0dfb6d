// What a host can be asked to measure. This folder runs in Node and on a page, so it uses nothing of either.
export { timeCrossing } from "./crossings.mjs";
export { timeProgram } from "./engines.mjs";
export { timeStart, timeTasks } from "./tasks.mjs";
