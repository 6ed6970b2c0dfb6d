// When to ask a busy server again.

const MOST_RETRIES = 6;
const FIRST_WAIT_MS = 500;
/** Of all the waits for one request. */
export const MOST_WAIT_MS = 120_000;

/** Too many requests, a model that is still loading, or a gateway that lost its server for a moment. */
const PASSING = [408, 429, 502, 503, 504, 529];

/** `Retry-After` is seconds or a date. OpenAI and Azure also give milliseconds. */
function askedWaitOf(headers: Headers): number | undefined {
  const after = headers.get("retry-after") ?? "";
  const waits = [
    parseFloat(headers.get("retry-after-ms") ?? ""),
    parseFloat(after) * 1000,
    Date.parse(after) - Date.now(),
  ];
  return waits.find(Number.isFinite);
}

/** In milliseconds, or undefined if asking again is no use. */
export function waitBeforeRetry({ status, headers }: Response, body: string, retries: number): number | undefined {
  // OpenAI also answers 429 to an account with no credit. A 500 is often the same every time, so it gets one retry.
  const mayPass = PASSING.includes(status) ? !body.includes("insufficient_quota") : status === 500 && retries === 0;
  if (!mayPass || retries >= MOST_RETRIES) return undefined;
  return askedWaitOf(headers) ?? FIRST_WAIT_MS * 2 ** retries;
}

export function sleep(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      signal.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, signal.aborted ? 0 : ms);
    signal.addEventListener("abort", wake);
  });
}
