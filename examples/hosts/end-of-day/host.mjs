// Runs the end-of-day pipeline on one file of sales, and writes its report and a receipt to a folder.
// The script names no path: the host decides what `read_sales` reads and where `publish` writes.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { check, execute, formatError, init, plan, seal } from "myxo-wasm";

const [salesFile, outFolder] = process.argv.slice(2);
const { RECEIPT_KEY } = process.env;
if (!outFolder || !RECEIPT_KEY) {
  console.error("usage: RECEIPT_KEY=secret node host.mjs SALES_FILE OUT_FOLDER");
  process.exit(2);
}

async function save(name, data) {
  await mkdir(outFolder, { recursive: true });
  await writeFile(path.join(outFolder, name), JSON.stringify(data, null, 2));
}

const source = await readFile(new URL("pipeline.myx", import.meta.url), "utf8");
const options = {
  file: "pipeline.myx",
  globals: { source: path.basename(salesFile) },
  natives: {
    // TextDecoder drops the byte-order mark that a spreadsheet writes.
    read_sales: async () => new TextDecoder().decode(await readFile(salesFile)),
    publish: ([report]) => save("report.json", report),
  },
};

await init();
const mistakes = check(source, options).filter(({ severity }) => severity === "error");
for (const { file, line, message } of mistakes) console.error(`${file}:${line}: ${message}`);
if (mistakes.length > 0) process.exit(1);

for (const [name, { calls }] of Object.entries(plan(source, options).bounds)) {
  console.log(`${name}: at most ${calls} call(s)`);
}

const { output, audit, error } = await execute(source, options);
await save("receipt.json", await seal(audit, RECEIPT_KEY, { subject: options.globals.source }));
process.stdout.write(output);
if (error) {
  console.error(formatError(error));
  process.exitCode = 1;
}
