// Each ```js browser block of the manual is a page's script: Vite bundles it, and in Chromium it logs exactly the ```text
// block after it. One that opens with a comment such as `// runner.js` is instead a file that lies beside those of its page.
import { symlinkSync } from "node:fs";
import path from "node:path";
import { build } from "vite";
import { expect, onTestFinished } from "vitest";
import { tinyGguf } from "../ai/tiny-gguf.mjs";
import { serveFolders } from "../browser/site-server.mjs";
import { test } from "../browser/site.mjs";
import { root, scratchProject } from "../embedding/support.mjs";
import { BLOCKS, isBrowserProgram } from "./pages.mjs";

const nameOf = ({ source }) => /^\/\/ (\S+\.js)\n/.exec(source)?.[1];
const programs = BLOCKS.filter(isBrowserProgram);

/** Gives the folder of the built page. */
async function bundle(program) {
  const neighbours = programs.filter((other) => other.path === program.path && nameOf(other));
  const folder = scratchProject({
    "index.html": '<link rel="icon" href="data:,"><script type="module" src="./main.js"></script>',
    "main.js": program.source,
    ...Object.fromEntries(neighbours.map((file) => [nameOf(file), file.source])),
  });
  symlinkSync(path.join(root, "node_modules/@wllama"), path.join(folder, "node_modules/@wllama"));
  await build({ root: folder, configFile: false, logLevel: "error", build: { minify: false } });
  return path.join(folder, "dist");
}

test.for(programs.filter((program) => !nameOf(program)))("$path: $title", async (program, { browser }) => {
  const host = await serveFolders({ "/": await bundle(program) });
  onTestFinished(() => host.close());
  const page = await browser.newPage();
  // No request leaves the machine: whichever model an example downloads, it gets a tiny one.
  const model = { body: Buffer.from(tinyGguf()), headers: { "access-control-allow-origin": "*" } };
  await page.route(/^https:/, (route) => route.fulfill(model));

  let logged = "";
  await new Promise((resolve, reject) => {
    page.on("pageerror", reject);
    page.on("console", (message) => {
      if (message.type() === "log") logged += `${message.text()}\n`;
      if (logged.split("\n").length === program.printed.split("\n").length) resolve();
    });
    page.goto(host.origin).catch(reject);
  });
  await page.close();
  expect(logged).toBe(program.printed);
});
