// Share links: what one carries, and that nothing in one is trusted.
import { randomBytes } from "node:crypto";
import { deflateRawSync } from "node:zlib";
import { expect, vi } from "vitest";
import { PlaygroundPage, test } from "./playground-page.mjs";
import { expectSampleProject, sample } from "./samples/sample.mjs";
import { Site } from "./site.mjs";

const LINK_BYTES = 256 * 2 ** 10;
const MAIN = { name: "main.myx", source: "emit 1" };
const HOST = JSON.parse(sample("draft-version-1.json")).project.host;

const packed = (content) => `#/playground/v1/${deflateRawSync(content).toString("base64url")}`;
const linkTo = (project) => packed(JSON.stringify(project));

function linkOfSize(bytes) {
  const frame = JSON.stringify({ files: [{ ...MAIN, source: "" }] });
  return linkTo({ files: [{ ...MAIN, source: "#".repeat(bytes - frame.length) }] });
}

/** As from the address bar of a page that is already open. */
const follow = ({ page }, link) => page.evaluate((hash) => (globalThis.location.hash = hash), link);

test("a link carries the files and the host to another browser, where they wait for Run", async ({
  playground,
  browser,
  siteUrl,
}) => {
  const markup = "</script><img src=x onerror=alert(1)><b>é 🍄</b> & %41 #?";
  const script = ["needs pay", 'weave "words.myx"', `emit greeting, "${markup}"`, 'pay(6, "Bo")'];
  await playground.paste(script.join("\n"));
  await playground.addFile("words", 'seed greeting = "hello"\nexpose greeting');
  await (await playground.settings("pay")).getByLabel("Max a call").fill("5");
  await playground.click("Share");
  await playground.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await playground.click("Copy link");
  const copied = () => playground.page.evaluate(() => navigator.clipboard.readText());
  const link = await vi.waitUntil(copied, { timeout: 60_000 });
  expect(link.replace(siteUrl, "")).toMatch(/^#\/playground\/v1\/[\w-]+$/);

  const friend = new PlaygroundPage(await Site.start(browser, siteUrl));
  await friend.site.forbidServiceWorkers();
  await friend.page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    globalThis.runs = 0;
    Worker.prototype.postMessage = function (message, ...rest) {
      if (message.type === "run") globalThis.runs++;
      post.call(this, message, ...rest);
    };
  });
  const runs = () => friend.page.evaluate(() => globalThis.runs);
  await friend.load(link.replace(siteUrl, ""));
  expect(await friend.sourceLines()).toEqual(script);
  expect(await friend.notices.textContent()).toContain("Nothing runs until you press Run");
  await (await friend.view("Plan")).getByRole("table").waitFor();
  await (await friend.view("Bytecode")).getByText("<b>é 🍄</b>").waitFor();
  expect([await friend.headline(), await runs()]).toEqual(["Ready to run", 0]);
  expect(await friend.page.locator('img[src="x"], main b').count()).toBe(0);

  expect([await friend.run(), await runs()]).toEqual(["Refused by the fence", 1]);
  expect(await friend.outputLines()).toEqual([`hello ${markup}`]);
  expect(await friend.ledgerRows()).toEqual(['refused pay(6, "Bo")']);
  expect(await friend.page.locator('img[src="x"], main b').count()).toBe(0);
  await friend.site.close();
});

test("a link of version 1 opens, stops the run before it, and can't raise a limit", async ({ playground }) => {
  await playground.paste('emit "going"\nreinforce live { }');
  await playground.runButton.click();
  await playground.output.waitFor();

  await follow(
    playground,
    linkTo({ files: [MAIN], host: { ...HOST, limits: { ...HOST.limits, maxMemory: 2 ** 30 } } }),
  );
  await playground.notices.getByText("asked for higher limits").waitFor();
  expect(await playground.headline()).toBe("Ready to run");
  expect(await playground.valuesOf("Limits")).toEqual(["45", "64", "64", "5000", "100"]);

  await follow(playground, sample("link-version-1.txt"));
  await playground.editor.getByText("prix été").waitFor();
  await playground.page.locator('.toolbar .primary[aria-disabled="false"]').waitFor();
  await expectSampleProject(playground);
});

test.for([
  ["link", (playground) => follow(playground, sample("link-myxo-1.5.txt"))],
  [
    "draft",
    async (playground) => {
      await playground.page.evaluate(
        (text) => localStorage.setItem("myxo.playground.draft.old", text),
        sample("draft-myxo-1.5.json"),
      );
      await playground.load();
    },
  ],
])("a %s in Myxo 1.5 is upgraded as it opens, with its notes", async ([, open], { playground }) => {
  await open(playground);
  await playground.notices.getByText("has been upgraded").waitFor();
  expect(await playground.notices.textContent()).toMatch(/main\.myx, line 5: .*needs/);
  await playground.run();
  expect(await playground.outputLines()).toEqual(["{tea: 7}"]);
});

test("a bad link says what is wrong with it, and leaves the visitor's work open", async ({ playground }) => {
  const withFiles = (...files) => linkTo({ files: [MAIN, ...files] });
  const withHost = (host) => linkTo({ files: [MAIN], host: { ...HOST, ...host } });
  const badLinks = [
    ["#/playground/nonsense", "neither a share link nor"],
    ["#/playground/v2/AAAA", "Another version"],
    ["#/playground/v1/", "cut short or damaged"],
    ["#/playground/v1/<img src=x>", "cut short or damaged"],
    [sample("link-version-1.txt").slice(0, -12), "cut short or damaged"],
    [packed("{ not JSON"), "cut short or damaged"],
    [packed(Buffer.from([0x22, 0xff, 0x22])), "cut short or damaged"],
    [linkOfSize(LINK_BYTES + 1), "more than the 256 KiB"],
    [packed(Buffer.alloc(32 * 2 ** 20)), "more than the 256 KiB"],
    [`#/playground/v1/${"A".repeat(3 * LINK_BYTES)}`, "more than the 256 KiB"],
    [packed(`${"[".repeat(50_000)}${"]".repeat(50_000)}`), "Its files is not"],
    [linkTo({ files: [] }), "Its files.0 is not"],
    [linkTo({ files: [MAIN], run: true }), "Its run is not"],
    [linkTo({ files: [MAIN], "<b>bold</b>": 1 }), "Its <b>bold</b> is not"],
    [withFiles(MAIN), "Its files is not"],
    [withFiles({ name: "../up.myx", source: "" }), "Its files.1.name is not"],
    [withFiles(...Array.from({ length: 20 }, (_, i) => ({ name: `${i}.myx`, source: "" }))), "Its files is not"],
    [withHost({ grants: { fetch: { granted: true } } }), "Its host.grants.fetch is not"],
    [withHost({ grants: { pay: { granted: true, max: -1 } } }), "Its host.grants.pay.max is not"],
    [withHost({ limits: { ...HOST.limits, timeoutMs: 1e12 } }), "Its host.limits.timeoutMs is not"],
  ];
  await playground.paste('emit "mine"');

  for (const [link, reason] of badLinks) {
    await follow(playground, link);
    expect(await playground.notices.getByRole("alert").textContent(), link.slice(0, 60)).toContain(reason);
    expect(await playground.sourceLines()).toEqual(['emit "mine"']);
    await playground.notices.getByText("Dismiss").dispatchEvent("click");
  }
  await follow(playground, linkOfSize(LINK_BYTES));
  await playground.notices.getByText("came from a link").waitFor();
});

test("a project that is too large for a link is not given one", async ({ playground }) => {
  await playground.paste(`# ${randomBytes(LINK_BYTES / 2).toString("hex")}`);
  await playground.click("Share");

  expect(await playground.notices.textContent()).toMatch(/too large to share: it takes 257 KiB, and a link holds 256/);
  expect(await playground.page.getByRole("dialog").count()).toBe(0);
});
