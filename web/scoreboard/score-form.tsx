// Chooses a model and settings, and starts and stops the eval.
import { type Bucket, BUCKETS, DEFAULT_SETTINGS, tasksIn } from "#evals";
import { signal } from "@preact/signals";
import { Field } from "../components/field";
import { Progress } from "../components/progress";
import { tabSignal } from "../components/stored";
import { ModelPicker } from "../models/model-picker";
import { type Choice, METHODS } from "./score-model";
import { ending, start, step, stop } from "./scoring";

const REPAIRS = [0, 1, 2, 3, 4];

const chosenModel = signal<string>();
/** `wanted` is a set of tasks, or a bucket. */
const form = tabSignal<Pick<Choice, "method" | "maxRepairs"> & { wanted: string }>("myxo.scoreboard", {
  method: "grammar",
  wanted: "held-out",
  maxRepairs: DEFAULT_SETTINGS["held-out"].maxRepairs,
});

const edit = (change: Partial<typeof form.value>) => (form.value = { ...form.value, ...change });

export function ScoreForm() {
  const { method, wanted, maxRepairs } = form.value;
  const modelId = chosenModel.value;
  const { language } = METHODS[method];
  const set = wanted === "held-out" ? wanted : "tuning";
  const tasks = tasksIn(language, "tuning");
  const buckets = BUCKETS.filter((name) => tasks.some((task) => task.bucket === name));
  const bucket: Bucket | undefined = buckets.find((name) => name === wanted);
  const isBusy = step.value !== undefined;

  return (
    <>
      <ModelPicker value={modelId} onChange={(id) => (chosenModel.value = id)} disabled={isBusy} />
      <div class="score-form">
        <Field label="Method">
          <select
            value={method}
            disabled={isBusy}
            onChange={(event) => edit({ method: event.currentTarget.value as Choice["method"] })}
          >
            {Object.entries(METHODS).map(([id, { title }]) => (
              <option key={id} value={id}>
                {title}
              </option>
            ))}
          </select>
        </Field>
        <Field label="Tasks">
          <select
            value={bucket ?? set}
            disabled={isBusy}
            onChange={(event) => edit({ wanted: event.currentTarget.value })}
          >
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
            onChange={(event) => edit({ maxRepairs: Number(event.currentTarget.value) })}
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
          onClick={() =>
            isBusy ? stop() : modelId !== undefined && void start({ modelId, method, set, bucket, maxRepairs })
          }
        >
          {isBusy ? "Stop" : "Start"}
        </button>
        <p role="status">{ending.value}</p>
      </div>
      {step.value && <Progress {...step.value} />}
    </>
  );
}
