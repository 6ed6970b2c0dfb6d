// Asks for a new module's name, template and folder, and shows the paths that it would have.
import { type NewModule, planModule } from "myxo-wasm/lc";
import { useEffect, useId, useMemo, useState } from "preact/hooks";
import { messageOf } from "../../wasm/base/errors";
import { Choice } from "../components/choice";
import { Field } from "../components/field";
import { goTo } from "./address";
import { FormDialog } from "../components/form-dialog";
import type { OpenProject } from "./open-project";

const TEMPLATES = [
  ["function", "A function, from examples", "Describe it, and get a contract, its tests and a flow, ready to run."],
  ["empty", "Empty module", "A contract and a flow to fill in."],
  ["calculator", "Calculator example", "A page of three files, with its gates."],
] as const;

/** Planning searches the project, which is too much to do for each letter. */
const PLAN_DELAY_MS = 150;

type Form = Required<Omit<NewModule, "examples">> & { examples: string };

/** What was typed for a function is kept while another template is chosen, but is no part of that one's request. */
function requestOf({ description, examples, ...rest }: Form): NewModule {
  return rest.template === "function" ? { ...rest, description, examples: examples.split("\n") } : rest;
}

export function NewModuleDialog({ open, onClose }: { open: OpenProject; onClose: () => void }) {
  const { project } = open.entry;
  const [form, setForm] = useState<Form>({
    name: "",
    template: "empty",
    folder: "Synthesis",
    description: "",
    examples: "",
  });
  const request = useMemo(() => requestOf(form), [form]);
  const [plan, setPlan] = useState<{ paths?: string[]; objection?: string }>({});
  const edit = (change: Partial<Form>) => setForm((before) => ({ ...before, ...change }));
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
      {form.template === "function" && (
        <>
          <Field label="What it does">
            <textarea
              required
              rows={2}
              placeholder="It makes a title into lower-case words, joined by hyphens."
              value={form.description}
              onInput={(event) => edit({ description: event.currentTarget.value })}
            />
          </Field>
          <Field label="Examples, one on each line">
            <textarea
              required
              rows={3}
              spellcheck={false}
              placeholder={'slug("Hello World") -> "hello-world"'}
              value={form.examples}
              onInput={(event) => edit({ examples: event.currentTarget.value })}
            />
          </Field>
        </>
      )}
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
