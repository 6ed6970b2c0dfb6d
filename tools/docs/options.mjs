// The manual's tables of options, from the doc comments in wasm/types.ts.
import ts from "typescript";
import { code, read, table } from "./markdown.mjs";

const FILE = "wasm/types.ts";

function membersOf(...interfaces) {
  const { statements } = ts.createSourceFile(FILE, read(FILE), ts.ScriptTarget.Latest, true);
  const members = interfaces.flatMap((wanted) => statements.find(({ name }) => name?.text === wanted).members);
  return members.map((member) => {
    const doc = ts.getJSDocCommentsAndTags(member).find(ts.isJSDoc);
    if (!doc) throw new Error(`${FILE}: ${member.name.text} needs a doc comment, which is its row in the manual`);
    return {
      name: code(member.name.text),
      meaning: doc.comment.replace(/\s+/g, " "),
      fallback: doc.tags?.find(({ tagName }) => tagName.text === "defaultValue")?.comment ?? "None",
    };
  });
}

export function optionTable() {
  const rows = membersOf("Options", "CompileOptions").map(({ name, fallback, meaning }) => [name, fallback, meaning]);
  return table(["Option", "Default", "Meaning"], rows);
}

export function termTable() {
  const rows = membersOf("DescribedNative", "Policy").map(({ name, meaning }) => [name, meaning]);
  return table(["Key", "Meaning"], rows);
}
