// Asks for a new module's name, template and folder, and shows the paths that it would have.
import { type NewModule, planModule } from "myxo-wasm/lc";
import { useEffect, useId, useState } from "preact/hooks";
import { messageOf } from "../../wasm/base/errors";
import { Choice } from "../components/choice";
import { Field } from "../components/field";
import { goTo } from "./address";
import { FormDialog } from "../components/form-dialog";
import type { OpenProject } from "./open-project";

const TEMPLATES = [
  ["empty", "Empty module", "A contract and a flow to fill in."],
  ["calculator", "Calculator example", "A page of three files, with its gates."],
] as const;

/** Planning searches the project, which is too much to do for each letter. */
const PLAN_DELAY_MS = 150;

export function NewModuleDialog({ open, onClose }: { open: OpenProject; onClose: () => void }) {
  const { project } = open.entry;
  const [request, setRequest] = useState<NewModule>({ name: "", template: "empty", folder: "Synthesis" });
  const [plan, setPlan] = useState<{ paths?: string[]; objection?: string }>({});
  const edit = (change: Partial<NewModule>) => setRequest((before) => ({ ...before, ...change }));
  const foldersId = useId();

  useEffect(() => {
    let isWanted = true;
    const timer = setTimeout(() => {
      void planModule(project, request)
        .then(({ files }) => ({ paths: files.map(({ path }) => path) }))
        .catch((thrown: unknown) => (request.name === "" ? {} : { objection: messageOf(thrown) }))
        .then((planned) => isWanted && setPlan(planned));
    }, PLAN_DELAY_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
      setPlan(({ paths }) => ({ paths }));
    };
  }, [project, request]);

  async function create(): Promise<void> {
    goTo(project.id, (await open.workspace.createModule(request)).module);
  }

  return (
    <FormDialog title="New module" objection={plan.objection} action="Create" onSubmit={create} onClose={onClose}>
      <Field label="Name">
        <input required value={request.name} onInput={(event) => edit({ name: event.currentTarget.value })} />
      </Field>
      <fieldset>
        <legend>Template</legend>
        {TEMPLATES.map(([template, title, detail]) => (
          <Choice
            key={template}
            group="template"
            label={title}
            hint={detail}
            checked={request.template === template}
            onChange={() => edit({ template })}
          />
        ))}
      </fieldset>
      <Field label="Folder">
        <input
          list={foldersId}
          placeholder="The project's root"
          value={request.folder}
          onInput={(event) => edit({ folder: event.currentTarget.value })}
        />
      </Field>
      <datalist id={foldersId}>
        {open.workspace.folders.filter(Boolean).map((folder) => (
          <option key={folder} value={folder} />
        ))}
      </datalist>
      <div class="planned" role="status">
        {plan.paths && "It will make:"}
        {plan.paths?.map((path) => (
          <code key={path}>{path}</code>
        ))}
      </div>
    </FormDialog>
  );
}
