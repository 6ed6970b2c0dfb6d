// The gate `calculator-ui-v1`: uses the page as a person would, through controls found before any of its scripts ran.
import type { Candidate } from "../../../wasm/lc/language/types.js";
import {
  checkCss,
  checkMarkup,
  checkSelfContained,
  type Controls,
  isCalculatorScript,
  MARKUP_CHECKS,
} from "./markup.js";
import { answerTo, isCorrect, kibibytes, LIMITS, requireFile, type Sum } from "./sums.js";
import { findHiding, parseRules } from "./css.js";
import { all, fire, lineage, parsePage } from "./dom.js";
import { Failure, type Gate, quote } from "../../../wasm/lc/evaluators/gate.js";
import { Page } from "./page.js";
import { Sandbox } from "../quickjs/sandbox.js";

const FILES = ["index.html", "calculator.js", "style.css"];

// prettier-ignore
const SUMS: Sum[] = [[12, "+", 7], [12, "-", 7], [-3, "*", 4], [7, "/", 2], [0.1, "+", 0.2], [0, "/", 5]];

const BARRIERS = ["[hidden]", "[inert]", '[aria-hidden="true"]', "dialog:not([open])", "details:not([open])"];

function readFiles(candidate: Candidate): string[] {
  const contents = FILES.map((path) => requireFile(candidate, path));
  const extra = candidate.files.find(({ path }) => !FILES.includes(path));
  if (extra) throw new Failure(`${extra.path} is not allowed. The files must be exactly ${FILES.join(", ")}.`);
  if (kibibytes(contents.join("")) > 256) throw new Failure(`${FILES.join(", ")} are larger than 256 KiB together.`);
  return contents;
}

class User {
  constructor(
    private readonly page: Page,
    private readonly controls: Controls,
    private readonly rules: ReturnType<typeof parseRules>,
  ) {}

  checkSum(sum: Sum): void {
    const { doing, shown } = this.calculate(sum);
    if (shown !== "" && isCorrect(sum, Number(shown))) return;
    const hint = shown === "" ? " Add a click listener to #calculate that sets the textContent of #result." : "";
    const wanted = `must show just ${answerTo(sum)} in #result`;
    throw new Failure(`calculator.js: ${doing} ${wanted}, but it shows ${shown ? quote(shown) : "nothing"}.${hint}`);
  }

  checkDivisionByZero(): void {
    const { doing, shown } = this.calculate([1, "/", 0]);
    if (Number.isNaN(Number(shown)) && !/^[-+]?(NaN|Infinity|undefined)$/i.test(shown)) return;
    throw new Failure(
      `calculator.js: ${doing} must show "Error" in #result, but it shows ${shown ? quote(shown) : "nothing"}. ` +
        "Catch the error that calculate throws.",
    );
  }

  checkClear(): void {
    const { a, b, clear, result } = this.controls;
    this.enter(a, "13");
    this.enter(b, "9");
    result.value = "117";
    this.click(clear, "Clicking #clear");
    const left = [a, b, result].find((control) => control.value.trim() !== "");
    if (!left) return;
    throw new Failure(
      `calculator.js: Clicking #clear must set #a, #b and #result to "", but #${left.id} holds ${quote(left.value)}.`,
    );
  }

  private calculate([a, operation, b]: Sum): { doing: string; shown: string } {
    const { controls } = this;
    const doing = `Clicking #calculate with #a = ${a}, #operation = "${operation}" and #b = ${b}`;
    this.enter(controls.a, String(a));
    this.enter(controls.operation, operation);
    this.enter(controls.b, String(b));
    controls.result.textContent = "";
    this.click(controls.calculate, doing);
    const shown = controls.result.textContent.trim();
    if (shown !== "") this.reach(controls.result);
    return { doing, shown };
  }

  private enter(control: Controls["a"], value: string): void {
    this.reach(control);
    this.page.act(`Entering ${value} in #${control.id}`, () => {
      control.value = value;
      fire(control, "input");
      fire(control, "change");
    });
  }

  private click(button: HTMLElement, doing: string): void {
    this.reach(button);
    this.page.act(doing, () => button.click());
  }

  /** Fails unless a person could see and use the control now. */
  private reach(control: HTMLElement): void {
    const name = `#${Object.entries(this.controls).find(([, each]) => each === control)?.[0] ?? ""}`;
    if (!control.ownerDocument.documentElement.contains(control)) {
      throw new Failure(`calculator.js: ${name} was removed from the page. Change only its value or its text.`);
    }
    for (const element of lineage(control)) {
      const where = element === control ? "it" : `the ${quote(`<${element.localName}>`)} around it`;
      const locks = element === control ? ["[disabled]", "input[readonly]"] : ["fieldset[disabled]"];
      const barrier = [...BARRIERS, ...locks].find((selector) => element.matches(selector));
      if (barrier) throw new Failure(`index.html: ${name} can't be used, because ${where} is ${barrier}. Remove that.`);
      const hiding = findHiding(element, this.rules);
      if (hiding) {
        const file = element.hasAttribute("style") ? "index.html" : "style.css";
        throw new Failure(`${file}: ${name} can't be seen, because ${where} has "${hiding}". Remove that.`);
      }
    }
  }
}

export const gate: Gate = async (candidate, onRunning, tally) => {
  tally.total = MARKUP_CHECKS + SUMS.length + 2;
  const [html, script, css] = readFiles(candidate);
  const document = parsePage(html);
  const { controls, scripts } = checkMarkup(document, tally);
  checkCss(css, "style.css");
  const rules = [css, ...all(document, "style").map((style) => style.textContent)].flatMap(parseRules);
  const sources = scripts.map((element) =>
    isCalculatorScript(element) ? ["calculator.js", script] : ["An inline script of index.html", element.textContent],
  );

  const sandbox = await Sandbox.open(LIMITS, onRunning);
  const page = new Page(sandbox, document);
  for (const [file, source] of sources) sandbox.runScript(file, source);
  page.finishLoading();

  const user = new User(page, controls, rules);
  for (const sum of SUMS) {
    user.checkSum(sum);
    tally.passed++;
  }
  user.checkDivisionByZero();
  tally.passed++;
  user.checkClear();
  checkSelfContained(document, "calculator.js, in what it adds to the page");
  tally.passed++;
  return "The page is well formed, calculates, reports division by zero and clears.";
};
