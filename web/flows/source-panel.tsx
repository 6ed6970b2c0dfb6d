// A module's files in an editor, over what the checker finds in them.
import type { Diagnostic, ProjectModule, WorkspaceRun } from "myxo-wasm/lc";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Badge } from "../components/badge";
import { Notice } from "../components/notice";
import { Problem } from "../components/problem";
import { Prose } from "../components/prose";
import { SmallButton } from "../components/small-button";
import { Tabs } from "../components/tabs";
import { liveDiagnostics } from "../editor/diagnostics";
import { Editor, type EditorHandle } from "../editor/editor";
import { type FileDraft, forEditor } from "./file-draft";
import type { OpenProject } from "./open-project";

interface Props {
  open: OpenProject;
  module: ProjectModule;
  /** The run whose statement is marked, for as long as the flow is the one that it froze. */
  run: WorkspaceRun | undefined;
  onEdit: () => void;
}

const isIn = (ending: string) => (diagnostic: Diagnostic) => diagnostic.file?.endsWith(ending);

export function SourcePanel({ open, module, run, onEdit }: Props) {
  const moduleDraft = open.draftOf(module);
  const { files, flow } = moduleDraft;
  const diagnostics = open.diagnosticsOf(module);
  const [file, setFile] = useState(flow);
  const [sought, setSought] = useState<Diagnostic>();
  const editor = useRef<EditorHandle>(null);
  const { draft } = file;

  const extensions = useMemo(
    () => [file.language, liveDiagnostics(async () => (await moduleDraft.check()).filter(isIn(file.ending)))],
    [moduleDraft, file],
  );
  useEffect(() => sought && editor.current?.reveal(sought), [sought]);

  const runningId = run?.state === "Running" ? run.record.id : undefined;
  const isFrozenFlow = file === flow && draft.text.value === forEditor(run?.record.sources.flow);
  const statement = runningId !== undefined && isFrozenFlow ? open.liveRun(runningId).statement.value : undefined;

  const show = (id: string) => setFile(files.find(({ ending }) => id.endsWith(ending)) ?? flow);
  function seek(diagnostic: Diagnostic): void {
    show(diagnostic.file ?? "");
    setSought({ ...diagnostic });
  }

  function edit(text: string): void {
    draft.edit(text);
    onEdit();
  }

  const tabs = files.map(({ ending, title }) => {
    const count = diagnostics.filter(isIn(ending)).length;
    const label = (
      <>
        {title} {count > 0 && <Badge tone="bad">{count}</Badge>}
      </>
    );
    return { id: ending, label };
  });

  return (
    <section class="card sources" aria-label="Sources">
      <Tabs label="Files" tabs={tabs} selected={file.ending} onSelect={show}>
        {/* Not before it is read: the text's arrival would be an edit that Undo takes back. */}
        {draft.isEditable.value && (
          <Editor
            label={file.title}
            file={file.ending}
            value={draft.text.value}
            onChange={edit}
            extensions={extensions}
            marked={statement}
            handle={editor}
          />
        )}
      </Tabs>
      <footer>
        <code>{draft.path}</code> <span>{savingOf(draft)}</span>
      </footer>
      {files.map((each) => (
        <Trouble key={each.ending} draft={each.draft} />
      ))}
      {diagnostics.length > 0 && <Diagnostics diagnostics={diagnostics} onSeek={seek} />}
    </section>
  );
}

function savingOf({ isEditable, isUnsaved, exists, hasConflict, problem }: FileDraft): string {
  if (!isEditable.value) return "";
  if (isUnsaved.value) return hasConflict.value || problem.value !== undefined ? "Not saved" : "Saving…";
  return exists.value ? "Saved" : "Type to make this file";
}

function Trouble({ draft }: { draft: FileDraft }) {
  if (!draft.hasConflict.value) return <Problem text={draft.problem.value} />;
  const choices = (
    <>
      <SmallButton onClick={() => void draft.sync("mine")}>Keep my version</SmallButton>
      <SmallButton onClick={() => void draft.sync("theirs")}>Load the other</SmallButton>
    </>
  );
  return (
    <Notice tone="bad" actions={choices}>
      {draft.path} was changed elsewhere, so your edits are not saved.
    </Notice>
  );
}

function Diagnostics({ diagnostics, onSeek }: { diagnostics: Diagnostic[]; onSeek: (found: Diagnostic) => void }) {
  return (
    <ul class="diagnostics" aria-label="Diagnostics">
      {diagnostics.map((found, index) => (
        <li key={index}>
          <Badge tone={found.severity === "error" ? "bad" : "warn"}>{found.severity}</Badge>{" "}
          <button type="button" class="link" onClick={() => onSeek(found)}>
            {found.file?.split("/").at(-1)}:{found.line}:{found.column}
          </button>{" "}
          <small>{found.code}</small>
          <p>
            <Prose text={found.message} />
          </p>
          {found.hint && (
            <p class="muted">
              Hint: <Prose text={found.hint} />
            </p>
          )}
        </li>
      ))}
    </ul>
  );
}
