// The worker that runs the page's scripts, so that no script can hold up the page.
import { borrowWorkers, execute, init, plan, type Call, type LivingMesh, type Options } from "myxo-wasm";
import { messageOf } from "../../wasm/base/errors";
import { demoNatives } from "./demo-natives";
import { loaderOf } from "./modules";
import { OutputBatcher } from "./output-batcher";
import type { FromRunner, Job, ToRunner } from "./protocol";
import { Questions } from "./questions";
import { toApprovalRequest, toReport } from "./report";
import { TimelineRecorder } from "./timeline-recorder";

const questions = new Questions();
let borrowing: Promise<void> | undefined;
let currentRun: AbortController | undefined;

function send(message: FromRunner): void {
  postMessage(message);
}

function relayed(cap: string): Call {
  return (args, { callId }) => questions.ask((id) => send({ type: "call", id, cap, args, callId }));
}

function optionsOf({ options, modules, capabilities }: Job): Options {
  const natives = capabilities.flatMap(({ name, onPage, parameters }) => {
    const call = onPage ? relayed(name) : demoNatives[name];
    return call ? [[name, { call, parameters }] as const] : [];
  });
  return {
    ...options,
    natives: Object.fromEntries(natives),
    moduleLoader: modules && loaderOf(modules),
    loaderAccepts: ["*"], // It only looks among the project's files.
  };
}

async function runScript(job: Job, signal: AbortSignal): Promise<void> {
  const output = new OutputBatcher((text) => send({ type: "output", text }));
  const tasks = new TimelineRecorder();
  const options = optionsOf(job);
  let mesh: LivingMesh | undefined;
  try {
    await borrowing;
    const result = await execute(job.source, {
      ...options,
      capture: false,
      output: (text) => output.add(text),
      onTask: (event) => tasks.add(event),
      onMesh: (last) => (mesh = last),
      async approve(call) {
        output.flush();
        return (await questions.ask((id) => send({ type: "approval", call: toApprovalRequest(id, call) }))) === true;
      },
      signal,
    });
    output.flush();
    // A script that made a call is one that parses, and so has a plan.
    const bounds = result.audit.length > 0 ? plan(job.source, options).bounds : {};
    send({ type: "finished", report: toReport(result, { timeline: tasks.timeline, mesh, bounds }) });
  } catch (error) {
    output.flush();
    send({ type: "broken", reason: messageOf(error) });
  } finally {
    questions.forgetAll();
  }
}

addEventListener("message", ({ data }: MessageEvent<ToRunner>) => {
  switch (data.type) {
    case "workers":
      borrowing = borrowWorkers(data.port);
      break;
    case "run":
      currentRun = new AbortController();
      void runScript(data.job, currentRun.signal);
      break;
    case "answer":
      questions.answer(data.id, data.answer);
      break;
    case "stop":
      // `execute` yields to the event loop as it goes, so this arrives even during an endless loop.
      currentRun?.abort();
      break;
  }
});

// Loads the engine while the user reads. If that fails, `execute` meets the same failure and reports it.
init().catch(() => undefined);
