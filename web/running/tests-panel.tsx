// How each `test` block of the run came out.
import type { ComponentChildren } from "preact";
import type { Tests } from "../../worker/playground/protocol";
import { Badge } from "../components/badge";
import { Prose } from "../components/prose";
import { countOf, formatCount } from "../components/units";
import { Panel } from "./panel";
import { SourceLink, type Reveal } from "./source-link";
import { reportOf, type Run } from "./use-run";

interface Props {
  run: Run | undefined;
  onReveal?: Reveal;
  /** Follows the results: a way to run the tests, perhaps. */
  children?: ComponentChildren;
}

export function TestsPanel({ run, onReveal, children }: Props) {
  const tests = reportOf(run)?.tests;
  const note = tests && `${formatCount(tests.passed)} passed, ${formatCount(tests.failed)} failed`;
  return (
    <Panel title="Tests" class="tests" note={note}>
      {tests?.rows.length ? (
        <Results tests={tests} onReveal={onReveal} />
      ) : (
        <p class="empty">
          {tests
            ? `${run?.request.file ?? "The main script"} has no tests. Write one as`
            : "A plain run skips tests, which are written as"}{" "}
          <code>{'test "sums" { expect 1 + 1 is 2 }'}</code>
        </p>
      )}
      {children}
    </Panel>
  );
}

function Results({ tests: { rows, passed, failed }, onReveal }: { tests: Tests; onReveal?: Reveal }) {
  const omitted = passed + failed - rows.length;
  return (
    <>
      <ul>
        {rows.map(({ name, failure }, index) => (
          <li key={index} class={failure ? "failed" : "passed"}>
            <Badge tone={failure ? "bad" : "good"}>{failure ? "failed" : "passed"}</Badge> <span>{name}</span>{" "}
            {failure && (
              <p>
                <Prose text={failure.message} /> (<SourceLink place={failure} onReveal={onReveal} />)
              </p>
            )}
          </li>
        ))}
      </ul>
      {omitted > 0 && <p class="aside">Not shown: {countOf(omitted, "more test")}.</p>}
    </>
  );
}
