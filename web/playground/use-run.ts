// The latest run as component state, and the controls that start, stop and clear it.
import { useEffect, useState } from "preact/hooks";
import type { RunOptions } from "../../worker/protocol";
import { Runner, type Ending } from "./runner";

export interface Run {
  id: number;
  /** The text that ran. An error's position means nothing in any other. */
  source: string;
  output: string;
  /** Absent while the script runs. */
  ending?: Ending;
}

interface RunControls {
  run: Run | undefined;
  running: boolean;
  /** Does nothing while a script runs. */
  start: (source: string, options: RunOptions) => void;
  stop: () => void;
  /** Stops the run, if it is going, and forgets it. */
  clear: () => void;
}

let nextRunId = 1;

export function useRun(): RunControls {
  const [runner] = useState(() => new Runner());
  const [run, setRun] = useState<Run>();
  const [running, setRunning] = useState(false);

  useEffect(() => () => runner.dispose(), [runner]);

  async function start(source: string, options: RunOptions): Promise<void> {
    setRun({ id: nextRunId++, source, output: "" });
    setRunning(true);
    const ending = await runner.run(source, options, (text) =>
      setRun((shown) => shown && { ...shown, output: shown.output + text }),
    );
    setRun((shown) => shown && { ...shown, ending });
    setRunning(false);
  }

  return {
    run,
    running,
    start(source, options) {
      if (!runner.busy) void start(source, options);
    },
    stop() {
      runner.stop();
    },
    clear() {
      runner.stop();
      setRun(undefined);
    },
  };
}
