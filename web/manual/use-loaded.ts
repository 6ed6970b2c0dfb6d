// What a download gives, as component state. A failure is thrown, for the shell to show.
import { useEffect, useState } from "preact/hooks";

type Loader<T> = () => Promise<T>;

/** Nothing until `load` has settled, or while there is no `load`. Keep its identity between renders. */
export function useLoaded<T>(load: Loader<T> | undefined): T | undefined {
  const [settled, setSettled] = useState<{ load: Loader<T>; get: () => T }>();

  useEffect(() => {
    let wanted = true;
    const settle = (get: () => T) => wanted && load && setSettled({ load, get });
    load?.().then(
      (value) => settle(() => value),
      (error: unknown) =>
        settle(() => {
          throw error;
        }),
    );
    return () => (wanted = false);
  }, [load]);

  return settled?.load === load ? settled?.get() : undefined;
}
