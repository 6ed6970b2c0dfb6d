// The project's files, and the controls that format, add, rename and delete them. The main script always stays.
import { useState } from "preact/hooks";
import { Dialog } from "../components/dialog";
import { Field } from "../components/field";
import { SmallButton } from "../components/small-button";
import { DeleteButton } from "../components/delete-button";
import { LanguageSwitch } from "../running/language-switch";
import { FormatButton } from "./format-button";
import {
  FILE_NAME,
  languageOf,
  MAIN_FILE,
  MOST_FILES,
  shownName,
  withFileAdded,
  withFileChanged,
  withoutModule,
  type SourceFile,
} from "./project";
import type { Workspace } from "./use-opened";

interface Props {
  workspace: Workspace;
  /** The one in the editor. */
  file: SourceFile;
  onShow: (name: string) => void;
}

export function FileBar({ workspace, file, onShow }: Props) {
  const { opened, edit } = workspace;
  const shown = file.name;
  const [naming, setNaming] = useState<"new" | "shown">();
  const names = opened.project.files.map(({ name }) => name);

  function giveName(name: string): void {
    edit((project) => (naming === "new" ? withFileAdded(project, name) : withFileChanged(project, shown, { name })));
    onShow(name);
    setNaming(undefined);
  }

  return (
    <div class="file-bar">
      <div class="files" role="group" aria-label="Files">
        {opened.project.files.map((each) => (
          <button key={each.name} type="button" aria-pressed={each.name === shown} onClick={() => onShow(each.name)}>
            {shownName(opened.project, each)}
          </button>
        ))}
      </div>
      <div class="row">
        <LanguageSwitch host={opened.project.host} onChange={(host) => edit((project) => ({ ...project, host }))} />
        {!languageOf(opened.project, file) && <FormatButton workspace={workspace} file={file} />}
        {shown !== MAIN_FILE && (
          <>
            <SmallButton onClick={() => setNaming("shown")}>Rename</SmallButton>
            <DeleteButton
              label="Delete file"
              what={shown}
              onDelete={() => edit((project) => withoutModule(project, shown))}
            />
          </>
        )}
        {names.length < MOST_FILES && !opened.project.host.language && (
          <SmallButton onClick={() => setNaming("new")}>Add file</SmallButton>
        )}
      </div>
      {naming && (
        <NameDialog
          oldName={naming === "shown" ? shown : undefined}
          names={names}
          onName={giveName}
          onClose={() => setNaming(undefined)}
        />
      )}
    </div>
  );
}

interface NameProps {
  oldName: string | undefined;
  names: string[];
  onName: (name: string) => void;
  onClose: () => void;
}

function NameDialog({ oldName, names, onName, onClose }: NameProps) {
  const [typed, setTyped] = useState(oldName ?? "");
  const [problem, setProblem] = useState<string>();

  function submit(event: Event): void {
    event.preventDefault();
    const name = `${typed
      .normalize()
      .trim()
      .replace(/\.myx$/, "")}.myx`;
    if (!FILE_NAME.test(name)) setProblem("A name is 1 to 40 letters, digits, spaces, dots, - or _, as in prices.myx.");
    else if (name !== oldName && names.includes(name)) setProblem(`There is already a file called ${name}.`);
    else onName(name);
  }

  const hint = oldName ? "Change each weave of it to match." : 'Other files can then use it, as in weave "prices.myx".';
  return (
    <Dialog title={oldName ? `Rename ${oldName}` : "Add a file"} onClose={onClose}>
      <form class="column" onSubmit={submit}>
        <Field label="File name" hint={hint} error={problem}>
          <input
            value={typed}
            placeholder="prices.myx"
            autocomplete="off"
            autocapitalize="off"
            spellcheck={false}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </Field>
        <div class="row dialog-actions">
          <button type="button" class="button" onClick={onClose}>
            Cancel
          </button>
          <button class="button primary">{oldName ? "Rename" : "Add"}</button>
        </div>
      </form>
    </Dialog>
  );
}
