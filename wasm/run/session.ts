// One run that takes its source an entry at a time, for the command's REPL. It is not part of the package's API.
import { Driver } from "./driver.js";
import { init } from "../engine/load.js";
import { MyxoError } from "../base/errors.js";
import { runToEnd } from "./execute.js";
import type { Options, Result, ScriptError } from "../types.js";

/** Whether the error ended every fiber at once. */
const isCutShort = ({ kind, code }: ScriptError): boolean =>
  kind === "limit" || kind === "cancelled" || kind === "paused" || code === "bad-result";

export class Session {
  readonly #driver: Driver;

  private constructor(options: Options) {
    this.#driver = new Driver("", options, "session");
  }

  /** `maxSteps`, `timeoutMs` and `maxOutput` hold for each entry, and the other limits and the budgets for all. */
  static async open(options: Options): Promise<Session> {
    await init();
    const session = new Session(options);
    const { error } = await runToEnd(session.#driver);
    if (!error) return session;
    session.close();
    throw new MyxoError(error);
  }

  /** One at a time. The result's value is the entry's last expression as text, or `null`. */
  async enter(source: string, file: string): Promise<Result> {
    const result = await this.#run(source, file);
    if (result.error && isCutShort(result.error)) {
      this.#driver.calls.close();
      this.#driver.calls.pause = undefined;
      await this.#run(""); // The engine gives up its tasks when the next entry starts, which should not have to wait.
    }
    return result;
  }

  /** Only while an entry runs. It ends as cancelled, with every fiber, and the session can go on. */
  interrupt(): void {
    this.#driver.replies.stop("cancelled");
  }

  close(): void {
    this.#driver.close();
  }

  async #run(source: string, file?: string): Promise<Result> {
    this.#driver.enter(source, { file });
    const result = await runToEnd(this.#driver);
    this.#driver.replies.deadline = Infinity; // Or an approval that comes between entries would time the next one out.
    return result;
  }
}
