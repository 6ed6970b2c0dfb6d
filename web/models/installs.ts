// The imports and downloads that are under way or have failed. They live here so that leaving the page stops none.
import { signal } from "@preact/signals";
import type { InstallOptions, InstallProgress } from "myxo-wasm/ai";
import { warnBeforeLeaving } from "../components/warn-before-leaving";
import { messageOf } from "../../wasm/base/errors";
import { requireReachable } from "./reachable";
import { refreshStored, storedModels } from "./site-models";

export class Install {
  readonly progress = signal<InstallProgress>();
  readonly problem = signal<string>();
  /** The file's name, or the address. */
  readonly source: string;
  readonly #cancelled = new AbortController();

  constructor(source: string) {
    this.source = source;
  }

  /** Stops it if it is under way, and takes it off the list. */
  dismiss(): void {
    this.#cancelled.abort();
    installs.value = installs.value.filter((other) => other !== this);
  }

  async carryOut(work: (options: InstallOptions) => Promise<unknown>): Promise<void> {
    const stopWarning = warnBeforeLeaving();
    try {
      await work({ signal: this.#cancelled.signal, onProgress: (progress) => (this.progress.value = progress) });
      await refreshStored();
      this.dismiss();
    } catch (thrown) {
      this.problem.value = messageOf(thrown);
      await refreshStored();
    } finally {
      stopWarning();
    }
  }
}

export const installs = signal<readonly Install[]>([]);

function begin(source: string, work: (options: InstallOptions) => Promise<unknown>): void {
  const install = new Install(source);
  const isEarlierFailure = (other: Install) => other.source === source && other.problem.value !== undefined;
  installs.value = [...installs.value.filter((other) => !isEarlierFailure(other)), install];
  void install.carryOut(work);
}

export function importModel(file: File): void {
  begin(file.name, (options) => storedModels.value.importFile(file, options));
}

export function downloadModel(url: string): void {
  // Spelled as an unfinished download has it, so that the two are seen to be the same.
  begin(URL.parse(url)?.href ?? url, (options) => {
    requireReachable(url);
    return storedModels.value.download(url, options);
  });
}
