// What the Scoreboard page takes from the eval, as "#evals". It is no part of the package's public API.
export { DEFAULT_SETTINGS } from "./defaults.js";
export { evaluate, identify, tasksLeft } from "./evaluate.js";
export { myxoRunner } from "./myxo-runner.js";
export type { FromPython, StartPython } from "./python/protocol.js";
export { PythonRunner } from "./python/runner.js";
export * from "./records.js";
export * from "./scoreboard.js";
export { type Bucket, BUCKETS, TASK_SETS, type TaskSet } from "./task.js";
export { TASKS, tasksIn } from "./tasks/index.js";
export { requestFor } from "./wording.js";
