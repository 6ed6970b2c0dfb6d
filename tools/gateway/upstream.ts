// One of the MCP servers behind the gateway. If it dies or stops answering, the next use of it starts it again.
import {
  Client,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { messageOf, NotPerformed } from "../../wasm/base/errors.js";
import { listClientTools, type ProgressContext } from "../../wasm/mcp/client.js";
import type { McpTool, McpTools, Value } from "../../wasm/types.js";
import type { ServerEntry } from "./config.js";
import { IDENTITY, log } from "./identity.js";

/** `npx` may have to download the server first. */
const START_MS = 45_000;
const LIST_MS = 10_000;
const PROBE_MS = 5_000;
const RETRY_MS = 5_000;
const LARGEST_MESSAGE = 256 << 20;

function transportOf(entry: ServerEntry): Transport {
  if ("command" in entry) return new StdioClientTransport({ ...entry, maxBufferSize: LARGEST_MESSAGE });
  const options = { requestInit: { headers: entry.headers } };
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- configs still name such servers.
  return new (entry.isSse ? SSEClientTransport : StreamableHTTPClientTransport)(new URL(entry.url), options);
}

interface Connection {
  client: Client;
  listed: McpTools;
}

export class Upstream implements McpTools {
  /** As last listed. They outlast the connection, so that a script can still name them. */
  tools: readonly McpTool[] = [];
  isListed = false;
  readonly #name: string;
  readonly #entry: ServerEntry;
  #client: Client | undefined;
  #connection: Promise<Connection> | undefined;
  #relisting: Promise<unknown> | undefined;
  readonly #inFlight = new Set<ProgressContext>();
  #failedAt = -Infinity;
  #isClosed = false;

  constructor(name: string, entry: ServerEntry) {
    this.#name = name;
    this.#entry = entry;
  }

  async start(): Promise<void> {
    await this.#connect().catch(() => undefined);
  }

  /** Waits for a changed list. A server that has never answered is tried again meanwhile, and delays nothing. */
  async refresh(): Promise<void> {
    if (!this.isListed && Date.now() > this.#failedAt + RETRY_MS) void this.start();
    await this.#relisting;
  }

  async call(name: string, args: Record<string, Value>, context: ProgressContext): Promise<unknown> {
    const { client, listed } = await this.#connect().catch((thrown: unknown) => {
      throw new NotPerformed(`the server ${this.#name} is down: ${messageOf(thrown)}`);
    });
    this.#inFlight.add(context);
    try {
      return await listed.call(name, args, context);
    } catch (thrown) {
      void this.#dropIfSilent(client);
      throw thrown;
    } finally {
      this.#inFlight.delete(context);
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#client?.close();
  }

  #connect(): Promise<Connection> {
    return (this.#connection ??= this.#open());
  }

  async #open(): Promise<Connection> {
    if (this.#isClosed) throw new Error("the gateway is stopping");
    const onChanged = (): void => {
      this.#relisting = Promise.allSettled([this.#relisting]).then(() => this.#relist(client));
    };
    const client = (this.#client = new Client(IDENTITY, {
      // Checking a result would run a server's regular expressions on a script's text, on the main thread.
      jsonSchemaValidator: {
        getValidator: () => (data) => ({ valid: true, data: data as never, errorMessage: undefined }),
      },
      listChanged: { tools: { autoRefresh: false, debounceMs: 0, onChanged } },
      // Over stdio the SDK would start each server twice to find its era, and every such server speaks the older one.
      versionNegotiation: { mode: "url" in this.#entry && !this.#entry.isSse ? "auto" : "legacy" },
    }));
    client.onclose = () => this.#forget(client);
    try {
      await client.connect(transportOf(this.#entry), { timeout: START_MS });
      return { client, listed: await this.#list(client) };
    } catch (thrown) {
      log(`the server ${this.#name} did not start: ${messageOf(thrown)}`);
      this.#failedAt = Date.now();
      await this.#drop(client);
      throw thrown;
    }
  }

  async #list(client: Client): Promise<McpTools> {
    const listed = await listClientTools(client, { signal: AbortSignal.timeout(LIST_MS) });
    this.tools = listed.tools;
    this.isListed = true;
    return listed;
  }

  async #relist(client: Client): Promise<void> {
    await this.#list(client).catch((thrown: unknown) => {
      log(`the server ${this.#name} did not give its changed tools: ${messageOf(thrown)}`);
    });
  }

  /** After a failed call, this tells a slow tool from a server that hangs or has lost our session. */
  async #dropIfSilent(client: Client): Promise<void> {
    const earlier = [...this.#inFlight];
    try {
      await client.listTools({}, { timeout: PROBE_MS, cacheMode: "bypass" });
    } catch {
      // It may be busy with one of these. If that fails too, the server is asked again.
      if (!earlier.some((call) => this.#inFlight.has(call))) await this.#drop(client);
    }
  }

  async #drop(client: Client): Promise<void> {
    this.#forget(client);
    await client.close().catch(() => undefined);
  }

  #forget(client: Client): void {
    if (client === this.#client) this.#client = this.#connection = undefined;
  }
}
