// The editor on one of the project's files, told of the host, the other files and the last run's error.
import type { Position, ScriptError } from "myxo-wasm";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Editor, type EditorHandle } from "../editor/editor";
import { myxo } from "../editor/myxo";
import { python } from "../editor/python";
import type { Reveal } from "../running/source-link";
import { reportOf, type Run } from "../running/use-run";
import { analysisOptionsOf, languageOf, MAIN_FILE, withFileChanged, type SourceFile } from "./project";
import type { Workspace } from "./use-opened";

interface Props {
  workspace: Workspace;
  file: SourceFile;
  run: Run | undefined;
  /** The cursor goes there each time that this is a new object. */
  target: Position | undefined;
  /** The first render's is kept. */
  onReveal: Reveal;
}

export function SourcePane({ workspace: { opened, current, edit }, file, run, target, onReveal }: Props) {
  const editor = useRef<EditorHandle>(null);
  const language = languageOf(opened.project, file);
  const extensions = useMemo(
    () =>
      (language ? python : myxo)({
        options: () => ({ ...analysisOptionsOf(current().project), language }),
        openFile: onReveal,
      }),
    [language],
  );

  const hasRun = file.source === (file.name === MAIN_FILE ? run?.request.source : run?.request.modules?.[file.name]);
  const report = hasRun ? reportOf(run) : undefined;
  const faults = useMemo(() => {
    const errors = [report?.error, ...(report?.tests?.rows.map(({ failure }) => failure) ?? [])];
    return errors.filter(
      (error): error is ScriptError => !!error && error.kind !== "cancelled" && (error.file ?? MAIN_FILE) === file.name,
    );
  }, [report, file.name]);

  useLayoutEffect(() => editor.current?.recheck(), [opened.project.host, opened.project.files.length]);
  useLayoutEffect(() => target && editor.current?.reveal(target), [target]);

  return (
    <Editor
      label="Script"
      file={`${opened.serial}/${file.name}`}
      value={file.source}
      onChange={(source) => edit((project) => withFileChanged(project, file.name, { source }))}
      extensions={extensions}
      faults={faults}
      handle={editor}
    />
  );
}
