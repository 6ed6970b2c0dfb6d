// Reads a lesson out of its Markdown. The title's section teaches, and ends in a script and what it prints.
// The section after it sets a task, and ends in a solution and what that prints, which is the goal.
// A script that opens with a comment such as `# till.myx` is a module: it stays in the text, and may be woven.
import type { Article, Block, CodeBlock, Section } from "../components/article";
import { modulesIn } from "../components/example-modules";
import { askingBeforePaying, defaultHost } from "../running/host";
import type { RunRequest } from "../running/use-run";

export interface Lesson {
  /** The NAME in `#/tour/NAME`. */
  name: string;
  title: string;
  example: Part;
  task: Part;
  /** How either script is run. The words after the example's "```myxo" choose it: `tests` or `confirm`. */
  setting: Omit<RunRequest, "source">;
}

interface Part {
  text: Block[];
  script: CodeBlock;
  printed: CodeBlock;
}

function partOf(name: string, section: Section | undefined): Part {
  const blocks = section?.blocks ?? [];
  const [script, printed] = blocks.slice(-2);
  if (script?.kind !== "code" || printed?.kind !== "code") {
    throw new Error(`the lesson "${name}" needs two sections that each end in a script and its output`);
  }
  return { text: blocks.slice(0, -2), script, printed };
}

export function lessonOf(name: string, [teaching, exercise]: Article): Lesson {
  const example = partOf(name, teaching);
  const { modes } = example.script;
  const host = modes.includes("confirm") ? askingBeforePaying() : defaultHost();
  const setting = { host, modules: modulesIn(example.text), tests: modes.includes("tests") };
  return { name, title: teaching.heading, example, task: partOf(name, exercise), setting };
}
