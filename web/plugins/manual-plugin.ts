// Lets the site import `FILE.md?article`, and the manual's table of contents as `virtual:manual`.
import { readdirSync } from "node:fs";
import path from "node:path";
import { lexer, parseInline, type Tokens } from "marked";
import type { Plugin } from "vite";
import { articleOf, manualNameOf, readMarkdown, REPOSITORY } from "./markdown.ts";

const CONTENTS = "virtual:manual";
const ARTICLE = "?article";

interface Entry {
  file: string;
  title: string;
  summaryHtml: string;
}

/** The README's table of pages gives their order, short titles and subjects. */
function listedInReadme(): Entry[] {
  const tables = lexer(readMarkdown(path.join(REPOSITORY, "README.md"))).filter(({ type }) => type === "table");
  return (tables as Tokens.Table[])
    .flatMap(({ rows }) => rows)
    .flatMap(([page, subject]) => {
      const link = page?.tokens.find((token): token is Tokens.Link => token.type === "link");
      if (!link || !subject) return [];
      const summaryHtml = parseInline(subject.text, { async: false });
      return { file: path.join(REPOSITORY, link.href), title: link.text, summaryHtml };
    });
}

async function contents(): Promise<string> {
  const docs = readdirSync(path.join(REPOSITORY, "docs")).map((name) => path.join("docs", name));
  const files = [...docs, "SECURITY.md"].map((file) => path.join(REPOSITORY, file)).filter(manualNameOf);
  const entries = listedInReadme().filter(({ file }) => files.includes(file));
  for (const file of files.filter((file) => !entries.some((entry) => entry.file === file))) {
    entries.push({ file, title: (await articleOf(file))[0].heading, summaryHtml: "" });
  }
  const rows = entries.map(({ file, ...entry }) => {
    const load = `async () => (await import(${JSON.stringify(file + ARTICLE)})).default`;
    return `{ ...${JSON.stringify({ name: manualNameOf(file), ...entry })}, load: ${load} }`;
  });
  return `export default [${rows.join(",")}];`;
}

export function manual(): Plugin {
  return {
    name: "myxo:manual",
    resolveId: { filter: { id: /^virtual:manual$/ }, handler: () => `\0${CONTENTS}` },
    load: {
      filter: { id: /virtual:manual$|\.md\?article$/ },
      async handler(id) {
        if (!id.endsWith(ARTICLE)) return contents();
        return `export default ${JSON.stringify(await articleOf(id.slice(0, -ARTICLE.length)))};`;
      },
    },
  };
}
