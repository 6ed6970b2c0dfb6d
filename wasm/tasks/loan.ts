// Lets a worker use workers that its page starts, because a worker that starts its own can hang in Firefox and Chromium.
// The page passes messages on. A new port for each worker would need the borrower's event loop, which `run` blocks.
import { startThread } from "#platform";
import { messageOf } from "../base/errors.js";
import type { WorkerLoan } from "../types.js";
import { requireThat, rule } from "../base/validate.js";
import type { FromWorker, StartThread, Thread, ThreadListener, ToWorker } from "../platform/task-thread.js";
import { useThreads } from "./shared.js";

type ToLender = { type: "start" | "terminate"; id: number } | { type: "post"; id: number; message: ToWorker };

type ToBorrower =
  | { type: "ready" }
  | { type: "message"; id: number; message: FromWorker }
  | { type: "death"; id: number; reason: string };

const aPort = rule("the `port` that `lendWorkers` gave", (port) => port instanceof MessagePort);

/** For a page whose scripts run in a worker. It starts no worker until the borrower has a task for one. */
export function lendWorkers(): WorkerLoan {
  const start = startThread;
  if (!start) throw new Error("Only a page can lend workers: call `lendWorkers` there, and `borrowWorkers` here");
  const { port1: port, port2: borrowersPort } = new MessageChannel();
  const send = (message: ToBorrower): void => port.postMessage(message);
  const threads = new Map<number, Thread>();

  port.onmessage = ({ data }: MessageEvent<ToLender>) => {
    const { id } = data;
    const onMessage = (message: FromWorker): void => send({ type: "message", id, message });
    const onDeath = (reason: string): void => send({ type: "death", id, reason });
    try {
      switch (data.type) {
        case "start":
          threads.set(id, start({ onMessage, onDeath }));
          break;
        case "post":
          threads.get(id)?.post(data.message);
          break;
        case "terminate":
          threads.get(id)?.terminate();
          threads.delete(id);
          break;
      }
    } catch (thrown) {
      onDeath(messageOf(thrown));
    }
  };
  send({ type: "ready" });

  return {
    port: borrowersPort,
    close() {
      port.onmessage = null;
      port.close();
      for (const thread of threads.values()) thread.terminate();
      threads.clear();
    },
  };
}

function threadsThrough(port: MessagePort): StartThread {
  const send = (message: ToLender): void => port.postMessage(message);
  const listeners = new Map<number, ThreadListener>();
  let lastId = 0;

  port.onmessage = ({ data }: MessageEvent<ToBorrower>) => {
    if (data.type === "message") listeners.get(data.id)?.onMessage(data.message);
    else if (data.type === "death") listeners.get(data.id)?.onDeath(data.reason);
  };
  return (listener) => {
    const id = ++lastId;
    listeners.set(id, listener);
    send({ type: "start", id });
    return {
      post: (message) => send({ type: "post", id, message }),
      terminate() {
        listeners.delete(id);
        send({ type: "terminate", id });
      },
    };
  };
}

/** For a dedicated worker, once, before its first run. Until this resolves, its tasks run in turn. */
export async function borrowWorkers(port: WorkerLoan["port"]): Promise<void> {
  requireThat(port, aPort, "port");
  // Having heard from a port is the only proof that it will carry messages while this thread is blocked.
  await new Promise((resolve) => (port.onmessage = resolve));
  useThreads(threadsThrough(port));
}
