// Answers the site's questions about source text, so that a large file never stalls the page.
import { check, compile, init, type Module, MyxoError, type Options, plan, type Position } from "myxo-wasm";
import { classify, complete, definition, diagnose, format, hover } from "myxo-wasm/tools";
import { messageOf } from "../../wasm/base/errors";
import type { Answers, FromAnalysis, Loaded, Question } from "./analysis-protocol";

const load = ({ language }: Options): Promise<void> => init(undefined, { language });

const TOPICS: {
  [Topic in keyof Answers]: (source: string, position: Position, options: Options) => Promise<Answers[Topic]>;
} = {
  classify: (source) => classify(source),
  complete,
  hover,
  definition,
  format: (source) => format(source),
  check: (source, _, options) =>
    options.language === "python" ? load(options).then(() => check(source, options)) : diagnose(source, options),
  plan: (source, _, options) => load(options).then(() => plan(source, options)),
  bytecode: (source, _, { language }) => load({ language }).then(() => compile(source, { language }).disassemble()),
};

const loadThrough = (port: MessagePort, path: string): Promise<Module> =>
  new Promise((resolve, reject) => {
    port.addEventListener("message", ({ data }: MessageEvent<Loaded>) => {
      if (data.path !== path) return;
      if (data.module) resolve(data.module);
      else reject(new Error(`${path} could not be loaded`));
    });
    port.start();
    port.postMessage({ type: "load", path } satisfies FromAnalysis);
  });

function optionsOf({ options, loadsModules }: Question, port: MessagePort): Options {
  const { natives } = options;
  const neverCalled = Object.entries(natives ?? {}).map(
    ([name, about]) => [name, Object.assign({ call: () => null }, about)] as const,
  );
  return {
    ...options,
    natives: natives && Object.fromEntries(neverCalled),
    moduleLoader: loadsModules ? (path) => loadThrough(port, path) : undefined,
  };
}

async function answerTo(question: Question, port: MessagePort): Promise<FromAnalysis> {
  try {
    return {
      type: "answer",
      answer: await TOPICS[question.topic](question.source, question.position, optionsOf(question, port)),
    };
  } catch (thrown) {
    const message = messageOf(thrown);
    // An error's own fields don't survive being posted.
    return {
      type: "failure",
      message,
      error: thrown instanceof MyxoError ? Object.assign({}, thrown, { message, stack: [] }) : undefined,
    };
  }
}

addEventListener("message", ({ data, ports: [port] }: MessageEvent<Question>) => {
  if (port) void answerTo(data, port).then((reply) => port.postMessage(reply));
});
