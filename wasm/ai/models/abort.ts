// Lets a caller stop waiting for work that can't stop at once.

/** Settles as `work` does, or with the signal's reason if that comes first. */
export async function unlessAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  const settled = new AbortController();
  const aborted = new Promise<void>((resolve) => {
    if (signal?.aborted) resolve();
    signal?.addEventListener("abort", () => resolve(), { signal: settled.signal });
  });
  await Promise.race([Promise.allSettled([work]), aborted]);
  settled.abort();
  signal?.throwIfAborted();
  return work;
}
