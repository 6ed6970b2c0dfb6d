// `fetch` without Node's limit of 300 s of silence. Ollama sends nothing, not even headers, until it has read the prompt.

const LONGEST_SILENCE_MS = 3_600_000;

interface Dispatcher {
  dispatch(options: object, handler: unknown): boolean;
}

/** Passes each request to the process's own dispatcher, which may be a proxy's. Undici keeps it under this symbol. */
const dispatcher: Dispatcher = {
  dispatch(options, handler) {
    const key = Symbol.for(`undici.globalDispatcher.${parseInt(process.versions.undici ?? "") >= 8 ? 2 : 1}`);
    const patient = { ...options, headersTimeout: LONGEST_SILENCE_MS, bodyTimeout: LONGEST_SILENCE_MS };
    return (Reflect.get(globalThis, key) as Dispatcher).dispatch(patient, handler);
  },
};

export const patientFetch = (url: URL, init: RequestInit): Promise<Response> =>
  fetch(url, { ...init, dispatcher } as RequestInit);
