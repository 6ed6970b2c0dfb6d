// The engine's sentences, which put code in backticks, as elements for CodeMirror's tooltips. All of it stays text.

export function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export const proseElement = (text: string, className = ""): HTMLElement =>
  element("p", className, ...text.split(/`([^`]+)`/).map((part, i) => (i % 2 ? element("code", "", part) : part)));
