// The moves that a user makes on the Flows page.
import { strToU8, zipSync } from "fflate";
import { expect } from "vitest";

const zipOf = (files) =>
  Buffer.from(zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)]))));

/** Waits for a value, however long a busy machine takes. */
export const eventually = (read) => expect.poll(read, { timeout: 60_000 });

export class FlowsPage {
  constructor(site) {
    const { page } = site;
    this.site = site;
    this.page = page;
    this.projects = page.getByRole("combobox", { name: "Project" });
    this.modules = page.getByRole("list", { name: "Modules" });
    this.sources = page.getByRole("region", { name: "Sources" });
    this.editor = this.sources.getByRole("textbox");
    this.run = page.getByRole("region", { name: "Run", exact: true });
    this.history = page.getByRole("region", { name: "History" });
    this.dialog = page.getByRole("dialog");
  }

  press(name, within = this.page) {
    return within.getByRole("button", { name, exact: true }).click();
  }

  tab(name, within = this.run) {
    return within.getByRole("tab", { name }).click();
  }

  async importZip(name, buffer) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.press("Import zip");
    await (await chooser).setFiles({ name, mimeType: "application/zip", buffer });
  }

  /** Opens the page on a new project of these files. */
  async openWith(name, files) {
    await this.site.open("flows");
    await this.importZip(`${name}.zip`, zipOf(files));
    await this.showing(name);
    await this.editor.waitFor();
  }

  async showing(project) {
    await eventually(() => this.projects.locator(":checked").allTextContents()).toEqual([project]);
  }

  moduleNames() {
    return this.modules.locator("strong").allTextContents();
  }

  /** Replaces the open file in one go, as pasting does. */
  async paste(text) {
    await this.editor.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  saved() {
    return this.sources.getByText("Saved", { exact: true }).waitFor();
  }

  /** Waits until the module's runs, newest first, are in these states. */
  async runsAre(...states) {
    await eventually(() => this.history.locator(".badge").allTextContents()).toEqual(states);
  }

  /** Reads a file in the origin's private file system, as another program would, or writes it if given a text. */
  file(path, text) {
    return this.page.evaluate(
      async ([path, text]) => {
        const segments = path.split("/");
        const name = segments.pop();
        const create = text !== undefined;
        let folder = await navigator.storage.getDirectory();
        for (const segment of segments) folder = await folder.getDirectoryHandle(segment, { create });
        const file = await folder.getFileHandle(name, { create });
        if (create) await new Blob([text]).stream().pipeTo(await file.createWritable());
        return new TextDecoder("utf-8", { ignoreBOM: true }).decode(await (await file.getFile()).arrayBuffer());
      },
      [path, text],
    );
  }
}
