// A run's files, one at a time: a page as it runs, and any other as code.
import type { RunRecord } from "myxo-wasm/lc";
import { useState } from "preact/hooks";
import { is } from "valibot";
import { Problem, useAttempt } from "../components/problem";
import { SmallButton } from "../components/small-button";
import { Editor } from "../editor/editor";
import { projectLink } from "../playground/link";
import { MAIN_FILE, type Project } from "../playground/project";
import { projectSchema } from "../playground/project-schema";
import { forEditor } from "./file-draft";
import { languageOf, MYXO_TESTS } from "./file-kinds";
import { PageFrame } from "./page-frame";

const isPage = (path: string) => path.endsWith(".html");

export function Preview({ record }: { record: RunRecord }) {
  const { files } = record;
  const paths = Object.keys(files);
  const [chosen, setChosen] = useState("index.html");
  const path = paths.includes(chosen) ? chosen : (paths.find(isPage) ?? paths[0]);

  if (path === undefined) return <p class="nothing">The run has no files.</p>;
  return (
    <div class="preview">
      <div class="row">
        <select aria-label="File" value={path} onChange={(event) => setChosen(event.currentTarget.value)}>
          {paths.map((each) => (
            <option key={each}>{each}</option>
          ))}
        </select>
        {isPage(path) && <small>A model wrote this page, so it runs in a sandbox. Don't type secrets into it.</small>}
        {path.endsWith(".myx") && <PlaygroundButton record={record} />}
      </div>
      {isPage(path) ? (
        <PageFrame files={files} page={path} />
      ) : (
        <Editor readOnly label={path} file={path} value={forEditor(files[path])} extensions={languageOf(path)} />
      )}
    </div>
  );
}

/** The tests are the main script there, since they weave the rest. */
function PlaygroundButton({ record: { sources, files } }: { record: RunRecord }) {
  const { problem, attempt } = useAttempt();
  const scripts = Object.entries(files).filter(([path]) => path.endsWith(".myx"));
  const main = sources.tests[MYXO_TESTS.ending] ?? scripts.map(([path]) => `weave "${path}"\n`).join("");
  const project: Pick<Project, "files"> = {
    files: [{ name: MAIN_FILE, source: main }, ...scripts.map(([name, source]) => ({ name, source }))],
  };
  // The playground has no folders, for one thing.
  if (!is(projectSchema, project)) return null;
  return (
    <>
      <SmallButton onClick={() => attempt(() => location.assign(projectLink(project)))}>
        Open in the playground
      </SmallButton>
      <Problem text={problem} />
    </>
  );
}
