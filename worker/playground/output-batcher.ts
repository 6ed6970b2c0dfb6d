// Joins emitted lines into a few messages a second. One message a line would bury the page's event loop.

const BATCH_MS = 40;

export class OutputBatcher {
  readonly #deliver: (text: string) => void;
  #pending = "";
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(deliver: (text: string) => void) {
    this.#deliver = deliver;
  }

  add(text: string): void {
    this.#pending += text;
    this.#timer ??= setTimeout(() => this.flush(), BATCH_MS);
  }

  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#pending !== "") this.#deliver(this.#pending);
    this.#pending = "";
  }
}
