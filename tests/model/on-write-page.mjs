// Gives tasks to the Write page, offline.
import { writePageOn } from "../browser/write-page.mjs";
import { onOfflineSite } from "./offline-site.mjs";

/** A quick typist: 100 words a minute. */
const KEY_MS = 120;

/** The clock runs from the click to the first character of the reply. */
async function give(page, task) {
  const parts = writePageOn(page);
  await parts.task.clear();
  await parts.task.pressSequentially(task, { delay: KEY_MS });
  await parts.button("Write the script").hover();
  const started = performance.now();
  const firstReply = page
    .getByText("The model is writing")
    .waitFor()
    .then(() => performance.now() - started);
  const [waitMs, attempts] = await Promise.all([firstReply, parts.ask()]);
  const script = await parts.script();
  if (script !== "") await page.getByText("Loading the engine").waitFor({ state: "hidden" });
  if (
    !(await parts
      .button("Approve and run")
      .isEnabled({ timeout: 1000 })
      .catch(() => false))
  )
    return { waitMs, attempts, script, ledger: [] };
  await parts.approve();
  return { waitMs, attempts, script, ledger: await parts.ledger() };
}

/** Calls `use` with a function that gives the page a task, and resolves to what came of it. */
export const onWritePage = ({ language = "myxo", ...settings }, use) =>
  onOfflineSite({ ...settings, route: "write" }, async (page) => {
    await page.getByRole("combobox", { name: "Language" }).selectOption(language);
    return use((task) => give(page, task));
  });
