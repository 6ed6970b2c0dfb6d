// Says whether a run solves its lesson's task, and when the tour is over.
import { Notice } from "../components/notice";
import { Prose } from "../components/prose";
import { countOf } from "../components/units";
import type { Lesson } from "./lesson";
import { LESSONS } from "./lessons";
import { solved } from "./progress";
import { addressOf } from "./steps";

export function Verdict({ lesson, shortfall }: { lesson: Lesson; shortfall: string }) {
  if (shortfall !== "") {
    return (
      <Notice>
        Not solved yet. <Prose text={shortfall} />
      </Notice>
    );
  }
  const left = LESSONS.filter((each) => each !== lesson && !solved.value.includes(each.name));
  const [next] = left;
  return (
    <Notice tone="good">
      Solved. That is the output that the task asks for.{" "}
      {!next && (
        <>
          You have finished the tour. Next, try <a href="#/playground">the playground</a>, or have{" "}
          <a href="#/write">a model write a script</a>.
        </>
      )}
      {next && lesson === LESSONS.at(-1) && (
        <>
          This is the last lesson. You have {countOf(left.length, "lesson")} left, from{" "}
          <a href={addressOf(next)}>{next.title}</a>.
        </>
      )}
    </Notice>
  );
}
