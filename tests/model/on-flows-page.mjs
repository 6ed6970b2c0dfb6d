// Runs one of the site's examples on the Flows page, offline. An Accepted run is previewed and applied.
import { onOfflineSite } from "./offline-site.mjs";

const AN_HOUR = 60 * 60_000;

export const onFlowsPage = ({ example, ...settings }) =>
  onOfflineSite({ ...settings, route: "flows" }, async (page) => {
    page.setDefaultTimeout(60_000);
    const run = page.getByRole("region", { name: "Run", exact: true });
    await page.getByRole("list", { name: "Modules" }).getByText(example, { exact: true }).click();
    await page.getByRole("region", { name: "Sources" }).getByText(`${example}.lc`).first().waitFor();
    const started = performance.now();
    await page.getByRole("button", { name: "Run", exact: true }).click();
    const ended = page.getByRole("region", { name: "History" }).locator(".badge", { hasNotText: /Queued|Running/ });
    const outcome = await ended.textContent({ timeout: AN_HOUR });
    const result = {
      outcome,
      ms: performance.now() - started,
      standings: await run.locator(".rank").allTextContents(),
    };
    if (outcome !== "Accepted") return result;

    await run.getByRole("tab", { name: "Preview" }).click();
    const preview = await run.locator(".preview").getByRole("textbox").or(run.locator("iframe")).innerText();
    await page.getByRole("button", { name: "Apply", exact: true }).click();
    return { ...result, preview, applied: await run.getByText(/^Applied: /).textContent() };
  });
