// A numbered link to each lesson, which shows those that are solved.
import type { Lesson } from "./lesson";
import { LESSONS } from "./lessons";
import { solved } from "./progress";

export const addressOf = ({ name }: Lesson) => `#/tour/${name}`;

export function Steps({ current }: { current: Lesson }) {
  return (
    <nav class="steps" aria-label="Lessons">
      {LESSONS.map((lesson, index) => {
        const isSolved = solved.value.includes(lesson.name);
        return (
          <a
            key={lesson.name}
            href={addressOf(lesson)}
            class={isSolved ? "solved" : undefined}
            title={lesson.title}
            aria-label={`${index + 1}. ${lesson.title}${isSolved ? ", solved" : ""}`}
            aria-current={lesson === current ? "page" : undefined}
          >
            {isSolved ? "✓" : index + 1}
          </a>
        );
      })}
    </nav>
  );
}
