// What a synchronous call of the engine gives, once the engine has loaded.
import { init } from "myxo-wasm";
import { useEffect, useMemo, useState } from "preact/hooks";

/** Neither key is there while the engine loads. */
interface Compiled<Result> {
  result?: Result;
  thrown?: unknown;
}

/** `work` is done in the render that changes `inputs`, so its result is never stale. */
export function useCompiled<Result>(work: () => Result, inputs: unknown[]): Compiled<Result> {
  const [engine, setEngine] = useState<Compiled<true>>({});
  useEffect(() => {
    init().then(
      () => setEngine({ result: true }),
      (thrown: unknown) => setEngine({ thrown }),
    );
  }, []);
  return useMemo(() => {
    try {
      return engine.result ? { result: work() } : { thrown: engine.thrown };
    } catch (thrown) {
      return { thrown };
    }
  }, [engine, ...inputs]);
}
