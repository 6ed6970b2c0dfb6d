// A module, a scripted model and a plain evaluator, for tests of how flows run.
import { memoryProject, runFlow } from "myxo-wasm/lc";

export const MODULE = "Synthesis/Demo/Demo";

/** Passes when a.txt is exactly "right". */
export const saysRight = {
  group: "words",
  id: "says-right",
  version: "1",
  evaluate: async ({ files }) => {
    const content = files.find(({ path }) => path === "a.txt")?.content;
    return content === "right" ? { status: "Pass", message: "" } : { status: "Fail", message: `a.txt says ${content}` };
  },
};

export const contract = ({
  files = ["a.txt"],
  gates = 'hard word = Pass("says-right");',
  description = "Say it.",
} = {}) =>
  `module Demo version "1" {
    description = ${JSON.stringify(description)};
    artifacts { ${files.map((file) => `file "${file}";`).join(" ")} }
    evaluate "words" { ${gates} }
  }`;

/** `body` starts on line 2. */
export const flow = (body, limit = "iterations 3, time 1m") =>
  `implement Demo using "words" { limit ${limit}; policy = "local-files-v1";\n${body}\n}`;

export const OPEN = 'spec = freeze(Demo.spec); work = checkout("out");';
export const READY = `${OPEN} dev = await model("tiny");`;
export const JUDGE = `proof = await evaluate(work, spec); verdict = verify(spec, proof);
  if (verdict.status == Pass) { return accept(work, proof); }`;
export const REPAIR = `${READY} feedback = none;
  while (!accepted(work, spec)) {
    work = await dev.revise(work, spec, feedback, format = "source");
    ${JUDGE}
    feedback = verdict.violations;
  }`;

export const info = (id, sizeBytes = 100, more = {}) => ({
  id,
  displayName: id,
  providerId: "llamacpp",
  sizeBytes,
  ...more,
});

/** A reply is its text, a whole generation, an Error to throw, or a function of the request. The last one repeats. */
export function scriptedModels(
  replies = [],
  { installed = [info("tiny")], contextSize = 8192, supportsGrammar = true, isSmall } = {},
) {
  const seen = { requests: [], loaded: [], disposed: 0 };
  const generate = async (request) => {
    const step = replies[Math.min(seen.requests.push(request), replies.length) - 1];
    const reply = typeof step === "function" ? await step(request) : step;
    if (reply instanceof Error) throw reply;
    const whole = typeof reply === "string" ? { text: reply } : reply;
    request.onText?.(whole.text);
    return { truncated: false, usage: { promptTokens: 1, completionTokens: 2 }, ...whole };
  };
  return Object.assign(seen, {
    list: async () => installed,
    load: async (id) => {
      seen.loaded.push(id);
      return { contextSize, supportsGrammar, isSmall, generate, dispose: () => void seen.disposed++ };
    },
    prompt: (index) => seen.requests.at(index).messages[1].content,
  });
}

export function run(
  body,
  { spec = contract(), limit, files = {}, models = scriptedModels(["right"]), ...options } = {},
) {
  const project = memoryProject({ [`${MODULE}.lcspec`]: spec, [`${MODULE}.lcflow`]: flow(body, limit), ...files });
  return runFlow({ project, module: MODULE, models, evaluators: [saysRight], ...options });
}
