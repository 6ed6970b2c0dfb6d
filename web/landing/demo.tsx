// The live example: a script, the host's ceiling and the ledger. A change of scenario or ceiling runs it again.
import { useEffect, useRef, useState } from "preact/hooks";
import { tabSignal } from "../components/stored";
import { Tabs } from "../components/tabs";
import type { EditorHandle } from "../editor/editor";
import { LedgerPanel } from "../running/ledger-panel";
import { LiveEditor } from "../running/live-editor";
import { OutcomePanel } from "../running/outcome-panel";
import { OutputPanel } from "../running/output-panel";
import type { Reveal } from "../running/source-link";
import { RunSession, useRun } from "../running/use-run";
import { hostWith, SCENARIOS, type Scenario } from "./scenarios";

const session = new RunSession();
/** By scenario. */
const edits = tabSignal<Partial<Record<Scenario["id"], string>>>("myxo.landing", {});

export function Demo() {
  const [scenario, setScenario] = useState<Scenario>(SCENARIOS[0]);
  const [ceiling, setCeiling] = useState(50);
  const [isDue, setDue] = useState(true);
  const { run, running, start, stop } = useRun(session);
  const editor = useRef<EditorHandle>(null);
  const request = { source: edits.value[scenario.id] ?? scenario.source, host: hostWith(ceiling) };
  const reveal: Reveal = (position) => editor.current?.reveal(position);

  useEffect(() => {
    if (!isDue) return;
    if (running) {
      stop();
    } else {
      setDue(false);
      start(request);
    }
  }, [isDue, running]);

  function choose(id: Scenario["id"]): void {
    setScenario(SCENARIOS.find((scenario) => scenario.id === id) ?? scenario);
    setDue(true);
  }

  return (
    <section class="demo" aria-label="Live example">
      <div class="card script">
        <Tabs label="What the model’s script does" tabs={SCENARIOS} selected={scenario.id} onSelect={choose}>
          <p class="moral">{scenario.moral}</p>
          <LiveEditor
            request={request}
            run={run}
            file={scenario.id}
            onChange={(source) => (edits.value = { ...edits.value, [scenario.id]: source })}
            handle={editor}
          />
        </Tabs>
        <p class="row">
          <button type="button" class="button small primary" onClick={() => setDue(true)}>
            Run again
          </button>
          <span class="muted">Edit it, and try to get past the fence.</span>
        </p>
      </div>
      <div class="column">
        <label class="card ceiling">
          <span>
            <strong>Your rules:</strong> no messages, no payment over {ceiling}
          </span>
          <input
            type="range"
            min={0}
            max={1000}
            step={10}
            value={ceiling}
            onInput={(event) => setCeiling(event.currentTarget.valueAsNumber)}
            onChange={() => setDue(true)}
          />
        </label>
        <OutcomePanel run={run} now={request} onReveal={reveal} />
        <LedgerPanel run={run} onReveal={reveal} />
        {run?.output && <OutputPanel run={run} />}
      </div>
    </section>
  );
}
