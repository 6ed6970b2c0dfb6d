// The latest run as component state, and the controls that start, stop and clear it.
import { useEffect, useState } from "preact/hooks";
import type { ApprovalRequest, Report } from "../../worker/playground/protocol";
import { grantedOf, runOptionsOf, type Capability, type Host } from "./host";
import { Runner, type Ending } from "./runner";

export interface RunRequest {
  source: string;
  host: Host;
  /** By default, the demo capabilities. */
  capabilities?: readonly Capability[];
  /** The files that the script may weave, by name. */
  modules?: Record<string, string>;
  /** Runs the `test` blocks too, with types enforced. */
  tests?: boolean;
}

export interface Run {
  id: number;
  /** What ran. An error's position means nothing in any other text. */
  request: RunRequest;
  output: string;
  /** The calls that wait for `decide`, oldest first. */
  approvals: ApprovalRequest[];
  /** Absent while the script runs. */
  ending?: Ending;
}

export type Decide = (call: ApprovalRequest, approved: boolean) => void;

interface RunControls {
  run: Run | undefined;
  running: boolean;
  /** Does nothing while a script runs. */
  start: (request: RunRequest) => void;
  stop: () => void;
  /** Stops the run, if it is going, and forgets it. */
  clear: () => void;
  decide: Decide;
}

export function reportOf(run: Run | undefined): Report | undefined {
  return run?.ending?.type === "finished" ? run.ending.report : undefined;
}

let nextRunId = 1;

/** The worker starts with the first run, or if `eager` at once, so that the engine loads while the user reads. */
export function useRun({ eager = false } = {}): RunControls {
  const [runner] = useState(() => new Runner());
  const [run, setRun] = useState<Run>();
  const [running, setRunning] = useState(false);

  useEffect(() => {
    if (eager) runner.warmUp();
    return () => runner.dispose();
  }, [runner, eager]);

  function update(change: (shown: Run) => Partial<Run>): void {
    setRun((shown) => shown && { ...shown, ...change(shown) });
  }

  async function start(request: RunRequest): Promise<void> {
    const { source, host, capabilities, modules, tests } = request;
    const options = { ...runOptionsOf(host, capabilities), ...(tests && { tests, strict: true }) };
    setRun({ id: nextRunId++, request, output: "", approvals: [] });
    setRunning(true);
    const ending = await runner.run(
      { source, modules, options },
      {
        capabilities: grantedOf(host, capabilities),
        onOutput: (text) => update(({ output }) => ({ output: output + text })),
        onApproval: (call) => update(({ approvals }) => ({ approvals: [...approvals, call] })),
      },
    );
    update(() => ({ ending, approvals: [] }));
    setRunning(false);
  }

  return {
    run,
    running,
    start(request) {
      if (!runner.busy) void start(request);
    },
    stop() {
      runner.stop();
    },
    clear() {
      runner.stop();
      setRun(undefined);
    },
    decide({ id }, approved) {
      runner.decide(id, approved);
      update(({ approvals }) => ({ approvals: approvals.filter((call) => call.id !== id) }));
    },
  };
}
