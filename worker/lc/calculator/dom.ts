// The DOM library, plus the behaviour, mostly of forms, that it leaves out because it was made for servers.
import domino from "@mixmark-io/domino";
import { Failure } from "../../../wasm/lc/evaluators/gate.js";

/** Misnested tags can make the parser build a number of elements that is quadratic in theirs. */
const MOST_TAGS = 1200;

export const countTags = (html: string): number => html.match(/<\/?[a-z]/gi)?.length ?? 0;

export function parsePage(html: string): Document {
  if (countTags(html) > MOST_TAGS) throw new Failure("index.html has too many tags. Use at most 400 elements.");
  return domino.createDocument(html.replace(/^\uFEFF/, ""), true);
}

export const all = (root: ParentNode, selector: string): HTMLElement[] =>
  Array.from(root.querySelectorAll<HTMLElement>(selector));

/** The element, and then each of its ancestors. */
export const lineage = (element: HTMLElement | null): HTMLElement[] =>
  element ? [element, ...lineage(element.parentElement)] : [];

export function makeEvent(document: Document, type: string, bubbles: boolean, cancelable: boolean): Event {
  const event = document.createEvent("Event");
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- The library's way to make an event.
  event.initEvent(type, bubbles, cancelable);
  return event;
}

export const optionValue = (option: HTMLElement): string => option.getAttribute("value") ?? option.textContent.trim();

/** Adds to an element's own members, or overrides them. */
function extend(target: object, members: object): void {
  Object.defineProperties(target, Object.getOwnPropertyDescriptors(members));
}

export const isNode = (value: unknown): value is Node => value instanceof Object && "nodeType" in value;
export const isElement = (value: unknown): value is HTMLElement => isNode(value) && value.nodeType === 1;

function completeParent(parent: Node): void {
  const insert = (children: unknown[], before: Node | null): void => {
    for (const child of children) {
      const node = isNode(child) ? child : parent.ownerDocument?.createTextNode(String(child));
      if (node) parent.insertBefore(node, before);
    }
  };
  extend(parent, {
    append: (...children: unknown[]) => insert(children, null),
    prepend: (...children: unknown[]) => insert(children, parent.firstChild),
    replaceChildren(...children: unknown[]) {
      parent.textContent = "";
      insert(children, null);
    },
  });
}

const NUMBER = /^-?(\d+(\.\d+)?|\.\d+)(e[-+]?\d+)?$/i;

/** Completes the nodes of one document as they are first used. */
export class Behaviour {
  private readonly completed = new WeakSet();
  /** What a control holds once it has been edited. A form's reset forgets it. */
  private readonly edits = new WeakMap<Element, string>();
  private readonly outputDefaults = new WeakMap<Element, string>();

  constructor(private readonly onNavigate: () => void) {}

  complete(node: Node): void {
    if (this.completed.has(node)) return;
    this.completed.add(node);
    if (isElement(node) || node.nodeType === node.DOCUMENT_FRAGMENT_NODE) completeParent(node);
    if (isElement(node)) this.completeElement(node);
  }

  private completeElement(element: HTMLElement): void {
    const activate = (): void => this.click(element);
    extend(element, {
      get innerText() {
        return element.textContent;
      },
      set innerText(text) {
        element.textContent = text;
      },
      click: activate,
      scrollIntoView: () => undefined,
    });
    if (element.matches("input, select, button, output")) {
      extend(element, {
        get form() {
          return formOf(element);
        },
      });
    }
    if (element.localName === "input") this.completeInput(element as HTMLInputElement);
    if (element.localName === "select") this.completeSelect(element as HTMLSelectElement);
    if (element.localName === "output") this.completeOutput(element);
    if (element.localName === "form") this.completeForm(element);
  }

  private completeInput(input: HTMLInputElement): void {
    const { edits } = this;
    const isValid = (): boolean => !input.required || input.value !== "";
    extend(input, {
      get value(): string {
        const text = edits.get(input) ?? input.getAttribute("value") ?? "";
        return input.type !== "number" || NUMBER.test(text) ? text : "";
      },
      set value(text: string | number | null | undefined) {
        edits.set(input, text === null ? "" : String(text));
      },
      get valueAsNumber() {
        return parseFloat(input.value);
      },
      set valueAsNumber(number) {
        input.value = String(number);
      },
      checkValidity: isValid,
      reportValidity: isValid,
      setCustomValidity: () => undefined,
      select: () => undefined,
    });
  }

  private completeSelect(select: HTMLSelectElement): void {
    const { edits } = this;
    const options = (): HTMLElement[] => all(select, "option");
    extend(select, {
      get selectedIndex() {
        const chosen = edits.get(select);
        if (chosen !== undefined) return options().map(optionValue).indexOf(chosen);
        return Math.max(
          options().findLastIndex((option) => option.hasAttribute("selected")),
          0,
        );
      },
      set selectedIndex(index) {
        edits.set(select, options().map(optionValue)[index] ?? "");
      },
      get selectedOptions() {
        return options().filter((_, index) => index === select.selectedIndex);
      },
      get value(): string {
        return options().map(optionValue)[select.selectedIndex] ?? "";
      },
      set value(text: string | number) {
        edits.set(select, String(text));
      },
    });
  }

  private completeOutput(output: HTMLElement): void {
    const { outputDefaults } = this;
    extend(output, {
      get value() {
        return output.textContent;
      },
      set value(text) {
        if (!outputDefaults.has(output)) outputDefaults.set(output, output.textContent);
        output.textContent = text;
      },
    });
  }

  private completeForm(form: HTMLElement): void {
    const isValid = (): boolean => this.isValid(form);
    extend(form, {
      get elements() {
        return all(form, "input, select, button, output");
      },
      reset: () => this.reset(form),
      submit: this.onNavigate,
      requestSubmit: () => this.submit(form),
      checkValidity: isValid,
      reportValidity: isValid,
    });
  }

  private isValid(form: HTMLElement): boolean {
    return all(form, "input").every((input) => {
      this.complete(input);
      return (input as HTMLInputElement).checkValidity();
    });
  }

  private click(element: HTMLElement): void {
    if (element.hasAttribute("disabled") || !fire(element, "click")) return;
    const form = element.matches("button, input") ? formOf(element) : undefined;
    const { type } = element as HTMLButtonElement;
    if (form && type === "submit") this.submit(form, element);
    if (form && type === "reset") this.reset(form);
  }

  private submit(form: HTMLElement, submitter?: HTMLElement): void {
    if (!form.hasAttribute("novalidate") && !this.isValid(form)) return;
    const event = Object.assign(makeEvent(form.ownerDocument, "submit", true, true), { submitter });
    if (form.dispatchEvent(event)) this.onNavigate();
  }

  private reset(form: HTMLElement): void {
    if (!fire(form, "reset")) return;
    for (const control of all(form, "input, select, output")) {
      const text = this.outputDefaults.get(control);
      if (text !== undefined) control.textContent = text;
      this.outputDefaults.delete(control);
      this.edits.delete(control);
    }
  }
}

function formOf(control: HTMLElement): HTMLElement | null {
  const id = control.getAttribute("form");
  const candidates = id === null ? lineage(control) : all(control.ownerDocument, "form").filter((f) => f.id === id);
  return candidates.find((element) => element.localName === "form") ?? null;
}

/** False if a listener cancelled the event. */
export const fire = (target: HTMLElement, type: string): boolean =>
  target.dispatchEvent(makeEvent(target.ownerDocument, type, true, true));
