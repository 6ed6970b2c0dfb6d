// The gateway apart from the protocol: its servers, its store and its workers, which all clients share.
import { randomBytes } from "node:crypto";
import { init } from "../../wasm/index.js";
import { openStore, type Question, type Store } from "../../wasm/journal/store/index.js";
import type { Language } from "../../wasm/types.js";
import { Catalogue } from "./catalogue.js";
import type { Config } from "./config.js";
import { serverThatReaches } from "./exposure.js";
import { log } from "./identity.js";
import type { Job, Reply } from "./messages.js";
import { Pool } from "./pool.js";
import { refusalOf } from "./replies.js";
import { search } from "./search.js";
import { Upstream } from "./upstream.js";

const DAY_MS = 86_400_000;

export interface Caller {
  signal: AbortSignal;
  onProgress?: (message: string) => void;
}

export class Gateway {
  readonly config: Config;
  readonly store: Store;
  readonly #servers: Map<string, Upstream>;
  readonly #pool: Pool;
  #catalogue: Catalogue | undefined;
  #checkedServers: number | undefined;

  private constructor(config: Config) {
    this.config = config;
    this.store = openStore(config.store);
    this.#refuseExposure();
    this.#servers = new Map(Array.from(config.servers, ([name, entry]) => [name, new Upstream(name, entry)]));
    this.#pool = new Pool(config);
  }

  static async start(config: Config): Promise<Gateway> {
    const gateway = new Gateway(config);
    try {
      await Promise.all([init(), ...Array.from(gateway.#servers.values(), (server) => server.start())]);
      await gateway.#current();
    } catch (thrown) {
      await gateway.stop();
      throw thrown;
    }
    if (config.keepDays < Infinity) gateway.#pruneDaily();
    return gateway;
  }

  async find(query: string, page: number): Promise<string> {
    return search(await this.#current(), query, page);
  }

  check(source: string, language: Language, caller: Caller): Promise<Reply> {
    return this.#perform({ kind: "check", source, language }, caller);
  }

  /** After a crash or a pause, a model may send its script again. That goes on with the run, and repeats no call. */
  run(source: string, language: Language, id: string | undefined, caller: Caller): Promise<Reply> {
    const runId = id ?? this.store.unfinished(source, language, this.config.account) ?? randomBytes(8).toString("hex");
    const kind = this.store.scriptOf(runId, this.config.account) ? "resume" : "run";
    return this.#perform({ kind, source, language, runId }, caller);
  }

  async resume(runId: string, caller: Caller): Promise<Reply> {
    const script = this.store.scriptOf(runId, this.config.account);
    if (!script) return refusalOf(`There is no run ${runId}. Give the id from a reply of \`run\`.`);
    return this.#perform({ kind: "resume", source: script.source, language: script.language, runId }, caller);
  }

  questionsOf(runId: string): Question[] {
    return this.store.waiting({ account: this.config.account, runId });
  }

  async stop(): Promise<void> {
    await this.#pool.stop();
    await Promise.allSettled(Array.from(this.#servers.values(), (server) => server.close()));
  }

  async #current(): Promise<Catalogue> {
    await Promise.all(Array.from(this.#servers.values(), (server) => server.refresh()));
    if (!this.#catalogue?.isCurrent) this.#catalogue = new Catalogue(this.config, this.#servers);
    // A server that starts late has its part of the config checked then. Until that passes, nothing runs.
    const listed = [...this.#servers.values()].filter(({ isListed }) => isListed).length;
    if (listed !== this.#checkedServers) this.#catalogue.checkConfig();
    this.#checkedServers = listed;
    return this.#catalogue;
  }

  async #perform(job: Omit<Job, "grants">, { signal, onProgress }: Caller): Promise<Reply> {
    const catalogue = await this.#current();
    // Going on without one of its servers would end the run half done.
    const missing = job.kind === "resume" && job.source.match(/\w+/g)?.find((word) => catalogue.isUnlisted(word));
    if (missing) return refusalOf(`The server of \`${missing}\` is down. The run is kept: try again later.`);
    // With all the names, a check can say which one was meant.
    const grants = job.kind === "check" ? catalogue.grantsOf(catalogue.names) : catalogue.grantsFor(job.source);
    return this.#pool.perform(
      { ...job, grants },
      {
        signal,
        call(name, args, context) {
          if (!onProgress) return catalogue.call(name, args, context);
          onProgress(name);
          return catalogue.call(name, args, {
            ...context,
            onProgress: ({ progress, total }) => onProgress(`${name}: ${progress}${total ? ` of ${total}` : ""}`),
          });
        },
      },
    );
  }

  #refuseExposure(): void {
    const { config } = this;
    const reader = serverThatReaches(config, config.store);
    if (reader !== undefined) {
      const fix = `Give it a narrower folder, or set "store" to a file outside it`;
      throw config.file.fault(
        ["mcpServers", reader, "args"],
        `a script could reach the store, ${config.store}, through this server. ${fix}`,
      );
    }
    const writer = serverThatReaches(config, config.file.file);
    if (writer !== undefined)
      log(`the server ${writer} is given the folder of this config. Keep approval on its tools that write`);
  }

  #pruneDaily(): void {
    const prune = (): number => this.store.prune(new Date(Date.now() - this.config.keepDays * DAY_MS));
    prune();
    setInterval(prune, DAY_MS).unref();
  }
}
