// The Flows page does only what was chosen, says only what is so, and loses nothing.
import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { DOUBLE } from "../ai/double-module.mjs";
import { eventually, FlowsPage } from "./flows-page.mjs";
import { connect, modelServer } from "./model-server.mjs";
import { Site, test } from "./site.mjs";

const RIGHT = "export const double = (n) => n + 5;";

async function flowsWith(site, options) {
  const server = await modelServer(site, options);
  await connect(site, server);
  const flows = new FlowsPage(site);
  await flows.openWith("Work", DOUBLE);
  const asked = () => server.requests.filter(({ path }) => path.endsWith("completions"));
  return { flows, server, asked };
}

test("the chosen model is kept, and no other stands in for it", async ({ site }) => {
  const { page } = site;
  const ids = ["scripted-coder", "second"];
  const { flows, server, asked } = await flowsWith(site, { ids });
  const menu = page.getByRole("combobox", { name: "Model" });
  await menu.selectOption("second");
  await page.reload();
  server.replies.push(RIGHT);
  await flows.press("Run");
  await flows.runsAre("Accepted");
  expect(JSON.parse(asked()[0].body).model).toBe("second");

  // As if it had been a GGUF, since deleted, whose id the server also has.
  await page.evaluate(() => {
    const key = "myxo.flows.model";
    localStorage.setItem(key, localStorage.getItem(key).replace('"isStored":false', '"isStored":true'));
  });
  await page.reload();
  await flows.press("Run");
  await flows.runsAre("Blocked", "Accepted");
  expect(await flows.run.textContent()).toContain("second, is not available");
  expect(await menu.locator(":checked").textContent()).toBe("second (not available)");
  expect(asked()).toHaveLength(1);
});

test("Apply judges by the tests as they are now, and a broken test file asks no model", async ({ site }) => {
  const { flows, server, asked } = await flowsWith(site);
  server.replies.push(RIGHT);
  await flows.press("Run");
  await flows.runsAre("Accepted");
  await flows.tab("Tests", flows.sources);
  await flows.paste(`${DOUBLE["Double.test.js"]}\ntest("one", () => assert(double(1) === 2));`);
  await flows.run.getByText("Apply evaluates it again").waitFor();
  await flows.press("Apply");
  await flows.run.getByRole("alert").getByText('Test "one"').waitFor();
  await expect(flows.file("myxo-projects/Work/out/double.js")).rejects.toThrow("NotFoundError");

  await flows.paste("\nconst = 1;");
  await flows.sources.getByRole("button", { name: "Double.test.js:2:7" }).waitFor();
  await flows.press("Run");
  await site.page.getByText("has errors, so it can't be run").waitFor();
  expect(asked()).toHaveLength(1);
});

test("a double click starts, cancels and hides once", async ({ site }) => {
  const { flows } = await flowsWith(site);
  const twice = (name) => site.page.getByRole("button", { name, exact: true }).dblclick({ delay: 150 });
  await twice("Run");
  await flows.run.getByText("Writing").waitFor();
  await twice("Cancel");
  await flows.runsAre("Cancelled");

  await flows.projects.selectOption({ label: "Examples" });
  await eventually(() => flows.moduleNames()).toHaveLength(4);
  await twice("Hide module");
  await site.page.getByText("Hidden modules (1)").waitFor();
  expect(await flows.moduleNames()).toHaveLength(3);
});

test("a second tab follows edits, runs, a new name and deletions, and a zip keeps the runs", async ({ site }) => {
  const { page } = site;
  const { flows, server } = await flowsWith(site);
  const other = new FlowsPage(new Site(await page.context().newPage(), site.url));
  other.site.allow(server.url);
  await other.page.goto(page.url());
  await other.editor.waitFor();

  await flows.paste(`// Seen twice\n${DOUBLE["Double.lcflow"]}`);
  await other.editor.getByText("Seen twice").waitFor();
  server.replies.push(RIGHT);
  await flows.press("Run");
  await other.runsAre("Accepted");

  await flows.press("Rename module");
  await page.getByLabel("New name").fill("Twice");
  await flows.press("Rename");
  await eventually(() => other.moduleNames()).toEqual(["Twice"]);
  await other.runsAre("Accepted");
  expect(await site.violationsInEveryLook("flows-renamed")).toEqual([]);

  const [download] = await Promise.all([page.waitForEvent("download"), flows.press("Export zip")]);
  await flows.press("Delete run");
  await flows.press("Delete", flows.dialog);
  await other.runsAre();
  await flows.press("Delete module");
  await flows.press("Delete", flows.dialog);
  await eventually(() => other.moduleNames()).toEqual([]);

  await flows.importZip("Copy.zip", readFileSync(await download.path()));
  await flows.runsAre("Accepted");
  await flows.press("Apply");
  await flows.run.getByText("Applied").waitFor();
  await other.projects.getByText("Copy").waitFor({ state: "attached" });
});
