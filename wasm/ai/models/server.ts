// Speaks HTTP to an OpenAI-style server, and turns each way of failing into a ModelError. Models are endpoint.ts's job.
import { EventSourceParserStream } from "eventsource-parser/stream";

import { patientFetch } from "#platform";
import { isRecord } from "../../base/validate.js";
import { excerpt } from "../../base/excerpt.js";
import { ModelError, reasonOf } from "./errors.js";
import { MOST_WAIT_MS, sleep, waitBeforeRetry } from "./retry.js";

export interface ServerOptions {
  /** Such as "http://localhost:8080". With no path, "/v1" is assumed. */
  url: string | URL;
  /** Sent as a bearer token. */
  apiKey?: string;
  headers?: Record<string, string>;
}

const MAX_EVENT_LENGTH = 1 << 20;
const ANSWER_MS = 10_000;

/** The server found fault with the request itself. */
export class InvalidRequest extends ModelError {
  readonly body: string;

  constructor(message: string, body: string) {
    super("refused", message);
    this.body = body;
  }
}

function parseObject(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Servers write `{ error: { message } }`, `{ error: "message" }`, or plain text. */
function complaintIn(body: string): string {
  const error = parseObject(body)?.error;
  const message = isRecord(error) ? error.message : error;
  return excerpt(typeof message === "string" ? message : body);
}

function baseOf(url: string | URL): URL {
  const base = URL.canParse(url) ? new URL(url) : undefined;
  if (base?.protocol !== "http:" && base?.protocol !== "https:") {
    throw new TypeError("`url` must be an http or https address, such as http://localhost:8080.");
  }
  if (base.username || base.password) {
    throw new TypeError("`url` can't hold a name or a password. Use `apiKey` or `headers`.");
  }
  base.pathname = `${base.pathname.replace(/\/+$/, "") || "/v1"}/`;
  return base;
}

function headersOf({ apiKey, headers }: ServerOptions): Headers {
  try {
    const all = new Headers(headers);
    if (apiKey) all.set("authorization", `Bearer ${apiKey.trim()}`);
    return all;
  } catch {
    // The platform's own error would quote the secret.
    throw new TypeError("`apiKey` and `headers` must be valid in HTTP: plain ASCII, with no line breaks.");
  }
}

export class Server {
  /** For messages. It leaves out the query, which may hold a secret. */
  readonly address: string;
  readonly #base: URL;
  readonly #headers: Headers;

  constructor(options: ServerOptions) {
    this.#base = baseOf(options.url);
    this.#headers = headersOf(options);
    this.address = this.#base.origin + this.#base.pathname.slice(0, -1);
  }

  /** For what a server answers at once, such as its list of models. */
  async ask(path: string, callers: AbortSignal | undefined, body?: object): Promise<Record<string, unknown>> {
    const late = new AbortController();
    const silent = new ModelError("network", `${this.address} did not answer within ${ANSWER_MS / 1000} s.`);
    const timer = setTimeout(() => late.abort(silent), ANSWER_MS);
    const signal = AbortSignal.any(callers ? [callers, late.signal] : [late.signal]);
    try {
      const response = await this.#send(path, body, signal, ANSWER_MS / 2);
      return this.#parse(await this.#whileConnected(response.text(), signal));
    } finally {
      clearTimeout(timer);
    }
  }

  /** Gives each server-sent event of the answer. Leaving the loop closes the connection, which stops the server. */
  async *stream(path: string, body: object, signal: AbortSignal): AsyncGenerator<Record<string, unknown>> {
    const response = await this.#send(path, body, signal, MOST_WAIT_MS);
    if (!response.body || !response.headers.get("content-type")?.startsWith("text/event-stream")) {
      throw this.unexpected(await this.#whileConnected(response.text(), signal));
    }
    const events = response.body
      .pipeThrough(new TextDecoderStream())
      .pipeThrough(new EventSourceParserStream({ maxBufferSize: MAX_EVENT_LENGTH }))
      .getReader();
    try {
      for (;;) {
        const { done, value } = await this.#whileConnected(events.read(), signal);
        if (done || value.data === "[DONE]") return;
        const event = this.#parse(value.data);
        if (event.error) throw new ModelError("refused", `${this.address} gave up: ${complaintIn(value.data)}`);
        yield event;
      }
    } finally {
      // This rejects only with the error that is already on its way out.
      await events.cancel().catch(() => undefined);
    }
  }

  unexpected(body: string): ModelError {
    return new ModelError("bad-reply", `${this.address} did not answer like an OpenAI-style server: ${excerpt(body)}`);
  }

  #parse(text: string): Record<string, unknown> {
    const value = parseObject(text);
    if (!value) throw this.unexpected(text);
    return value;
  }

  /** Asks a busy server again, for as long as the waits fit in `patienceMs`. */
  async #send(path: string, body: object | undefined, signal: AbortSignal, patienceMs: number): Promise<Response> {
    for (let retries = 0, waited = 0; ; retries++) {
      const response = await this.#reach(path, body, signal);
      if (response.ok) return response;
      const text = await this.#whileConnected(response.text(), signal);
      const wait = waitBeforeRetry(response, text, retries);
      if (wait === undefined) throw this.#refusal(response, text, retries > 0 ? `asked ${retries + 1} times` : "");
      if ((waited += Math.max(wait, 0)) > patienceMs) {
        throw this.#refusal(response, text, `try again in ${Math.ceil(wait / 1000)} s`);
      }
      await sleep(wait, signal);
    }
  }

  #refusal({ status }: Response, body: string, note: string): ModelError {
    const advice = status === 401 || status === 403 ? "check the API key" : note;
    const message = `${this.address} answered ${status}${advice && ` (${advice})`}: ${complaintIn(body)}`;
    return status === 400 || status === 422 ? new InvalidRequest(message, body) : new ModelError("refused", message);
  }

  #reach(path: string, body: object | undefined, signal: AbortSignal): Promise<Response> {
    const url = new URL(path, this.#base);
    this.#base.searchParams.forEach((value, name) => url.searchParams.append(name, value));
    const headers = new Headers(this.#headers);
    if (body) headers.set("content-type", "application/json");
    const request = () =>
      patientFetch(url, {
        method: body ? "POST" : "GET",
        headers,
        body: JSON.stringify(body),
        // A redirect would carry the prompt and the headers to a host that the user never named.
        redirect: "error",
        signal,
      });
    // A server may close an idle connection just as it is used again, so one failure proves nothing.
    return request()
      .catch(request)
      .catch((cause: unknown) => {
        signal.throwIfAborted();
        const advice = "Check that the server is running and, in a browser, that it allows this page's origin.";
        throw new ModelError("network", `Can't reach ${this.address}: ${reasonOf(cause)}. ${advice}`, { cause });
      });
  }

  #whileConnected<T>(reading: Promise<T>, signal: AbortSignal): Promise<T> {
    return reading.catch((cause: unknown) => {
      signal.throwIfAborted();
      throw new ModelError("network", `The answer from ${this.address} broke off: ${reasonOf(cause)}`, { cause });
    });
  }
}
