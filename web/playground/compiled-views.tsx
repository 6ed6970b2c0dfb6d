// The views that need no run, and so follow each edit: the plan and the bytecode.
import { MyxoError } from "myxo-wasm";
import { messageOf } from "../../wasm/base/errors";
import { Prose } from "../components/prose";
import { analyze } from "../editor/analysis";
import { Editor } from "../editor/editor";
import { Panel } from "../running/panel";
import { PlanPanel } from "../running/plan-panel";
import { SourceLink, type Reveal } from "../running/source-link";
import { useAnalysis } from "../running/use-analysis";
import { analysisOptionsOf, languageOf, MAIN_FILE, type Project, shownName, type SourceFile } from "./project";

interface Props {
  project: Project;
  file: SourceFile;
  onReveal: Reveal;
}

export function PlanView({ project, onReveal }: Omit<Props, "file">) {
  const [file] = project.files;
  const { result, thrown } = useAnalysis(() => analyze("plan", file.source, analysisOptionsOf(project)), [project]);
  if (result) return <PlanPanel plan={result} />;
  return (
    <Panel title="Plan" class="plan">
      <WhyNot thrown={thrown} file={file} onReveal={onReveal} />
    </Panel>
  );
}

export function BytecodeView({ project, file, onReveal }: Props) {
  const language = languageOf(project, file);
  const { result, thrown } = useAnalysis(() => analyze("bytecode", file.source, { language }), [file, language]);
  return (
    <Panel title="Bytecode" class="bytecode" note={`What ${shownName(project, file)} compiles to`}>
      {result === undefined ? (
        <WhyNot thrown={thrown} file={file} onReveal={onReveal} />
      ) : (
        <Editor label="Bytecode" value={result} file={file.name} readOnly />
      )}
    </Panel>
  );
}

function WhyNot({ thrown, file: { name }, onReveal }: Omit<Props, "project"> & { thrown: unknown }) {
  if (thrown === undefined) return <p class="empty">Loading the engine…</p>;
  if (!(thrown instanceof MyxoError)) return <p class="empty">The engine could not load: {messageOf(thrown)}</p>;
  const place = { file: name === MAIN_FILE ? undefined : name, line: thrown.line, column: thrown.column };
  return (
    <p class="empty">
      First mend the syntax error at <SourceLink place={place} onReveal={onReveal} />: <Prose text={thrown.message} />
    </p>
  );
}
