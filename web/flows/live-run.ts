// What a run is doing at this moment. Its record has only what it had done by its last checkpoint.
import { signal } from "@preact/signals";
import type { LiveEvent, RunEvent } from "myxo-wasm/lc";
import type { Lines } from "../editor/marked-lines";

export class LiveRun {
  readonly events = signal<readonly RunEvent[]>([]);
  /** In the frozen flow. */
  readonly statement = signal<Lines>();
  /** The id of a model that is being loaded. */
  readonly loading = signal<string>();
  /** The reply so far, while a model is writing one. */
  readonly reply = signal("");

  take(event: RunEvent | LiveEvent): void {
    if (event.type === "statement") this.statement.value = event;
    else if (event.type === "loading") this.loading.value = event.model;
    else if (event.type === "text") this.reply.value += event.text;
    else {
      this.events.value = [...this.events.value, event];
      this.loading.value = undefined;
      this.reply.value = "";
    }
  }
}
