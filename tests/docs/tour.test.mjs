// Each lesson's script and its solution print what the lesson says, on the host that the tour gives them.
import { fileURLToPath } from "node:url";
import { execute } from "myxo-wasm";
import { expect, test } from "vitest";
import { articleOf } from "../../web/plugins/markdown.ts";
import { optionsOf } from "../../web/running/host.ts";
import { lessonOf } from "../../web/tour/lesson.ts";
import { loaderOf } from "../../worker/playground/modules.ts";
import { filesIn, ROOT } from "./pages.mjs";

async function expectToPrint({ script, printed }, { host, modules, tests }, approve) {
  const result = await execute(script.source, { ...optionsOf(host), moduleLoader: loaderOf(modules), tests, approve });
  const ending = result.error ? `error[${result.error.code}]: ${result.error.message}` : "";
  expect((result.output + ending).trimEnd()).toBe(printed.source);
  return result;
}

test.for(filesIn("web/tour/lessons/", /\.md$/))("%s", async (file) => {
  const { example, task, setting } = lessonOf(file, await articleOf(fileURLToPath(new URL(file, ROOT))));
  expect(example.printed.source, "the task is solved before it is begun").not.toBe(task.printed.source);

  const before = await expectToPrint(example, setting, () => true);
  const after = await expectToPrint(task, setting, ({ seq }) => seq === 1);
  expect(after.ok).toBe(true);
  if (setting.tests) expect([before.tests.failed, after.tests.failed]).toEqual([1, 0]);
});
