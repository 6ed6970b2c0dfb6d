// The manual, at `#/manual/CHAPTER/SECTION`: docs/ and SECURITY.md, as the build made them.
import chapters from "virtual:manual";
import { NotFound } from "../components/not-found";
import type { PageProps } from "../shell/pages";
import { ChapterView } from "./chapter-view";
import "./manual.css";
import { currentPathOf } from "./moved";
import { Overview } from "./overview";
import { Sidebar } from "./sidebar";
import { useLoaded } from "./use-loaded";

export default function Manual({ path }: PageProps) {
  const [name, section] = currentPathOf(path).split("/");
  const chapter = chapters.find((chapter) => chapter.name === name);
  const article = useLoaded(chapter?.load);
  if (name && !chapter) return <NotFound />;

  return (
    <main class="page manual">
      <Sidebar chapter={chapter} article={article} path={currentPathOf(path)} />
      {!chapter && <Overview />}
      {chapter && article && <ChapterView key={name} chapter={chapter} article={article} section={section} />}
    </main>
  );
}
