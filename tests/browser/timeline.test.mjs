// The timeline of a run's tasks, and the workers behind it.
import { expect } from "vitest";
import { test } from "./playground-page.mjs";

const ENDLESS_TASKS = `agent spin() { reinforce live { } }
emit "going"
gather [dispatch spin(), dispatch spin()]`;

/** Fixes the size of the pool, whatever machine runs the tests. */
async function giveTwoCores({ page }) {
  await page.context().route("**/script-runner*.js", async (route) => {
    const response = await route.fetch();
    const cores = 'Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 });';
    await route.fulfill({ response, body: cores + (await response.text()) });
  });
}

test("tasks that run at once lie side by side, and Stop cuts them short", async ({ playground }) => {
  const { timeline } = playground;
  await giveTwoCores(playground);
  await playground.load();
  // A task that is still waiting for its worker to start gets no bar, so run until both have one.
  await expect
    .poll(
      async () => {
        await playground.paste(ENDLESS_TASKS);
        await playground.runButton.click();
        await playground.output.waitFor();
        await playground.stop();
        return timeline.locator(".bar").count();
      },
      { timeout: 60_000 },
    )
    .toBe(2);

  expect(await timeline.textContent()).toContain("2 tasks, up to 2 at once");
  expect(await timeline.getByRole("img").getAttribute("aria-label")).toMatch(/^Worker 1: 1 task .* Worker 2: 1 task /);
  const [upper, lower] = await Promise.all((await timeline.locator(".bar").all()).map((bar) => bar.boundingBox()));
  expect(lower.y).toBeGreaterThanOrEqual(upper.y + upper.height);
  expect(Math.max(upper.x, lower.x)).toBeLessThan(Math.min(upper.x + upper.width, lower.x + lower.width));
  expect(await playground.taskNames()).toEqual(["spin (cancelled)", "spin (cancelled)"]);
});

test("Stop ends tasks on an isolated page too, and the next run has its workers", async ({ firstVisit }) => {
  await firstVisit.loadIsolated();
  const warmUp = "agent one() { report 1 }\nemit gather [dispatch one(), dispatch one()]";
  await firstVisit.run(warmUp);
  await firstVisit.paste(ENDLESS_TASKS);
  await firstVisit.runButton.click();
  await firstVisit.output.getByText("going").waitFor();
  expect(await firstVisit.stop()).toBe("Stopped");
  expect(await firstVisit.taskNames()).toContain("spin (cancelled)");

  expect(await firstVisit.run(warmUp)).toBe("Finished");
  expect(await firstVisit.taskNames()).toEqual(["one", "one"]);
  expect(await firstVisit.timeline.textContent()).not.toContain("No worker");
});

test("very many tasks are counted, and only the first are drawn", async ({ playground }) => {
  const name = "long".repeat(25);
  await playground.run(
    `agent ${name}(n) { report n }\ngather map(range(1500), agent(n) { report dispatch ${name}(n) })`,
  );

  expect(await playground.timeline.textContent()).toMatch(/1,500 tasks.*Only the first 200 tasks are shown/);
  expect(await playground.timeline.locator(".bar").count()).toBe(200);
  expect(new Set(await playground.taskNames())).toEqual(new Set([`${name.slice(0, 60)}…`]));
});

test("a task's row leads to its agent, and a run without tasks has no timeline", async ({ playground }) => {
  await playground.run("emit 1\nagent one() { report 1 }\ngather [dispatch one()]");
  await playground.taskNames();
  await playground.timeline.getByRole("button", { name: "line 2" }).click();
  await playground.page.keyboard.type("# ");
  expect((await playground.sourceLines())[1]).toBe("# agent one() { report 1 }");

  expect(await playground.run("emit 1")).toBe("Finished");
  expect(await playground.timeline.count()).toBe(0);
});
