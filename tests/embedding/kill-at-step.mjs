// Loaded with `node --import`: kills the process, with no chance to clean up, at step KILL_AT_STEP. There is a step
// before each COMMIT and each payment, so every state that a crash can leave on disk is at some step.
import Database from "libsql";

let stepsLeft = Number(process.env.KILL_AT_STEP);
const { prepare } = Database.prototype;

Database.prototype.prepare = function (sql) {
  const statement = prepare.call(this, sql);
  if (!/^(COMMIT|INSERT INTO payments)/.test(sql)) return statement;
  const run = statement.run.bind(statement);
  statement.run = (...args) => (stepsLeft-- === 0 ? process.kill(process.pid, "SIGKILL") : run(...args));
  return statement;
};
