// Loaded with `node --import`: kills the process, with no chance to clean up, at step KILL_AT_STEP. There is a step
// before each SQLite write, BEGIN and COMMIT, so every state that a crash can leave on disk is at some step.
import Database from "libsql";

let stepsLeft = Number(process.env.KILL_AT_STEP);

function stepBefore(prototype, method) {
  const original = prototype[method];
  prototype[method] = function (...args) {
    if (stepsLeft-- === 0) process.kill(process.pid, "SIGKILL");
    return original.apply(this, args);
  };
}

stepBefore(Database.prototype, "exec");
stepBefore(Object.getPrototypeOf(new Database(":memory:").prepare("SELECT 1")), "run");
