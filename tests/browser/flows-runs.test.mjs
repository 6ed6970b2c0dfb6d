// Runs on the Flows page, with a scripted model behind a server: from the first reply to Apply, and every way to stop.
import { expect } from "vitest";
import { DOUBLE } from "../ai/double-module.mjs";
import { eventually, FlowsPage } from "./flows-page.mjs";
import { connect, modelServer } from "./model-server.mjs";
import { PlaygroundPage } from "./playground-page.mjs";
import { test } from "./site.mjs";

const DOUBLE_FLOW = DOUBLE["Double.lcflow"].replace("feedback = verdict", "checkpoint(candidate); feedback = verdict");
const FILES = { ...DOUBLE, "Double.lcflow": DOUBLE_FLOW, "out/double.js": "// Doubles.\nexport const double = 0;\n" };
const MARKUP = '<img src="x" id="injected">';
const WRONG = `// Doubles.\nexport const double = () => '${MARKUP}';\n`;
const RIGHT = "// Doubles.\nexport const double = (n) => 2 * n;\n";

function pause() {
  const held = {};
  held.piece = new Promise((resolve) => (held.resume = () => resolve("")));
  return held;
}

async function flowsWith(site, files) {
  const server = await modelServer(site);
  await connect(site, server);
  const flows = new FlowsPage(site);
  await flows.openWith("Work", files);
  return { flows, server };
}

test("a run streams, fails a gate, repairs, and is applied unless the project has changed", async ({ site }) => {
  const { page } = site;
  const { flows, server } = await flowsWith(site, FILES);
  const held = pause();
  server.replies.push(WRONG, [`// ${MARKUP}`, held.piece, `\u2028\n${RIGHT}`]);
  await flows.press("Run");

  const gatesOf = (iteration) => flows.run.getByRole("list", { name: `Gates of iteration ${iteration}` });
  await gatesOf(1).waitFor();
  expect(await gatesOf(1).locator(".badge").allTextContents()).toEqual(["Fail", "Pass"]);
  await eventually(() => flows.run.locator(".streaming").allTextContents()).toEqual([`// ${MARKUP}`]);
  expect(await flows.editor.locator(".cm-markedLine").textContent()).toContain("developer.revise");
  expect(await flows.run.locator(".now").textContent()).toMatch(/^Line 10 candidate = await developer\.revise/);
  expect(await flows.run.locator("details[open] pre").textContent()).toContain(MARKUP);
  expect(await site.violationsInEveryLook("flows-running")).toEqual([]);

  await site.open("models");
  held.resume();
  await site.open("flows");
  await flows.runsAre("Accepted");
  expect(await gatesOf(2).locator(".badge").allTextContents()).toEqual(["Pass", "Pass"]);
  expect(await flows.editor.locator(".cm-markedLine").count()).toBe(0);

  await flows.tab("Changes");
  expect(await flows.run.locator(".removed").allTextContents()).toEqual(["-export const double = 0;"]);
  expect(await flows.run.locator(".added").allTextContents()).toEqual([
    `+// ${MARKUP}<U+2028>`,
    "+export const double = (n) => 2 * n;",
  ]);
  expect(await page.locator("#injected").count()).toBe(0);
  await flows.tab("Preview");
  expect(await flows.run.getByRole("textbox", { name: "double.js" }).textContent()).toContain(MARKUP);
  await flows.tab("Changes");

  const output = "myxo-projects/Work/out/double.js";
  await flows.file(output, "// Mine.");
  await flows.press("Apply");
  expect(await flows.run.getByRole("alert").textContent()).toMatch(/^Nothing was written.*out\/double\.js has changed/);
  expect(await flows.file(output)).toBe("// Mine.");
  expect(await site.violationsInEveryLook("flows-conflict")).toEqual([]);

  await flows.file(output, FILES["out/double.js"]);
  await flows.press("Apply");
  await flows.run.getByText("Applied: out/double.js.").waitFor();
  expect((await flows.file(output)).trim()).toBe(`// ${MARKUP}\u2028\n${RIGHT}`.trim());
  expect(await flows.run.getByRole("button", { name: "Apply" }).count()).toBe(0);
});

test("a third run is Queued, runs are cancelled or interrupted, and one restarts from its snapshot", async ({
  site,
}) => {
  const { page } = site;
  const { flows, server } = await flowsWith(site, FILES);
  server.replies.push(WRONG);
  await flows.press("Run");
  await flows.run.getByRole("heading", { name: "Iteration 2" }).waitFor();
  await flows.run.getByText("The model is reading its prompt").waitFor();
  await flows.press("Run");
  await flows.runsAre("Running", "Running");
  await flows.press("Run");
  await flows.runsAre("Queued", "Running", "Running");

  await flows.history.getByRole("button").nth(1).click();
  await flows.press("Cancel");
  await flows.runsAre("Running", "Cancelled", "Running");
  await flows.history.getByRole("button").first().click();
  await flows.press("Cancel");
  await flows.runsAre("Cancelled", "Cancelled", "Running");

  await flows.paste(DOUBLE_FLOW.replace("feedback = none;", "return unresolved();"));
  await flows.saved();
  const dialogs = [];
  page.on("dialog", (dialog) => dialog.accept(void dialogs.push(dialog.type())));
  await page.reload();
  await flows.runsAre("Cancelled", "Cancelled", "Interrupted");
  expect(dialogs).toEqual(["beforeunload"]);

  await flows.history.getByRole("button").last().click();
  await flows.run.getByRole("list", { name: "Gates of iteration 1" }).waitFor();
  await flows.tab("Snapshot");
  expect(await flows.run.getByRole("textbox").textContent()).toContain("feedback = none;");
  expect(await flows.editor.textContent()).not.toContain("feedback = none;");
  await site.screenshot("flows-snapshot");

  server.replies.push(RIGHT);
  await flows.press("Restart from snapshot");
  await flows.runsAre("Accepted", "Cancelled", "Cancelled", "Interrupted");
});

test("a Myxo module is repaired by the chosen model, and opens in the playground with its tests", async ({ site }) => {
  const { page } = site;
  const server = await modelServer(site, { ids: ["scripted-coder", "other"] });
  await connect(site, server);
  const flows = new FlowsPage(site);
  await site.open("flows");
  await flows.modules.getByRole("link", { name: /^Postage/ }).click();
  await flows.tab("Myxo tests", flows.sources);
  await flows.editor.locator(".tok-keyword", { hasText: "weave" }).waitFor();

  const postage = (body) => `agent postage(grams) {\n${body}\n}\nexpose postage`;
  server.replies.push(
    ...Array(4).fill(postage("  report 2")),
    postage("  when grams <= 100 { report 2 }\n  when grams <= 1000 { report 5 }\n  report 9"),
  );
  await page.getByRole("combobox", { name: "Model" }).selectOption("other");
  await page.keyboard.press("ControlOrMeta+Enter");
  await flows.runsAre("Accepted");
  await flows.run.getByText("Loaded other").waitFor();
  expect(await flows.run.locator(".gates .badge").allTextContents()).toEqual([
    "Pass",
    "Fail",
    "Pass",
    "Pass",
    "Pass",
    "Pass",
  ]);
  await flows.history.getByText("2 iterations").waitFor();
  await site.screenshot("flows-myxo");

  await flows.tab("Preview");
  await flows.run.locator(".tok-keyword", { hasText: "expose" }).waitFor();
  expect(await site.violations()).toEqual([]);
  await flows.press("Open in the playground");
  await page.locator('body[data-page="playground"]').getByText('"postage.myx"').first().waitFor();
  expect(await new PlaygroundPage(site).fileNames()).toEqual(["main.myx", "postage.myx"]);
});

const PAGE = {
  "Page.lcspec": `module Page version "1" {
    artifacts { file "index.html"; file "js/main.js"; file "style.css"; }
    evaluate "js-v1" { hard tests = Pass("js-tests-v1"); }
  }`,
  "Page.lcflow": `implement Page using "js-v1" {
    limit iterations 1, time 5m;
    policy = "local-files-v1";
    coder = await model("scripted-coder");
    draft = await coder.revise(checkout("page"), freeze(Page.spec), format = "source");
    return unresolved();
  }`,
};

test("Preview runs a page on the isolated site, with an opaque origin and no network", async ({ newVisitor: site }) => {
  const { page } = site;
  await site.waitForIsolation();
  site.allow(/Content Security Policy|Fetch API cannot load|broken 1/);
  const { flows, server } = await flowsWith(site, PAGE);
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);

  server.replies.push(
    `<!doctype html><link rel="stylesheet" href="./style.css"><script defer src="js/main.js"></script>
     <form><button>Ask</button></form><output></output> <a href="${server.url}/link">Leave</a>
     <img alt="" src="${server.url}/image">`,
    `const refusal = (act) => Promise.resolve().then(act).then(() => "allowed", (error) => error.name);
     document.forms[0].onsubmit = async (event) => {
       event.preventDefault();
       const acts = [() => document.cookie, () => top.document, () => fetch("${server.url}/fetch")];
       document.querySelector("output").append([origin, ...(await Promise.all(acts.map(refusal))), "</script>é"].join(" "));
     };
     localStorage.setItem("kept", "1");
     throw new Error(["broken", localStorage.getItem("kept"), localStorage.getItem("myxo.endpoint") === null].join(" "));`,
    "output { color: rgb(1, 2, 3); }",
  );
  await flows.press("Run");
  await flows.runsAre("Unresolved");
  await flows.tab("Preview");

  const preview = flows.run.frameLocator("iframe").frameLocator("iframe");
  await preview.getByRole("button", { name: "Ask" }).click();
  const output = preview.locator("output");
  await eventually(() => output.textContent()).toBe("null SecurityError SecurityError TypeError </script>é");
  expect(await output.evaluate((element) => getComputedStyle(element).color)).toBe("rgb(1, 2, 3)");
  await flows.run.getByText("Error: broken 1 true").waitFor();
  await site.screenshot("flows-preview");

  const refusal = page.waitForEvent("console", (message) => /Framing .* violates/.test(message.text()));
  await preview.getByRole("link", { name: "Leave" }).click({ noWaitAfter: true });
  await refusal;
  expect(server.requests.filter(({ path }) => !/^\/(v1|api)\//.test(path))).toEqual([]);
});

test("a module from examples runs at once, and each iteration shows its tests and its difference", async ({ site }) => {
  const { flows, server } = await flowsWith(site, FILES);
  await flows.press("New module");
  await flows.dialog.getByLabel("Name").fill("Triple");
  await flows.dialog.getByLabel("A function, from examples").check();
  await flows.dialog.getByLabel("What it does").fill("It multiplies by three.");
  await flows.dialog.getByLabel("Examples, one on each line").fill("triple(0) -> 0\ntriple(2)");
  expect(await flows.dialog.getByRole("alert").textContent()).toMatch(/xample 2 can't be read/);
  await flows.dialog.getByLabel("Examples, one on each line").fill("triple(0) -> 0\ntriple(2) -> 6\n");
  await eventually(() => flows.dialog.getByRole("status").locator("code").count()).toBe(3);
  expect(await site.violationsInEveryLook("flows-from-examples")).toEqual([]);
  await flows.press("Create");
  await flows.editor.getByText("Triple").first().waitFor();

  const giving = (result) => `export const triple = (n) => ${result};`;
  server.replies.push(...["n", "1", "1", "1", "3 * n"].map(giving));
  await flows.press("Run");
  await flows.runsAre("Accepted");
  expect(await flows.run.locator(".rank").allTextContents()).toEqual([
    "1 of 2 tests passed. This is the best so far.",
    "2 of 2 tests passed. This is the best so far.",
  ]);
  await flows.run.getByText("Difference from iteration 1").click();
  expect(await flows.run.locator(".removed, .added").allTextContents()).toEqual([
    `-${giving("n")}`,
    `+${giving("3 * n")}`,
  ]);
  expect(await site.violationsInEveryLook("flows-standing")).toEqual([]);
});

test("each try of a function shows the examples that it passes, and why it fails the others", async ({ site }) => {
  const define = 'define(candidate, spec, "double(n)", examples = ["double(0) -> 0", "double(1) -> 2"], tries = 2)';
  const flow = DOUBLE_FLOW.replace(/revise\(.*\)/, define);
  const { flows, server } = await flowsWith(site, { ...FILES, "Double.lcflow": flow });
  server.replies.push(`const double = (n) => n && '${MARKUP}';`, RIGHT);
  await flows.press("Run");
  await flows.runsAre("Accepted");
  await flows.run.getByText("With this try, double passes 2 of 2 examples.").waitFor();
  await flows.run.getByText("With this try, double passes 1 of 2 examples.").click();
  await flows.run.getByText(/for double\(1\), expected 2, but got .*<img/).waitFor();
  expect(await site.violationsInEveryLook("flows-define")).toEqual([]);
});
