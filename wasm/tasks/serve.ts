// The inside of a task worker: one engine instance, which runs one task at a time.
import { messageOf } from "../base/errors.js";
import { type Engine, instantiate } from "../engine/engine.js";
import { nextTurn } from "../platform/next-turn.js";
import { Task } from "./task.js";
import { Bell, Mailbox } from "./mailbox.js";
import type { FromWorker, Reply, SharedMemory, ToWorker } from "../platform/task-thread.js";

/** Without shared memory: how long a cancellation may go unheard, and how often to send a sign of life. */
const LONGEST_HOLD_MS = 8;
const BEAT_MS = 500;

const NO_BYTES = new Uint8Array();

type Post = (message: FromWorker) => void;

/** The way back to the pool. */
interface Line {
  /** Called between slices. It also tells the pool that this worker is alive. */
  isCancelled(): boolean | Promise<boolean>;
  reply(reply: Reply): void;
}

function lineByMemory(shared: SharedMemory, post: Post): Line {
  const bell = new Bell(shared.bell);
  const mailbox = new Mailbox(shared.mailbox);
  // The pool's thread may be blocked or may be in its event loop, so wake it both ways.
  const announce = (): void => {
    bell.ring();
    if (!mailbox.rung.swap(true)) post({ type: "ring" });
  };
  return {
    isCancelled() {
      mailbox.beat.swap(true);
      return mailbox.cancelled.swap(false);
    },
    reply: (reply) => mailbox.send(reply, announce),
  };
}

function lineByMessages(post: Post, hasHeardCancel: () => boolean): Line {
  let yieldedAt = 0;
  let beatAt = 0;
  return {
    async isCancelled() {
      const now = performance.now();
      if (now - beatAt > BEAT_MS) {
        beatAt = now;
        post({ type: "beat" });
      }
      if (now - yieldedAt > LONGEST_HOLD_MS) {
        yieldedAt = now;
        await nextTurn();
      }
      return hasHeardCancel();
    },
    reply: (reply) => post({ type: "reply", reply }),
  };
}

/** Returns the handler for the pool's messages. */
export function serve(post: Post): (message: ToWorker) => void {
  let hasHeardCancel = false;
  let line = lineByMessages(post, () => hasHeardCancel);
  let engine: Engine;

  async function setUp(module: WebAssembly.Module): Promise<Uint8Array> {
    engine = await instantiate(module);
    return NO_BYTES;
  }

  /** If the engine throws, the pool discards this worker, so there is nothing to free. */
  async function perform(request: Uint8Array, msLeft: number): Promise<Uint8Array> {
    const task = new Task(engine, request, performance.now() + msLeft);
    let result = task.advance();
    while (!result && !(await line.isCancelled())) result = task.advance();
    result ??= task.cancel();
    task.dispose();
    return result;
  }

  return (message) => {
    hasHeardCancel = message.type === "cancel";
    if (message.type === "cancel") return;
    if (message.type === "setUp" && message.shared) line = lineByMemory(message.shared, post);
    const work = message.type === "setUp" ? setUp(message.module) : perform(message.request, message.msLeft);
    void work.catch(messageOf).then((reply) => line.reply(reply));
  };
}
