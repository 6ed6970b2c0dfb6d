// What the Scoreboard page takes from the eval, as "#evals". It is no part of the package's public API.
export { DEFAULT_SETTINGS } from "./defaults.js";
export { evaluate, identify, tasksLeft } from "./evaluate.js";
export { myxoRunner } from "./scoring/myxo-runner.js";
export type { FromPython, StartPython } from "./python/protocol.js";
export { PythonRunner } from "./python/runner.js";
export * from "./scoring/records.js";
export * from "./scoring/scoreboard.js";
export { type Bucket, BUCKETS, TASK_SETS, type TaskSet } from "./tasks/task.js";
export { TASKS, tasksIn } from "./tasks/index.js";
export { requestFor } from "./tasks/wording.js";
