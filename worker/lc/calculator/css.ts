// Reads the two things that the page gate needs from CSS: whether it fetches anything, and whether it hides an element.

/** An escape, a string or a comment. They are matched together because each can hide the start of another. */
const TOKEN = /\\[^]|"(?:\\[^]|[^"\\\n\r\f])*"?|'(?:\\[^]|[^'\\\n\r\f])*'?|\/\*[^]*?(?:\*\/|$)/g;
const ESCAPE = /\\(?:([\da-f]{1,6})(?:\r\n|\s)?|([^]))/gi;
const FETCH = /url\(|@import|expression\(|-moz-binding\s*:|image-set\(|\b(?:image|src)\(/;

const withoutComments = (css: string): string => css.replace(TOKEN, (token) => (token.startsWith("/*") ? "" : token));

/** The first construct that could load a resource or run code. */
export function findFetch(css: string): string | undefined {
  const decoded = withoutComments(css).replace(ESCAPE, (_, hex: string | undefined, character: string) =>
    hex === undefined ? character : String.fromCodePoint(Math.min(parseInt(hex, 16), 0xfffd)),
  );
  return FETCH.exec(decoded.toLowerCase())?.[0];
}

export interface Rule {
  selector: string;
  declarations: string;
}

/** Includes the rules inside at-rules, marked as `conditional`. */
export function parseRules(css: string): (Rule & { conditional: boolean })[] {
  const rules = [];
  const open: string[] = [];
  let text = "";
  for (const piece of withoutComments(css).split(/([{}])/)) {
    if (piece === "{") open.push(text.slice(text.lastIndexOf(";") + 1).trim());
    if (piece === "}") rules.push({ selector: open.pop() ?? "", declarations: text, conditional: open.length > 0 });
    text = piece;
  }
  return rules;
}

function matches(element: Element, selector: string): boolean {
  try {
    return element.matches(selector);
  } catch {
    return false; // A browser also drops a rule whose selector it can't read.
  }
}

const HIDING = { display: "none", visibility: "hidden" };

/** There is no cascade here, so a declaration counts only if nothing that applies to the element says otherwise. */
export function findHiding(element: Element, rules: ReturnType<typeof parseRules>): string | undefined {
  const inline = { declarations: element.getAttribute("style") ?? "", conditional: false };
  for (const [property, hidden] of Object.entries(HIDING)) {
    const pattern = new RegExp(`(?:^|[;\\s])${property}\\s*:\\s*([\\w-]+)`, "gi");
    const valueIn = (declarations: string): string | undefined =>
      [...declarations.matchAll(pattern)].at(-1)?.[1].toLowerCase();
    const sheet = rules.filter((rule) => valueIn(rule.declarations) && matches(element, rule.selector));
    const applied = valueIn(inline.declarations) ? [inline] : sheet;
    const hides = applied.every(({ declarations }) => valueIn(declarations) === hidden);
    if (hides && applied.some(({ conditional }) => !conditional)) return `${property}: ${hidden}`;
  }
  return undefined;
}
