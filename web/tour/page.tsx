// The tour, at `#/tour/LESSON`: short lessons, each with a script to run and a change to make.
import { NotFound } from "../components/not-found";
import type { PageProps } from "../shell/pages";
import { LessonView } from "./lesson-view";
import { LESSONS } from "./lessons";
import "./tour.css";

export default function Tour({ path }: PageProps) {
  const lesson = path ? LESSONS.find(({ name }) => name === path) : LESSONS[0];
  return lesson ? <LessonView key={lesson.name} lesson={lesson} /> : <NotFound />;
}
