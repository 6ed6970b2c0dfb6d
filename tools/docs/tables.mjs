// Rewrites the manual's generated tables, which stand between `<!-- generated: NAME -->` and `<!-- end -->`.
// Run `npm run build` first, and then `node tools/docs/tables.mjs`.
import { realpathSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { builtinTables } from "./builtins.mjs";
import { flagTable } from "./flags.mjs";
import { read, ROOT } from "./markdown.mjs";
import { optionTable, termTable } from "./options.mjs";

export const REGIONS = {
  "docs/language.md": { builtins: builtinTables },
  "docs/embedding.md": { options: optionTable, terms: termTable },
  "docs/command-line.md": { flags: flagTable },
};

/** The page's text, with each of its regions made afresh. */
export async function regenerated(path) {
  let text = read(path);
  for (const [name, generate] of Object.entries(REGIONS[path])) {
    const region = new RegExp(`(?<=<!-- generated: ${name} -->)[^]*?(?=<!-- end -->)`);
    if (!region.test(text)) throw new Error(`${path} has no region for its table of ${name}`);
    const tables = await generate();
    text = text.replace(region, () => `\n\n${tables}\n\n`);
  }
  return text;
}

if (process.argv[1] && realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  for (const path of Object.keys(REGIONS)) writeFileSync(new URL(path, ROOT), await regenerated(path));
}
