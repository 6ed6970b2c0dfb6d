// What the script runner asks of the page and waits for: a call's approval, or a call of one of the page's natives.
import { NotPerformed } from "myxo-wasm";
import type { Answer } from "./protocol";

export class Questions {
  readonly #open = new Map<number, (answer: Answer) => void>();
  /** Never reused, so that an answer which outlives its run can't be taken for another's. */
  #nextId = 1;

  async ask(send: (id: number) => void): Promise<unknown> {
    const id = this.#nextId++;
    const answer = await new Promise<Answer>((resolve) => {
      this.#open.set(id, resolve);
      send(id);
    });
    if ("value" in answer) return answer.value;
    throw answer.notPerformed ? new NotPerformed(answer.message) : new Error(answer.message);
  }

  answer(id: number, answer: Answer): void {
    this.#open.get(id)?.(answer);
    this.#open.delete(id);
  }

  forgetAll(): void {
    this.#open.clear();
  }
}
