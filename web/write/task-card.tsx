// Where the visitor says what they want, and which model is to write it.
import type { Signal } from "@preact/signals";
import type { PromptSize } from "myxo-wasm/ai";
import { Card } from "../components/card";
import { Field } from "../components/field";
import { ModelPicker } from "../models/model-picker";
import type { Host } from "../running/host";
import { LanguageSwitch } from "../running/language-switch";

const LONGEST_TASK = 8000;

interface Props {
  task: Signal<string>;
  host: Signal<Host>;
  modelId: Signal<string | undefined>;
  grammar: Signal<boolean>;
  prompt: Signal<PromptSize | undefined>;
  busy: boolean;
  onWrite: () => void;
  onCancel: () => void;
}

export function TaskCard({ task, host, modelId, grammar, prompt, busy, onWrite, onCancel }: Props) {
  const isTooLong = task.value.length > LONGEST_TASK;
  const canWrite = modelId.value !== undefined && task.value.trim() !== "" && !isTooLong;
  return (
    <Card title="Task">
      <Field
        label="What should the script do?"
        error={isTooLong ? `Shorten this to ${LONGEST_TASK} characters, to leave the model room to answer.` : undefined}
      >
        <textarea rows={7} value={task.value} onInput={(event) => (task.value = event.currentTarget.value)} />
      </Field>
      <Field label="Language">
        <LanguageSwitch host={host.value} onChange={(next) => (host.value = next)} disabled={busy} />
      </Field>
      <ModelPicker value={modelId.value} onChange={(id) => (modelId.value = id)} disabled={busy} />
      <Field label="Prompt">
        <select
          value={prompt.value ?? ""}
          disabled={busy}
          onChange={({ currentTarget }) =>
            (prompt.value = (currentTarget.value || undefined) as PromptSize | undefined)
          }
        >
          <option value="">To suit the model</option>
          <option value="short">Short: the examples nearest to the task</option>
          <option value="full">Full: the whole specification</option>
        </select>
      </Field>
      <label class="choice">
        <input
          type="checkbox"
          role="switch"
          checked={grammar.value && !host.value.language}
          disabled={busy || host.value.language !== undefined}
          onChange={(event) => (grammar.value = event.currentTarget.checked)}
        />
        <span>
          Use the grammar <span class="muted">to hold the model to Myxo's syntax, and to what is granted</span>
        </span>
      </label>
      <div class="row">
        {/* One button, so that the keyboard keeps its place. */}
        <button
          type="button"
          class={busy ? "button" : "button primary"}
          disabled={!busy && !canWrite}
          onClick={busy ? onCancel : onWrite}
        >
          {busy ? "Cancel" : "Write the script"}
        </button>
      </div>
    </Card>
  );
}
