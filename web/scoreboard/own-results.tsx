// The user's own results: making them, showing them, and moving them in and out as a file of `myxo eval`.
import { parseRecords, runsIn } from "#evals";
import { useEffect } from "preact/hooks";
import { Card } from "../components/card";
import { download } from "../components/download";
import { Notice } from "../components/notice";
import { SmallButton } from "../components/small-button";
import { Results } from "./results";
import { ScoreForm } from "./score-form";
import { failure, records, refresh } from "./scoring";
import { clearRecords, storedText, storeRecords } from "./stored-results";

const LARGEST_FILE_MIB = 32;

async function addFile(file: File): Promise<void> {
  if (file.size > LARGEST_FILE_MIB << 20) throw new Error(`${file.name} is over the limit of ${LARGEST_FILE_MIB} MiB.`);
  const added = parseRecords(await file.text(), file.name);
  if (added.length === 0) throw new Error(`${file.name} has no results.`);
  await storeRecords(added);
}

export function OwnResults() {
  useEffect(() => void refresh(), []);

  function onChosen(input: HTMLInputElement): void {
    const file = input.files?.[0];
    input.value = "";
    if (file) void refresh(() => addFile(file));
  }
  const save = async (): Promise<void> => download("myxo-eval.jsonl", await storedText());

  const actions = (
    <>
      <SmallButton onClick={() => void refresh(save)}>Download</SmallButton>
      <button
        type="button"
        class="button small danger"
        onClick={() => confirm("Delete all your results from this browser?") && void refresh(clearRecords)}
      >
        Delete
      </button>
    </>
  );

  return (
    <>
      <Card title="Score a model">
        <ScoreForm />
        <label class="score-file">
          <span class="muted">
            Or add a results file of <code>myxo eval</code>
          </span>
          <input type="file" accept=".jsonl" onChange={(event) => onChosen(event.currentTarget)} />
        </label>
        {failure.value && <Notice tone="bad">{failure.value}</Notice>}
      </Card>
      {records.value.length > 0 && (
        <Card title="Your results" aside={actions} flush>
          <Results name="Your" runs={runsIn(records.value)} />
        </Card>
      )}
    </>
  );
}
