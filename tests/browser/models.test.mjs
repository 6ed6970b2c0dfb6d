// The Models page, with the real wllama on a tiny model that knows one line, and with a server on loopback.
import { expect } from "vitest";
import { DOUBLE } from "../ai/double-module.mjs";
import { tinyGguf } from "../ai/tiny-gguf.mjs";
import { eventually, FlowsPage } from "./flows-page.mjs";
import { modelServer } from "./model-server.mjs";
import { sample } from "./samples/sample.mjs";
import { test } from "./site.mjs";

const GGUF = tinyGguf({ recites: "var n=42" });

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function importFile(page, name, buffer) {
  const chooser = page.waitForEvent("filechooser");
  await press(page, "Import a GGUF");
  await (await chooser).setFiles({ name, mimeType: "application/octet-stream", buffer });
}

test("an imported model outlasts a reload, takes a flow to Accepted, and is deleted", async ({ site }) => {
  const { page } = site;
  const installed = page.getByRole("region", { name: "In this browser" });
  await site.open("models");
  await importFile(page, "page.gguf", Buffer.from("<html>Not found</html>"));
  expect(await installed.getByRole("alert").textContent()).toContain('"page" is not a GGUF file');
  await press(page, "Dismiss");
  await importFile(page, "tiny é.gguf", GGUF);
  await installed.getByRole("button", { name: "Delete tiny é" }).waitFor();
  await page.getByRole("link", { name: "Run a flow" }).waitFor();
  await site.screenshot("models-installed");
  await page.reload();

  const flows = new FlowsPage(site);
  await flows.openWith("Work", { ...DOUBLE, "Double.test.js": 'test("answers", () => assert.equal(n, 42));' });
  await flows.press("Run");
  await flows.runsAre("Accepted");
  await flows.run.getByText("Loaded tiny é").waitFor();
  expect(await flows.run.locator("summary").textContent()).toMatch(/double\.js \d+ tokens in/);
  expect(await flows.run.locator("details pre").textContent()).toMatch(/^```\w+\nvar n=42\n```$/);

  await site.open("models");
  await installed.getByText(/^[\d.]+ [kM]B of .* used$/).waitFor();
  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Delete tiny é");
  await installed.getByText("No model is installed yet").waitFor();
});

test("a download shows progress, goes on behind another page, and can be cancelled or fail", async ({ site }) => {
  const { page } = site;
  const answers = [];
  const half = (response) => {
    response.writeHead(200, { "content-length": GGUF.length }).write(GGUF.subarray(0, 200_000));
    answers.push(response);
  };
  const server = await modelServer(site, { routes: { "/slow.gguf": half } });
  const installed = page.getByRole("region", { name: "In this browser" });
  async function download(name, origin = server.url) {
    await page.getByLabel("Address of a GGUF file").fill(`${origin}/${name}`);
    await press(page, "Download");
  }

  await site.open("models");
  await download("plain.gguf", server.url.replace("http:", "ftp:"));
  await installed.getByText("The address must begin with").waitFor();
  await press(page, "Dismiss");
  await download("absent.gguf");
  await installed.getByText("absent.gguf answered 404").waitFor();
  await download("slow.gguf");
  await installed.getByText(/^200 kB of 4\d\d/).waitFor();
  expect(await site.violationsInEveryLook("models")).toEqual([]);
  await press(page, "Cancel");
  await eventually(() => answers[0].closed).toBe(true);

  await download("slow.gguf");
  await installed.getByText(/^200 kB of 4\d\d/).waitFor();
  await site.open("flows");
  await page.getByText("No model is installed.").waitFor();
  answers[1].end(GGUF.subarray(200_000));
  await page.getByText("No model is installed.").waitFor({ state: "detached" });
});

test("a server is kept once it answers, and its key outlasts the tab only if asked", async ({ site }) => {
  const { page } = site;
  const server = await modelServer(site, { key: "sesame" });
  const lasting = () => page.evaluate(() => JSON.stringify(localStorage));
  async function connect(url, key) {
    await page.getByLabel("Server address").fill(url);
    await page.getByLabel("API key").fill(key);
    await press(page, "Connect");
  }

  await site.open("models");
  await connect("localhost", "");
  await page.getByText("The address must begin with").waitFor();
  await connect(server.url, "wrong");
  await page.getByText("answered 401 (check the API key)").waitFor();
  expect(await lasting()).not.toContain(server.url);

  await connect(server.url, "sesame");
  await page.getByText("scripted-coder").waitFor();
  expect(await lasting()).not.toContain("sesame");
  await page.reload();
  await page.getByText("scripted-coder").waitFor();
  await page.getByLabel("Keep the key").check();
  await press(page, "Connect");
  await eventually(lasting).toContain("sesame");
  await site.screenshot("models-server");

  await server.stop();
  await site.open("flows");
  await page.getByText(`Can't reach ${server.url}`).waitFor();
  await site.open("models");
  await press(page, "Forget this server");
  expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain("sesame");
});

test("settings of version 1 are read, and a change to them is kept", async ({ site }) => {
  const { page } = site;
  const server = await modelServer(site, { key: "sesame" });
  const settings = JSON.parse(sample("model-settings-version-1.json").replace("http://localhost:8080", server.url));
  await page.addInitScript((settings) => {
    for (const [key, value] of Object.entries(settings)) localStorage[key] ??= JSON.stringify(value);
    Object.defineProperty(navigator, "gpu", { value: { requestAdapter: async () => ({}) } });
  }, settings);
  const [context, gpu] = [page.getByLabel("Context size", { exact: true }), page.getByLabel("Use the graphics card")];

  await site.open("models");
  await page.getByText("scripted-coder").waitFor();
  expect(await page.getByLabel("The server's context size").inputValue()).toBe("2000");
  expect([await context.inputValue(), await gpu.isChecked()]).toEqual(["4096", false]);

  await context.selectOption("2048");
  await gpu.check();
  await page.reload();
  await page.getByText("run on the graphics card").waitFor();
  expect(await context.inputValue()).toBe("2048");
});
