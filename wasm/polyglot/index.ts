// "myxo-wasm/polyglot": natives that run other languages' code, in Node on Linux and macOS. Each has the whole power of
// the host's user, so each is unsafe: the fence decides whether and how often it is called, never what it then does.
import { NotPerformed } from "../base/errors.js";
import type { CallContext, DescribedNative, JsonSchema } from "../types.js";
import { aRecord, aString, requireThat, rule, type Rules, validate } from "../base/validate.js";
import { type ChildOptions, type Launch, runChild } from "./child.js";
import { javascript, perl, python, type Runtime } from "./runtimes.js";

export type { ChildOptions };

export type Polyglot = Record<"pycall" | "pyeval" | "jscall" | "jseval" | "plcall" | "pleval" | "sh", DescribedNative>;

const TERMS = { unsafe: true, timeoutMs: 15_000 } as const;
const TEXT: JsonSchema = { type: "string" };

const optionRules: Rules<ChildOptions> = { cwd: aString, env: aRecord };

function toJson(data: unknown): string {
  return JSON.stringify(data, (_key, value: unknown) => {
    if (typeof value !== "number" || Number.isFinite(value)) return value;
    throw new NotPerformed(`${value} can't be sent, since JSON has no such number`);
  });
}

function readReply(language: string, text: string): unknown {
  if (text === "") throw new Error(`${language} exited before it gave a result`);
  let reply: { value?: unknown; error?: unknown };
  try {
    reply = Object(JSON.parse(text)) as typeof reply;
  } catch (cause) {
    throw new Error(`${language} gave a result that JSON can't carry`, { cause });
  }
  if (typeof reply.error === "string") throw new Error(reply.error);
  return reply.value;
}

function nativesOf({ language, ...program }: Runtime, options: ChildOptions): [DescribedNative, DescribedNative] {
  const ask = async (request: object, { signal }: CallContext): Promise<unknown> =>
    readReply(language, (await runChild({ ...options, ...program, input: toJson(request), signal })).result);
  return [
    {
      ...TERMS,
      description: `Calls a function in a ${language} file: (file, function, ...arguments).`,
      call([file, name, ...args], context) {
        if (typeof file === "string" && typeof name === "string") return ask({ file, name, args }, context);
        throw new NotPerformed("it takes a file and a function's name, as strings, and then the function's arguments");
      },
    },
    {
      ...TERMS,
      description: `Gives the value of a ${language} expression.`,
      parameters: [TEXT],
      call: ([expression], context) => ask({ expression }, context),
    },
  ];
}

const outputOf = async (launch: Launch): Promise<string> => (await runChild(launch)).output.replace(/\r?\n$/, "");

/** The seven natives, with a working folder or an environment of their own. */
export function polyglot(options: ChildOptions = {}): Polyglot {
  validate(options, optionRules);
  const [pycall, pyeval] = nativesOf(python, options);
  const [jscall, jseval] = nativesOf(javascript, options);
  const [plcall, pleval] = nativesOf(perl, options);
  const sh: DescribedNative = {
    ...TERMS,
    description: "Runs a line in /bin/sh, and gives its standard output.",
    parameters: [TEXT],
    returns: TEXT,
    call: ([line], { signal }) =>
      outputOf({ ...options, command: "/bin/sh", args: ["-c", "--", line as string], signal }),
  };
  return { pycall, pyeval, jscall, jseval, plcall, pleval, sh };
}

export const { pycall, pyeval, jscall, jseval, plcall, pleval, sh } = polyglot();

const aCommand = rule("the name or path of a program", (command) => typeof command === "string" && command !== "");
const anArgumentList = rule(
  "an array of strings",
  (args) => Array.isArray(args) && args.every((arg) => typeof arg === "string"),
);

/**
 * Makes a native of one program, which gives its standard output. The script's arguments follow `fixedArgs`: a string
 * as it is, and anything else as JSON. No shell reads them, but the program may take one that starts with `-` as an
 * option, so end `fixedArgs` with `--` where it knows that.
 */
export function bridgeExec(
  command: string,
  fixedArgs: readonly string[] = [],
  options: ChildOptions = {},
): DescribedNative {
  requireThat(command, aCommand, "command");
  requireThat(fixedArgs, anArgumentList, "fixedArgs");
  validate(options, optionRules);
  return {
    ...TERMS,
    description: `Runs ${command} with these arguments, and gives its standard output.`,
    returns: TEXT,
    call(args, { signal }) {
      const words = args.map((arg) => (typeof arg === "string" ? arg : toJson(arg)));
      return outputOf({ ...options, command, args: [...fixedArgs, ...words], signal });
    },
  };
}
