// The lexer's keywords, read from its table.
import { readFileSync } from "node:fs";

const header = readFileSync(new URL("../../core/myxo/syntax/token.h", import.meta.url), "utf8");

export const KEYWORDS = header.match(/(?<=X\(\w+, ")[a-z]+/g).sort();
