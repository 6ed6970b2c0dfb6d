// The 30 tasks: five in each bucket.
import { type Bucket, BUCKETS, type BucketTasks, type Language, type Task } from "../task.js";
import { agents } from "./agents.js";
import { concurrency } from "./concurrency.js";
import { control } from "./control.js";
import { data } from "./data.js";
import { fence } from "./fence.js";
import { traps } from "./traps.js";

const BY_BUCKET: Record<Bucket, BucketTasks> = { data, control, agents, fence, concurrency, traps };

export const TASKS: readonly Task[] = BUCKETS.flatMap((bucket) =>
  BY_BUCKET[bucket].map((task) => ({ ...task, bucket })),
);

/** Plain Python has nothing that is a fair match for the fence, fibers or tasks. */
export const hasTwin = ({ bucket }: Task): boolean => bucket !== "fence" && bucket !== "concurrency";

export const tasksIn = (language: Language): readonly Task[] => (language === "myxo" ? TASKS : TASKS.filter(hasTwin));
