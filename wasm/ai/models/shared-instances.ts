// Lets every role and run that loads the same model use one copy of it in memory, which goes when the last one is done.
import type { Model } from "./types.js";
import { unlessAborted } from "./abort.js";
import { ModelError } from "./errors.js";
import type { Instance } from "./instance.js";

export interface WllamaModel extends Model {
  readonly threads: number;
}

interface Share {
  users: number;
  starting: Promise<Instance>;
  /** Set once it has started. */
  instance?: Instance;
  unwanted: AbortController;
}

export class SharedInstances {
  readonly #shares = new Map<string, Share>();

  /** `start` is called only if nothing with this `key` is running or starting. */
  async borrow(
    key: string,
    start: (signal: AbortSignal) => Promise<Instance>,
    signal: AbortSignal | undefined,
  ): Promise<WllamaModel> {
    signal?.throwIfAborted();
    const known = this.#shares.get(key);
    const share = known && (known.instance?.isRunning() ?? true) ? known : this.#begin(key, start);
    share.users++;
    const instance = await unlessAborted(share.starting, signal).catch(async (error: unknown) => {
      await this.#release(key, share);
      throw error;
    });
    const disposed = new AbortController();
    return {
      contextSize: instance.contextSize,
      threads: instance.threads,
      supportsGrammar: true,
      isSmall: instance.isSmall,
      generate: (request) =>
        instance.generate({ ...request, signal: AbortSignal.any([request.signal, disposed.signal]) }),
      dispose: async () => {
        if (disposed.signal.aborted) return;
        disposed.abort(new ModelError("runtime", "The model was disposed of. Load it again to use it."));
        await this.#release(key, share);
      },
    };
  }

  #begin(key: string, start: (signal: AbortSignal) => Promise<Instance>): Share {
    const unwanted = new AbortController();
    const starting = start(unwanted.signal).then((instance) => (share.instance = instance));
    const share: Share = { users: 0, starting, unwanted };
    this.#shares.set(key, share);
    return share;
  }

  async #release(key: string, share: Share): Promise<void> {
    if (--share.users > 0) return;
    if (this.#shares.get(key) === share) this.#shares.delete(key);
    share.unwanted.abort();
    const instance = await share.starting.catch(() => undefined);
    await instance?.stop();
  }
}
