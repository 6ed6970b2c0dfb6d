// The Scoreboard page: the committed results of the eval, and a way to score any of the site's models.
import { parseRecords, runsIn } from "#evals";
import { useState } from "preact/hooks";
import untuned from "../../tools/evals/results/before-tuning.jsonl?raw";
import measured from "../../tools/evals/results/current.jsonl?raw";
import { Card } from "../components/card";
import { PageHeader } from "../components/page-header";
import { Tabs } from "../components/tabs";
import { OwnResults } from "./own-results";
import { Results } from "./results";
import "./scoreboard.css";

const COMMITTED = {
  current: runsIn(parseRecords(measured, "current.jsonl")),
  untuned: runsIn(parseRecords(untuned, "before-tuning.jsonl")),
};

const TABS = [
  { id: "current", label: "Current prompt" },
  { id: "untuned", label: "Before tuning" },
] as const;

export default function ScoreboardPage() {
  const [shown, setShown] = useState<keyof typeof COMMITTED>("current");
  return (
    <main class="page">
      <PageHeader title="Scoreboard">
        How well a model writes Myxo, on 30 tasks with hidden checks. Twenty are also set in Python, as a control. The
        prompt was tuned on these same tasks, so expect less on others. <a href="#/manual/models">Read the method.</a>
      </PageHeader>
      <Card title="Measured results" flush>
        <Tabs label="Prompt" tabs={TABS} selected={shown} onSelect={setShown}>
          <Results key={shown} name="Measured" runs={COMMITTED[shown]} />
        </Tabs>
      </Card>
      <OwnResults />
    </main>
  );
}
