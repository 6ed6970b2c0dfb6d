// The editor analysis's public types. Released names keep their meaning, so only ever add to them.
import type { Position } from "../types.js";

/** The end is exclusive. */
export interface Range extends Position {
  endLine: number;
  endColumn: number;
}

/** `module` is the name after `weave ... as`. More kinds may be added. */
export type NameKind = "variable" | "parameter" | "agent" | "builtin" | "capability" | "module" | "type" | "keyword";

/** `constant` is `live`, `dead` or `void`, and `key` a bare word that is a mesh's key. */
export type TokenKind = NameKind | "constant" | "number" | "string" | "comment" | "operator" | "key" | "invalid";

/** It lies in one line. */
export interface Token extends Position {
  kind: TokenKind;
  /** In UTF-16 code units, so its text is `source.slice(offset, offset + length)`. */
  offset: number;
  length: number;
}

export interface Description {
  name: string;
  kind: NameKind;
  /** How it is declared or written, as code. */
  signature: string;
  /** Paragraphs of plain text, with code in backticks. It can come from a comment, so never treat it as markup. */
  summary?: string;
  example?: string;
}

export interface Hover extends Description {
  /** The word that it describes. */
  range: Range;
}

export interface Completions {
  /** What is already typed of the word, which a choice replaces. */
  range: Range;
  /** Nearest first. They are not narrowed by what is typed: an editor does that. */
  items: Description[];
}

export interface Heading {
  name: string;
  kind: "variable" | "agent" | "capability" | "module" | "test";
  signature: string;
  /** The whole declaration. */
  range: Range;
  nameRange: Range;
  children: Heading[];
}
