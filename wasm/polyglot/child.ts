// Runs one child process for one call. The child leads a process group, so that whatever it starts ends with it.
import { type ChildProcess, spawn } from "node:child_process";
import type { Readable } from "node:stream";
import { messageOf, NotPerformed } from "../base/errors.js";

/** Of standard output, standard error and the result together. */
const MOST_BYTES = 8 << 20;
const SHOWN_ERROR_BYTES = 2000;

export interface ChildOptions {
  /** The child's working folder. By default, the host's. */
  cwd?: string;
  /** The child's whole environment. By default, the host's. Its `PATH` picks the Python and the Perl. */
  env?: Record<string, string | undefined>;
}

export interface Launch extends ChildOptions {
  command: string;
  args: readonly string[];
  input?: string;
  signal: AbortSignal;
}

export interface Written {
  output: string;
  /** What came on descriptor 3, where nothing that the child prints can land. */
  result: string;
}

const running = new Set<ChildProcess>();

function endGroup(child: ChildProcess): void {
  if (child.pid === undefined || !running.delete(child)) return;
  if (running.size === 0) process.off("exit", endEveryGroup);
  try {
    process.kill(-child.pid, "SIGKILL");
  } catch {
    // Every process in the group has ended already.
  }
}

function endEveryGroup(): void {
  running.forEach(endGroup);
}

function cannotStart(command: string, thrown: unknown): NotPerformed {
  const isMissing = (thrown as NodeJS.ErrnoException).code === "ENOENT";
  const reason = isMissing ? "there is no such program, or no such working folder" : messageOf(thrown);
  return new NotPerformed(`can't start ${command}: ${reason}`, { cause: thrown });
}

function start({ command, args, cwd, env }: Launch): ChildProcess {
  let child: ChildProcess;
  try {
    child = spawn(command, args, { cwd, env, detached: true, stdio: ["pipe", "pipe", "pipe", "pipe"] });
  } catch (thrown) {
    throw cannotStart(command, thrown);
  }
  if (child.pid === undefined) return child;
  if (running.size === 0) process.on("exit", endEveryGroup);
  running.add(child);
  // A process that it left behind would hold the pipes open, and so hold back the answer.
  child.once("exit", () => endGroup(child));
  return child;
}

/** Rejects unless the child exits with status 0. */
export function runChild(launch: Launch): Promise<Written> {
  const { command, input, signal } = launch;
  return new Promise((resolve, reject) => {
    if (signal.aborted) throw new NotPerformed("the call was cancelled before it began");
    const child = start(launch);
    child.once("error", (thrown) => reject(cannotStart(command, thrown)));
    if (child.pid === undefined) return;

    const stop = (reason: string): void => {
      endGroup(child);
      for (const stream of child.stdio) stream?.destroy();
      reject(new Error(`${command} was ended: ${reason}`));
    };
    const onAbort = (): void => stop(messageOf(signal.reason));
    signal.addEventListener("abort", onAbort);

    let size = 0;
    const collect = (descriptor: number): Buffer[] => {
      const chunks: Buffer[] = [];
      const stream = child.stdio[descriptor] as Readable;
      stream.on("error", (thrown) => stop(thrown.message));
      stream.on("data", (chunk: Buffer) => {
        size += chunk.length;
        if (size > MOST_BYTES) stop(`it wrote more than ${MOST_BYTES >> 20} MiB`);
        else chunks.push(chunk);
      });
      return chunks;
    };
    const [output, errors, result] = [collect(1), collect(2), collect(3)];

    // A child may exit without reading its input. Its status then says more than the broken pipe does.
    child.stdin?.on("error", () => undefined).end(input);

    child.once("close", (status, killer) => {
      signal.removeEventListener("abort", onAbort);
      if (status === 0) {
        resolve({ output: Buffer.concat(output).toString(), result: Buffer.concat(result).toString() });
        return;
      }
      const ending = killer ? `was killed by ${killer}` : `exited with status ${String(status)}`;
      const lastWords = Buffer.concat(errors).subarray(-SHOWN_ERROR_BYTES).toString().trim();
      reject(new Error(`${command} ${ending}${lastWords && `: ${lastWords}`}`));
    });
  });
}
