// One lesson: its text and task, beside the bench on which its script runs.
import { useLayoutEffect } from "preact/hooks";
import { arriveAt } from "../components/arrival";
import { Blocks } from "../components/blocks";
import { pageHeading } from "../components/focus";
import { Pager } from "../components/pager";
import { useTitle } from "../components/use-title";
import { Bench } from "./bench";
import type { Lesson } from "./lesson";
import { LESSONS } from "./lessons";
import { addressOf, Steps } from "./steps";

const AFTER_THE_LAST = { title: "The playground", href: "#/playground" };

export function LessonView({ lesson }: { lesson: Lesson }) {
  const { title, example, task } = lesson;
  useTitle(`${title} · Tour`);
  useLayoutEffect(() => arriveAt(pageHeading()), []);

  const neighbour = (step: number) => {
    const other = LESSONS[LESSONS.indexOf(lesson) + step];
    return other && { title: other.title, href: addressOf(other) };
  };

  return (
    <main class="page tour">
      <Steps current={lesson} />
      <article class="article">
        <h1>{title}</h1>
        <Blocks blocks={example.text} />
        <section class="task">
          <h2>Your turn</h2>
          <Blocks blocks={task.text} />
          <p class="muted">The goal is this output:</p>
          <Blocks blocks={[task.printed]} />
        </section>
      </article>
      <Bench lesson={lesson} />
      <Pager label="Neighbouring lessons" previous={neighbour(-1)} next={neighbour(1) ?? AFTER_THE_LAST} />
    </main>
  );
}
