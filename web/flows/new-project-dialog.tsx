// Asks for a new project's name.
import { useState } from "preact/hooks";
import { Choice } from "../components/choice";
import { Field } from "../components/field";
import { goTo } from "./address";
import { FormDialog } from "../components/form-dialog";
import { createProject } from "./shelf";

export function NewProjectDialog({ onClose }: { onClose: () => void }) {
  const [name, setName] = useState("");
  const [hasExamples, setHasExamples] = useState(false);
  return (
    <FormDialog
      title="New project"
      action="Create"
      onSubmit={() => createProject(name, hasExamples).then(goTo)}
      onClose={onClose}
    >
      <Field label="Name" hint="It is kept in this browser's storage. Export it as a zip to take it elsewhere.">
        <input required value={name} onInput={(event) => setName(event.currentTarget.value)} />
      </Field>
      <Choice label="Start with the example modules" checked={hasExamples} onChange={setHasExamples} />
    </FormDialog>
  );
}
