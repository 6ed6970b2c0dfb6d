// What an eval task is. Its text is written once, in Myxo's words; wording.ts makes the Python twin's from it.
import type { JsonSchema, Native, Value } from "../../../wasm/types.js";

export type Language = "myxo" | "python";

export const BUCKETS = ["data", "control", "agents", "fence", "concurrency", "traps"] as const;
/** The held-out tasks are one more bucket, and are scored apart from the others. */
export const HELD_OUT = "actions";
export type Bucket = (typeof BUCKETS)[number] | typeof HELD_OUT;

export const TASK_SETS = ["held-out", "tuning"] as const;
export type TaskSet = (typeof TASK_SETS)[number];

export type Construct = "match" | "attempt" | "give" | "yield" | "pipeline" | "spawn" | "gather";

export type Globals = Record<string, Value>;

/** The reply is a script, which gets `globals` and must emit these lines. */
export interface OutputCheck {
  globals: Globals;
  output: string[];
}

/** The same, but it must leave these entries in the ledger, such as `tip(5)` and `tip(90) refused`. */
export interface LedgerCheck {
  globals: Globals;
  ledger: string[];
}

/** The reply defines an agent. `call`, and the values of the names in `given`, read the same in Myxo and Python. */
export interface CallCheck {
  given?: Record<string, string>;
  call: string;
  gives: Value;
}

export type Check = OutputCheck | LedgerCheck | CallCheck;

/** A capability as plain data, so that Python can be given it too. */
export interface Tool {
  name: string;
  description: string;
  /** Their schemas, by name. */
  parameters: Record<string, JsonSchema>;
  returns?: JsonSchema;
  /** What it gives, by its first argument. Such a tool only reads, and its calls are not judged. */
  answers?: Record<string, Value>;
  /** The first arguments for which it throws. */
  failsFor?: Value[];
}

export interface Task {
  /** Also names its reference solutions. */
  id: string;
  bucket: Bucket;
  text: string;
  /** What the reply's result must depend on. */
  uses?: Construct;
  natives?: Record<string, Native>;
  /** What `natives` were made from. */
  tools?: Tool[];
  /** The capabilities that the reply must declare, and no others. */
  declares?: string[];
  /** The model is shown this one, and told when its reply fails it. Of a held-out task it sees only the shapes. */
  example: Check;
  /** The model hears nothing of these. */
  hidden: Check[];
}

export type VisibleTask = Omit<Task, "hidden">;

export type BucketTasks = Omit<Task, "bucket">[];
