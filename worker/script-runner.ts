// The worker that runs the page's scripts, so that no script can hold up the page.
import { borrowWorkers, execute, init } from "myxo-wasm";
import { demoNatives } from "./demo-natives";
import { OutputBatcher } from "./output-batcher";
import type { FromRunner, RunOptions, ToRunner } from "./protocol";
import { toReport } from "./report";
import { TimelineRecorder } from "./timeline-recorder";

let borrowing: Promise<void> | undefined;
let currentRun: AbortController | undefined;

function send(message: FromRunner): void {
  postMessage(message);
}

async function runScript(source: string, options: RunOptions, signal: AbortSignal): Promise<void> {
  const output = new OutputBatcher((text) => send({ type: "output", text }));
  const tasks = new TimelineRecorder();
  try {
    await borrowing;
    const result = await execute(source, {
      ...options,
      natives: demoNatives,
      capture: false,
      output: (text) => output.add(text),
      onTask: (event) => tasks.add(event),
      signal,
    });
    output.flush();
    send({ type: "finished", report: toReport(result, tasks.timeline) });
  } catch (error) {
    output.flush();
    send({ type: "broken", reason: error instanceof Error ? error.message : String(error) });
  }
}

addEventListener("message", ({ data }: MessageEvent<ToRunner>) => {
  switch (data.type) {
    case "workers":
      borrowing = borrowWorkers(data.port);
      break;
    case "run":
      currentRun = new AbortController();
      void runScript(data.source, data.options, currentRun.signal);
      break;
    case "stop":
      // `execute` yields to the event loop as it goes, so this arrives even during an endless loop.
      currentRun?.abort();
      break;
  }
});

// Loads the engine while the user reads. If that fails, `execute` meets the same failure and reports it.
init().catch(() => undefined);
