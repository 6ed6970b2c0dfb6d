// Gives each test the playground, with the moves that a user makes there.
import { expect } from "vitest";
import { test as siteTest } from "./site.mjs";

export class PlaygroundPage {
  constructor(site) {
    const { page, url } = site;
    this.site = site;
    this.page = page;
    this.url = url;
    this.editor = page.getByRole("textbox", { name: "Script" });
    this.menu = page.getByRole("combobox", { name: "Open" });
    this.runButton = page.getByRole("button", { name: "Run", exact: true });
    this.stopButton = page.getByRole("button", { name: "Stop" });
    this.outcome = page.getByRole("region", { name: "Outcome" });
    this.output = page.getByRole("textbox", { name: "Output" });
    this.ledger = page.getByRole("region", { name: "Ledger" });
    this.timeline = page.getByRole("region", { name: "Timeline" });
    this.notices = page.locator(".notices");
    this.errorMarks = this.editor.locator(".cm-lintRange-error");
  }

  click(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  /** Selects a tab beside the editor, and gives the region that has the `title`. */
  async view(tab, title = tab) {
    await this.page.getByRole("tab", { name: tab }).click();
    return this.page.getByRole("region", { name: title });
  }

  async addFile(name, source) {
    await this.click("Add file");
    await this.page.getByLabel("File name").fill(name);
    await this.click("Add");
    await this.paste(source);
  }

  fileNames() {
    return this.page.getByRole("group", { name: "Files" }).getByRole("button").allTextContents();
  }

  /** The host settings of one capability, or "Limits". */
  async settings(name) {
    if ((await this.page.locator(".host[open]").count()) === 0) await this.page.locator(".host summary").click();
    return this.page.getByRole("group", { name, exact: true });
  }

  async valuesOf(name) {
    return (await this.settings(name)).getByRole("textbox").evaluateAll((fields) => fields.map(({ value }) => value));
  }

  async load(path = "#/playground") {
    // Going to the address that the page already has would not load it again.
    await this.page.goto("about:blank");
    await this.page.goto(this.url + path, { waitUntil: "commit" });
    await this.editor.waitFor();
  }

  /** Loads a page that waits for its service worker however long a busy machine takes. */
  async loadIsolated(path) {
    await this.site.waitForIsolation();
    await this.load(path);
  }

  /** Replaces the script in one go, as pasting does. */
  async paste(source) {
    await this.editor.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(source);
  }

  /** Runs `source`, or else what the editor holds, and gives the headline that it ends with. */
  async run(source) {
    if (source !== undefined) await this.paste(source);
    await this.runButton.click();
    return this.ending();
  }

  async stop() {
    await this.stopButton.click();
    return this.ending();
  }

  async ending() {
    const headline = this.outcome.getByRole("heading").filter({ hasNotText: /Ready|Running|Waiting/ });
    return headline.textContent();
  }

  /** Marks come a moment after what causes them. */
  expectMarks(texts) {
    return expect.poll(() => this.errorMarks.allTextContents(), { timeout: 60_000 }).toEqual(texts);
  }

  headline() {
    return this.outcome.getByRole("heading").textContent();
  }

  sourceLines() {
    return this.editor.locator(".cm-line").allTextContents();
  }

  /** Only the lines that are drawn: those in sight and a margin around them. */
  outputLines() {
    return this.output.locator(".cm-line").allTextContents();
  }

  /** Each row as its outcome and its call, such as `done pay(40, "Hosting")`. */
  ledgerRows() {
    return this.ledger
      .locator("tr:has(.badge)")
      .evaluateAll((rows) =>
        rows.map((row) => `${row.querySelector(".badge").textContent} ${row.querySelector("code").textContent}`),
      );
  }

  /** Opens the timeline's table. A task that did not finish is followed by why. */
  async taskNames() {
    await this.timeline.getByText("Show as a table").click();
    return this.timeline.getByRole("rowheader").allTextContents();
  }
}

export const test = siteTest.extend({
  /** Nothing is loaded yet. */
  async firstVisit({ newVisitor }, use) {
    await use(new PlaygroundPage(newVisitor));
  },

  async playground({ site }, use) {
    const playground = new PlaygroundPage(site);
    await playground.load();
    await use(playground);
  },
});
