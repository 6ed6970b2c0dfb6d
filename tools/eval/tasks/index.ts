// The two sets of 30 tasks: those for tuning, five in each bucket, and those that are held out.
import { BUCKETS, type BucketTasks, HELD_OUT, type Language, type Task, type TaskSet } from "./task.js";
import { actions } from "./actions.js";
import { agents } from "./agents.js";
import { concurrency } from "./concurrency.js";
import { control } from "./control.js";
import { data } from "./data.js";
import { fence } from "./fence.js";
import { traps } from "./traps.js";

const BY_BUCKET: Record<(typeof BUCKETS)[number], BucketTasks> = { data, control, agents, fence, concurrency, traps };

const tuning: Task[] = BUCKETS.flatMap((bucket) => BY_BUCKET[bucket].map((task) => ({ ...task, bucket })));

export const TASKS: readonly Task[] = [...tuning, ...actions];

export const setOf = ({ bucket }: Pick<Task, "bucket">): TaskSet => (bucket === HELD_OUT ? "held-out" : "tuning");

/** Plain Python has nothing that is a fair match for the fence, fibers or tasks. */
export const hasTwin = ({ bucket }: Task): boolean => bucket !== "fence" && bucket !== "concurrency";

export const tasksIn = (language: Language, set: TaskSet): readonly Task[] =>
  TASKS.filter((task) => setOf(task) === set && (language === "myxo" || hasTwin(task)));
