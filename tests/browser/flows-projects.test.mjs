// Projects, modules and editing on the Flows page.
import { buffer as readBytes } from "node:stream/consumers";
import { unzipSync } from "fflate";
import { expect } from "vitest";
import { DOUBLE } from "../ai/double-module.mjs";
import { eventually, FlowsPage } from "./flows-page.mjs";
import { test } from "./site.mjs";

const FLOW = DOUBLE["Double.lcflow"];
const TORN_RECORD = {
  ...{ version: 1, id: "torn", project: "", module: "Double", startedAt: 0, outcome: "Unresolved" },
  ...{ sources: { spec: "", flow: "", tests: {} }, baseline: {}, files: {}, events: [{ type: "evaluated" }] },
};

test("a first visit has the examples, and a module can be made, edited, hidden and restored", async ({ site }) => {
  const { page } = site;
  const flows = new FlowsPage(site);
  await site.open("flows");
  await eventually(() => flows.moduleNames()).toEqual(expect.arrayContaining(["Calculator", "Clamp", "Duration"]));
  await flows.editor.locator(".tok-keyword", { hasText: "implement" }).waitFor();
  expect(await page.getByRole("link", { name: /Models page/ }).getAttribute("href")).toBe("#/models");
  await site.screenshot("flows-first");
  await flows.press("Run");
  await flows.run.getByText(/^The flow could not go on\. Line \d+: no model is installed/).waitFor();

  await flows.press("New module");
  await flows.dialog.getByLabel("Name").fill("Clamp");
  expect(await flows.dialog.getByRole("alert").textContent()).toContain("Synthesis/Clamp/Clamp.lcspec exists already");
  await flows.dialog.getByLabel("Name").fill("Sums");
  await flows.dialog.getByLabel("Folder").fill("apps/new");
  await flows.dialog.getByLabel("Calculator example").check();
  await eventually(() => flows.dialog.getByRole("status").locator("code").allTextContents()).toEqual([
    "apps/new/Sums/Sums.lcspec",
    "apps/new/Sums/Sums.lcflow",
  ]);
  await site.screenshot("flows-new-module");
  expect(await site.violations()).toEqual([]);
  await flows.press("Create");
  await flows.editor.getByText('"calculator-v1"').waitFor();

  await flows.paste(FLOW.replaceAll("Double", "Sums").replace("js-v1", "calculator-v1").replace("5m", "5min"));
  const diagnostics = flows.sources.getByRole("list", { name: "Diagnostics" });
  await diagnostics.getByText("LEX_UNIT").waitFor();
  await flows.editor.locator(".cm-lintRange-error").first().waitFor();
  await flows.modules.getByText("Has errors").waitFor();
  await flows.press("Run");
  await page.getByRole("alert").getByText("apps/new/Sums/Sums has errors").waitFor();
  expect(await site.violationsInEveryLook("flows-errors")).toEqual([]);
  await flows.tab("Contract", flows.sources);
  await diagnostics.getByRole("button", { name: "Sums.lcflow:2:" }).first().click();
  await page.getByRole("textbox", { name: "Flow" }).and(page.locator(":focus")).waitFor();

  await flows.press("Hide module");
  await eventually(() => flows.moduleNames()).not.toContain("Sums");
  await page.reload();
  await page.getByText("Hidden modules (1)").click();
  await flows.press("Restore apps/new/Sums/Sums");
  await flows.editor.getByText("5min").waitFor();
});

test("a zip carries a project out and in again, and a bad one leaves nothing", async ({ site }) => {
  const { page } = site;
  const flows = new FlowsPage(site);
  const files = { ...DOUBLE, "Double.test.js": "\uFEFF// é\r\n", "notes/read me.txt": "no last newline" };
  await flows.openWith("Été 1", files);
  await flows.tab("Tests", flows.sources);
  await flows.editor.press("ControlOrMeta+End");
  await page.keyboard.insertText("// more\n");
  await flows.saved();

  const download = page.waitForEvent("download");
  await flows.press("Export zip");
  const zip = await readBytes(await (await download).createReadStream());
  const unzipped = Object.entries(unzipSync(zip)).map(([path, bytes]) => [path, Buffer.from(bytes).toString()]);
  expect(Object.fromEntries(unzipped)).toEqual({ ...files, "Double.test.js": "\uFEFF// é\r\n// more\r\n" });

  await flows.importZip("Été (1).zip", zip);
  await flows.showing("Été 1 2");
  await eventually(() => flows.moduleNames()).toEqual(["Double"]);
  await flows.importZip("broken.zip", Buffer.from("this is a long way from being a zip"));
  expect(await page.getByRole("alert").textContent()).toContain("this zip can't be imported");

  page.once("dialog", (dialog) => dialog.accept());
  await flows.press("Delete project");
  await flows.showing("Examples");
  await flows.press("New project");
  await flows.dialog.getByLabel("Name").fill("Examples");
  await flows.press("Create");
  expect(await flows.dialog.getByRole("alert").textContent()).toContain("already");
  await flows.dialog.getByLabel("Name").fill("Blank");
  await flows.press("Create");
  await page.getByText("There is no module to show").waitFor();
  expect(await flows.projects.getByRole("option").allTextContents()).toEqual(["Blank", "Examples", "Été 1"]);
});

// No test can work the browser's picker or its permission prompt, so the folder is one from browser storage.
test("an opened folder is edited in place, keeps outside edits, and is reopened on a later visit", async ({ site }) => {
  const { page } = site;
  const flows = new FlowsPage(site);
  await page.addInitScript(() => {
    let permission = "prompt";
    FileSystemHandle.prototype.queryPermission = async () => permission;
    FileSystemHandle.prototype.requestPermission = async () => (permission = "granted");
    window.showDirectoryPicker = async () => {
      permission = "granted";
      return (await navigator.storage.getDirectory()).getDirectoryHandle("disk");
    };
  });
  await site.open("flows");
  for (const [path, text] of Object.entries(DOUBLE)) await flows.file(`disk/${path}`, text);
  await flows.press("Open folder");
  await flows.showing("disk (folder)");
  await flows.editor.getByText("Double").first().waitFor();

  await flows.file("disk/Double.lcflow", `// first\n${FLOW}`);
  await flows.file("disk/lib/Half.lcspec", "");
  await flows.file("disk/.myxo/runs/odd.json", "{");
  await flows.file("disk/.myxo/runs/torn.json", JSON.stringify(TORN_RECORD));
  await flows.press("Refresh");
  await flows.editor.getByText("// first").waitFor();
  await eventually(() => flows.moduleNames()).toEqual(["Double", "Half"]);
  await page.getByText(".myxo/runs/odd.json was skipped").waitFor();
  await flows.run.getByText("run torn is damaged").waitFor();

  for (const [choice, kept] of [
    ["Load the other", "// theirs, Load the other"],
    ["Keep my version", "// mine"],
  ]) {
    await flows.file("disk/Double.lcflow", `// theirs, ${choice}`);
    await flows.paste("// mine");
    await flows.sources.getByText("was changed elsewhere").waitFor();
    expect(await flows.file("disk/Double.lcflow")).toBe(`// theirs, ${choice}`);
    await flows.press(choice);
    await flows.saved();
    expect([await flows.file("disk/Double.lcflow"), await flows.editor.textContent()]).toEqual([kept, kept]);
  }

  await page.reload();
  await flows.press("Reopen folder");
  await flows.editor.getByText("// mine").waitFor();
  await flows.press("Close folder");
  await flows.showing("Examples");
  expect(await flows.file("disk/Double.lcflow")).toBe("// mine");
});
