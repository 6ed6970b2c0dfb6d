// What the REPL's session does that typing into it can't show.
import { setImmediate } from "node:timers/promises";

import { execute } from "myxo-wasm";
import { expect, onTestFinished, test, vi } from "vitest";

import { Session } from "../../dist/wasm/run/session.js";

test("an approval that comes long after its entry does not time the next one out", async () => {
  let approve;
  const session = await Session.open({
    timeoutMs: 60_000,
    natives: { pay: { call: () => "paid", confirm: true } },
    approve: () => new Promise((resolve) => (approve = resolve)),
  });
  await session.enter(
    'needs pay\nseed paying = spawn agent() { report pay() }()\nawait(spawn agent() { }())\nfail "early"',
    "first",
  );

  const anHourOn = performance.now() + 3_600_000;
  const clock = vi.spyOn(performance, "now").mockReturnValue(anHourOn);
  onTestFinished(() => clock.mockRestore());
  approve(true);
  await setImmediate();
  expect(await session.enter("await(paying)", "second")).toMatchObject({ error: null, value: '"paid"' });
  session.close();
});

test("closing twice does not give two later runs one handle", async () => {
  const session = await Session.open({});
  session.close();
  session.close();
  const runs = ["a", "b"].map((name) =>
    execute(`needs wait wait() report "${name}"`, { natives: { wait: () => setImmediate() } }),
  );
  expect((await Promise.all(runs)).map(({ value }) => value)).toEqual(["a", "b"]);
});
