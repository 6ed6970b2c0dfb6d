// The rules that the calculator's index.html must meet before any of its scripts run.
import { operations } from "./sums.js";
import { findFetch } from "./css.js";
import { all, lineage, optionValue } from "./dom.js";
import { Failure, quote, type Tally } from "../../../wasm/lc/evaluators/gate.js";

const CONTROLS = {
  a: '<input id="a" type="number">',
  b: '<input id="b" type="number">',
  operation: '<select id="operation">',
  calculate: '<button id="calculate">',
  clear: '<button id="clear">',
  result: '<output id="result">',
};

export type Controls = Record<keyof typeof CONTROLS, HTMLElement & { value: string }>;

const LABELLED = ["a", "b", "operation", "calculate", "clear"] as const;

/** Each control, each label, the options, that it loads nothing, the stylesheet and the scripts. */
export const MARKUP_CHECKS = Object.keys(CONTROLS).length + LABELLED.length + 4;

const MOST_ELEMENTS = 400;
const MOST_SCRIPTS = 5;
const SCRIPT_TAG = '<script src="calculator.js"></script>';
const SCRIPT_TYPES = ["", "text/javascript", "application/javascript"];
const FORBIDDEN_ELEMENTS = "iframe, frame, object, embed, base, template, svg, math, noscript, meta[http-equiv]";
const FORBIDDEN_ATTRIBUTE =
  /^(src|href|srcset|imagesrcset|poster|action|formaction|background|data|srcdoc|ping|manifest|xlink:href)$/;

const problem = (text: string): Failure => new Failure(`index.html: ${text}`);
const lowered = (element: Element, name: string): string => (element.getAttribute(name) ?? "").trim().toLowerCase();
const refersTo = (element: Element, name: string, file: string): boolean =>
  [file, `./${file}`].includes(element.getAttribute(name) ?? "");

export const isCalculatorScript = (element: Element): boolean =>
  element.localName === "script" && refersTo(element, "src", "calculator.js");

const isStylesheetLink = (element: Element): boolean =>
  element.localName === "link" && lowered(element, "rel") === "stylesheet" && refersTo(element, "href", "style.css");

export function checkCss(css: string, where: string): void {
  const found = findFetch(css);
  if (found) throw new Failure(`${where}: remove ${quote(found)} from the CSS. The page must load nothing else.`);
}

/** The page loads nothing but its own files, and has no code in its attributes. `where` is the file to blame. */
export function checkSelfContained(document: Document, where: string): void {
  for (const element of all(document, "*")) {
    const tag = quote(`<${element.localName}>`);
    if (element.matches(FORBIDDEN_ELEMENTS)) {
      const detail = element.localName === "meta" ? " that has http-equiv" : "";
      throw new Failure(`${where}: remove the ${tag} element${detail}, which is not allowed.`);
    }
    const named = Object.hasOwn(CONTROLS, element.id) ? ` #${element.id}` : "";
    for (const { name, value } of Array.from(element.attributes)) {
      const remove = `${where}: remove the attribute ${quote(`${name}=${value}`)} from ${tag}${named}.`;
      if (name.startsWith("on")) throw new Failure(`${remove} Use addEventListener in calculator.js.`);
      const isOwnFile = name === "src" ? isCalculatorScript(element) : name === "href" && isStylesheetLink(element);
      if (FORBIDDEN_ATTRIBUTE.test(name) && !isOwnFile) {
        throw new Failure(`${remove} The page may refer only to calculator.js and style.css.`);
      }
    }
    checkCss(element.getAttribute("style") ?? "", where);
    if (element.localName === "style") checkCss(element.textContent, where);
  }
}

function findControl(document: Document, id: string, wanted: string): HTMLElement {
  const control = document.getElementById(id);
  if (!control) throw problem(`there is no element with id="${id}". Add ${wanted}.`);
  const isWrongType = control.localName === "input" && control.getAttribute("type")?.toLowerCase() !== "number";
  if (!wanted.startsWith(`<${control.localName} `) || isWrongType) {
    throw problem(`#${id} must be ${wanted}, but it is ${quote((control.cloneNode() as Element).outerHTML)}.`);
  }
  const barrier = ["disabled", "hidden"].find((name) => control.hasAttribute(name));
  if (barrier || lowered(control, "aria-hidden") === "true") {
    throw problem(`remove the ${barrier ?? "aria-hidden"} attribute from #${id}.`);
  }
  return control;
}

/** A label's own words, without those of a control inside it. */
function labelText(node: Node): string {
  if (node.nodeType === node.TEXT_NODE) return node.nodeValue ?? "";
  return node.nodeName === "SELECT" ? "" : Array.from(node.childNodes, labelText).join("");
}

function hasName(control: HTMLElement): boolean {
  const document = control.ownerDocument;
  const labels = all(document, "label").filter((label) =>
    label.hasAttribute("for") ? label.getAttribute("for") === control.id : label.contains(control),
  );
  const referenced = (control.getAttribute("aria-labelledby") ?? "").split(/\s+/).filter(Boolean);
  return [
    control.getAttribute("aria-label"),
    ...referenced.map((id) => document.getElementById(id)?.textContent),
    ...labels.map(labelText),
    control.parentElement?.localName === "label" ? labelText(control.parentElement) : "",
    control.localName === "button" ? control.textContent : "",
  ].some((text) => text?.trim());
}

function findControls(document: Document, tally: Tally): Controls {
  const found = Object.entries(CONTROLS).map(([id, wanted]) => {
    const control = findControl(document, id, wanted);
    tally.passed++;
    return [id, control] as const;
  });
  const controls = Object.fromEntries(found) as Controls;

  const options = all(controls.operation, "option").filter((option) => option.parentNode === controls.operation);
  const offered = options.filter((option) => !option.hasAttribute("disabled")).map(optionValue);
  const missing = operations.find((operation) => !offered.includes(operation));
  if (missing) {
    const wanted = `<option value="${missing}">${missing}</option>`;
    throw problem(`#operation needs ${wanted}. Its values must be + - * /, but they are ${quote(offered.join(" "))}.`);
  }
  tally.passed++;
  const unnamed = LABELLED.filter((id) => !hasName(controls[id]));
  tally.passed += LABELLED.length - unnamed.length;
  if (unnamed.length === 0) return controls;
  const [id] = unnamed;
  const repair =
    controls[id].localName === "button" ? "Put text inside it" : "Give it an aria-label attribute that says what it is";
  throw problem(`#${id} has no label. ${repair}.`);
}

function findScripts(document: Document, controls: Controls): HTMLElement[] {
  const scripts = all(document, "script").filter((script) => script.hasAttribute("src") || script.textContent.trim());
  const count = scripts.filter(isCalculatorScript).length;
  if (count !== 1)
    throw problem(`there must be exactly one ${SCRIPT_TAG}, just before </body>, but there are ${count}.`);
  if (scripts.length > MOST_SCRIPTS)
    throw problem(`there are more than ${MOST_SCRIPTS} scripts. Keep only ${SCRIPT_TAG}.`);

  const inOrder = all(document, "*");
  for (const script of scripts) {
    const isEarly = Object.values(controls).some(
      (control) => control.contains(script) || inOrder.indexOf(script) < inOrder.indexOf(control),
    );
    if (isEarly || !lineage(script).includes(document.body)) {
      throw problem("move every <script> to the end of <body>, after all the controls.");
    }
    const attribute = ["async", "defer", "nomodule"].find((name) => script.hasAttribute(name));
    if (attribute || !SCRIPT_TYPES.includes(lowered(script, "type"))) {
      throw problem(`remove the ${attribute ?? "type"} attribute from <script>. Write ${SCRIPT_TAG}.`);
    }
  }
  return scripts;
}

export function checkMarkup(document: Document, tally: Tally): { controls: Controls; scripts: HTMLElement[] } {
  const elements = all(document, "*");
  if (elements.length > MOST_ELEMENTS)
    throw problem(`it has ${elements.length} elements. Use at most ${MOST_ELEMENTS}.`);
  const repeated = elements.map(({ id }) => id).find((id, index, ids) => id && ids.indexOf(id) < index);
  if (repeated) throw problem(`the id ${quote(repeated)} is on two elements. Each id must be used once.`);

  const controls = findControls(document, tally);
  checkSelfContained(document, "index.html");
  tally.passed++;
  if (!elements.some(isStylesheetLink)) throw problem('add <link rel="stylesheet" href="style.css"> to <head>.');
  tally.passed++;
  const scripts = findScripts(document, controls);
  tally.passed++;
  return { controls, scripts };
}
