// The scripts in the playground's menu. It opens on the first.
import approval from "../../examples/myxo/approval.myx?raw";
import countdown from "../../examples/myxo/countdown.myx?raw";
import endlessLoop from "../../examples/myxo/endless-loop.myx?raw";
import fibers from "../../examples/myxo/fibers.myx?raw";
import injection from "../../examples/myxo/injection.myx?raw";
import livingMesh from "../../examples/myxo/living-mesh.myx?raw";
import overreach from "../../examples/myxo/overreach.myx?raw";
import pipelines from "../../examples/myxo/pipelines.myx?raw";
import routing from "../../examples/myxo/routing.myx?raw";
import scheduling from "../../examples/myxo/scheduling.myx?raw";
import spendingCap from "../../examples/myxo/spending-cap.myx?raw";
import tasks from "../../examples/myxo/tasks.myx?raw";
import testing from "../../examples/myxo/testing.myx?raw";
import typo from "../../examples/myxo/typo.myx?raw";
import weaver from "../../examples/myxo/weaving/main.myx?raw";
import till from "../../examples/myxo/weaving/till.myx?raw";
import pythonCap from "../../examples/python/spending-cap.py?raw";
import { askingBeforePaying, defaultHost, withPrivateInvoices } from "../running/host";
import { MAIN_FILE, type Project, type SourceFile } from "./project";

export interface Example {
  /** Links name it, so it never changes. */
  id: string;
  title: string;
  project: Project;
}

function example(id: string, title: string, source: string, modules: SourceFile[] = [], host = defaultHost()): Example {
  return { id, title, project: { files: [{ name: MAIN_FILE, source }, ...modules], host } };
}

export const BLANK = example("blank", "A blank script", "");

export const EXAMPLES = [
  example("spending-cap", "A spending cap", spendingCap),
  example("overreach", "Testing the fence", overreach),
  example("approval", "Asking before paying", approval, [], askingBeforePaying()),
  example("injection", "A prompt injection", injection, [], withPrivateInvoices()),
  example("python", "A spending cap, in Python", pythonCap, [], { ...defaultHost(), language: "python" }),
  example("weaving", "Modules and grants", weaver, [{ name: "till.myx", source: till }]),
  example("pipelines", "Patterns and pipes", pipelines),
  example("testing", "A test to mend", testing),
  example("living-mesh", "The living mesh", livingMesh),
  example("countdown", "A slow capability", countdown),
  example("tasks", "Tasks side by side", tasks),
  example("routing", "Routing around failure", routing),
  example("scheduling", "Sharing out a batch", scheduling),
  example("fibers", "Fibers and channels", fibers),
  example("typo", "An error to fix", typo),
  example("endless-loop", "An endless loop", endlessLoop),
] as const;
