// What this browser can run a model on, and the two settings that help when one won't load.
import { useEffect, useState } from "preact/hooks";
import { Card } from "../components/card";
import { Choice } from "../components/choice";
import { Field } from "../components/field";
import { Problem, useAttempt } from "../components/problem";
import { formatCount } from "../components/units";
import { changeRuntime, CONTEXT_SIZES, runtimeSetting } from "./runtime-setting";

export function RuntimePanel() {
  const { contextSize, gpu } = runtimeSetting.value;
  const { problem, attempt } = useAttempt();
  const [hasGpu, setHasGpu] = useState(false);
  useEffect(() => {
    if ("gpu" in navigator) void navigator.gpu.requestAdapter().then((adapter) => setHasGpu(adapter !== null));
  }, []);

  const processor = crossOriginIsolated ? "several of the processor's cores" : "one core, as this page is not isolated";
  return (
    <Card title="On this device">
      <p class="muted">Models in this browser run on {hasGpu && gpu ? "the graphics card" : processor}.</p>
      {hasGpu && (
        <Choice
          label="Use the graphics card (WebGPU)"
          hint="Turn it off if a model crashes or writes nonsense."
          checked={gpu}
          onChange={(gpu) => attempt(() => changeRuntime({ gpu }))}
        />
      )}
      <Field label="Context size" hint="A prompt and its reply must fit in it. A smaller one takes less memory.">
        <select
          value={contextSize}
          onChange={({ currentTarget }) => attempt(() => changeRuntime({ contextSize: Number(currentTarget.value) }))}
        >
          {CONTEXT_SIZES.map((size) => (
            <option key={size} value={size}>
              {formatCount(size)} tokens
            </option>
          ))}
        </select>
      </Field>
      <Problem text={problem} />
    </Card>
  );
}
