// Chooses a model and settings, and starts and stops the eval.
import { type Bucket, BUCKETS, DEFAULT_SETTINGS, tasksIn } from "#evals";
import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../wasm/base/errors";
import { Field } from "../components/field";
import { Notice } from "../components/notice";
import { Progress } from "../components/progress";
import { ModelPicker } from "../models/model-picker";
import { type Choice, METHODS, scoreModel, type Step } from "./score-model";

const REPAIRS = [0, 1, 2, 3, 4];

export function ScoreForm({ onStored }: { onStored: () => Promise<void> }) {
  const [modelId, setModelId] = useState<string>();
  const [method, setMethod] = useState<Choice["method"]>("grammar");
  const [wanted, setWanted] = useState("held-out");
  const [maxRepairs, setMaxRepairs] = useState<number>(DEFAULT_SETTINGS["held-out"].maxRepairs);
  const [step, setStep] = useState<Step>();
  const [ending, setEnding] = useState("");
  const [failure, setFailure] = useState<string>();
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);

  const { language } = METHODS[method];
  const set = wanted === "held-out" ? wanted : "tuning";
  const tasks = tasksIn(language, "tuning");
  const buckets = BUCKETS.filter((name) => tasks.some((task) => task.bucket === name));
  const bucket: Bucket | undefined = buckets.find((name) => name === wanted);
  const isBusy = step !== undefined;

  async function start(modelId: string): Promise<void> {
    const { signal } = (running.current = new AbortController());
    setEnding("");
    setFailure(undefined);
    setStep({ label: "Starting" });
    try {
      const count = await scoreModel(
        { modelId, method, set, bucket, maxRepairs },
        { signal, onStep: setStep, onStored },
      );
      setEnding(count > 0 ? "Finished." : "These tasks already have results with these settings.");
    } catch (thrown) {
      if (signal.aborted) setEnding("Stopped. Start again to go on from here.");
      else setFailure(messageOf(thrown));
    } finally {
      setStep(undefined);
    }
  }

  return (
    <>
      <ModelPicker value={modelId} onChange={setModelId} disabled={isBusy} />
      <div class="score-form">
        <Field label="Method">
          <select
            value={method}
            disabled={isBusy}
            onChange={(event) => setMethod(event.currentTarget.value as Choice["method"])}
          >
            {Object.entries(METHODS).map(([id, { title }]) => (
              <option key={id} value={id}>
                {title}
              </option>
            ))}
          </select>
        </Field>
        <Field label="Tasks">
          <select value={bucket ?? set} disabled={isBusy} onChange={(event) => setWanted(event.currentTarget.value)}>
            <option value="held-out">all {tasksIn(language, "held-out").length} held out</option>
            <option value="tuning">all {tasks.length} for tuning</option>
            {buckets.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </Field>
        <Field label="Repairs">
          <select
            value={maxRepairs}
            disabled={isBusy}
            onChange={(event) => setMaxRepairs(Number(event.currentTarget.value))}
          >
            {REPAIRS.map((count) => (
              <option key={count}>{count}</option>
            ))}
          </select>
        </Field>
        <button
          type="button"
          class={`button ${isBusy ? "" : "primary"}`}
          disabled={!isBusy && modelId === undefined}
          onClick={() => (isBusy ? running.current?.abort() : modelId !== undefined && void start(modelId))}
        >
          {isBusy ? "Stop" : "Start"}
        </button>
        <p role="status">{ending}</p>
      </div>
      {step && <Progress {...step} />}
      {failure && <Notice tone="bad">{failure}</Notice>}
    </>
  );
}
