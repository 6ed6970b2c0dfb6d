// What the analysis worker says of a script, as component state.
import { useEffect, useRef, useState } from "preact/hooks";

/** Neither `result` nor `thrown` is there before the first answer. */
interface Analysis<Result> {
  result?: Result;
  thrown?: unknown;
  /** The answer is about earlier inputs, and the next is on its way. */
  isStale: boolean;
}

/** One question is out at a time, so a burst of typing queues nothing. */
export function useAnalysis<Result>(ask: () => Promise<Result>, inputs: unknown[]): Analysis<Result> {
  const [answer, setAnswer] = useState<{ about?: unknown[]; result?: Result; thrown?: unknown }>({});
  const isAsking = useRef(false);
  const isStale = !answer.about?.every((input, index) => input === inputs[index]);
  useEffect(() => {
    if (!isStale || isAsking.current) return;
    isAsking.current = true;
    void ask()
      .then(
        (result) => ({ result }),
        (thrown: unknown) => ({ thrown }),
      )
      .then((outcome) => {
        isAsking.current = false;
        setAnswer({ about: inputs, ...outcome });
      });
  });
  return { result: answer.result, thrown: answer.thrown, isStale };
}
