// Reads a JSON file that may have comments, and reports a mistake in it by its line.
import { readFileSync } from "node:fs";
import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { messageOf } from "../../wasm/base/errors.js";
import { aRecord, requireThat, type Rule } from "../../wasm/base/validate.js";

export type Path = (string | number)[];

export class ConfigFile {
  readonly file: string;
  readonly data: unknown;
  readonly #text: string;
  readonly #root: Node | undefined;

  constructor(file: string) {
    this.file = file;
    this.#text = new TextDecoder().decode(readFileSync(file));
    if (this.#text.includes("\0")) throw this.#faultAt(0, "this file is not UTF-8. Save it as that");
    const errors: ParseError[] = [];
    this.#root = parseTree(this.#text, errors, { allowTrailingComma: true });
    const error = errors.at(0);
    if (error) {
      const words = printParseErrorCode(error.error).replace(/\B[A-Z]/g, " $&");
      throw this.#faultAt(error.offset, `${words.toLowerCase()}. The file is JSON, and may have comments`);
    }
    if (this.#root) this.#refuseRepeats(this.#root);
    this.data = this.#root && getNodeValue(this.#root);
  }

  /** A path that is not in the file is reported at the nearest part that is. */
  fault(path: Path, message: string): Error {
    const node = this.#root && findNodeAtLocation(this.#root, path);
    if (!node && path.length > 0) return this.fault(path.slice(0, -1), message);
    return this.#faultAt((node?.parent?.type === "property" ? node.parent : node)?.offset ?? 0, message);
  }

  /** Runs a check that throws, and gives its fault the line of `path`. */
  at(path: Path, check: (name: string) => void): void {
    try {
      check(path.join(".") || "the config");
    } catch (thrown) {
      throw this.fault(path, messageOf(thrown));
    }
  }

  /** Checks an object's keys. Any that `rules` lacks is a mistake, unless it `mayHaveOthers`. */
  requireKeys(path: Path, given: unknown, rules: Record<string, Rule>, { mayHaveOthers = false } = {}): void {
    this.at(path, (name) => requireThat(given, aRecord, name));
    for (const [key, value] of Object.entries(given as object)) {
      if (Object.hasOwn(rules, key)) this.at([...path, key], (name) => requireThat(value, rules[key], name));
      else if (!mayHaveOthers)
        throw this.fault([...path, key], `\`${key}\` is unknown here. Write one of ${Object.keys(rules).join(", ")}`);
    }
  }

  /** JSON keeps only the last of a repeated key, which could drop a ceiling. */
  #refuseRepeats({ type, children = [] }: Node): void {
    const seen = new Set<unknown>();
    for (const child of children) {
      const key: unknown = child.children?.[0]?.value;
      if (type === "object" && seen.has(key))
        throw this.#faultAt(child.offset, `\`${String(key)}\` is given twice. Put the two together`);
      seen.add(key);
      this.#refuseRepeats(child);
    }
  }

  #faultAt(offset: number, message: string): Error {
    return new Error(`${this.file}:${this.#text.slice(0, offset).split("\n").length}: ${message}`);
  }
}
