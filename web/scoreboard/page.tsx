// The Scoreboard page: the committed results of the eval, and a way to score any of the site's models.
import { parseRecords, runsIn, TASK_SETS, type TaskSet } from "#evals";
import { useState } from "preact/hooks";
import measured from "../../tools/eval/results/current.jsonl?raw";
import { Card } from "../components/card";
import { PageHeader } from "../components/page-header";
import { Tabs } from "../components/tabs";
import { OwnResults } from "./own-results";
import { Results, SET_TITLES } from "./results";
import "./scoreboard.css";

const COMMITTED = runsIn(parseRecords(measured, "current.jsonl"));

const TABS = TASK_SETS.map((id) => ({ id, label: SET_TITLES[id] }));

export default function ScoreboardPage() {
  const [shown, setShown] = useState<TaskSet>("held-out");
  return (
    <main class="page">
      <PageHeader title="Scoreboard">
        How well a model writes Myxo, with Python as the control. The 30 held-out tasks are everyday work, judged from
        the ledger on hidden inputs. The prompt was tuned on the other 30.{" "}
        <a href="#/manual/measurements/model-scores">Read the method.</a>
      </PageHeader>
      <Card title="Measured results" flush>
        <Tabs label="Set of tasks" tabs={TABS} selected={shown} onSelect={setShown}>
          <Results key={shown} name="Measured" runs={COMMITTED.filter(({ set }) => set === shown)} />
        </Tabs>
      </Card>
      <OwnResults />
    </main>
  );
}
