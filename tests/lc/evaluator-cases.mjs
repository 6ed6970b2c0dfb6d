// Candidates for the built-in evaluators, each with the verdict it must get and what its message must say.
// A case's `runner` names a function of gate-runners.mjs.
const SCRIPT = `function calculate(a, b, operation) {
  if (operation === "+") return a + b;
  if (operation === "-") return a - b;
  if (operation === "*") return a * b;
  if (b === 0) throw new Error("Cannot divide by zero");
  return a / b;
}
const el = (id) => document.getElementById(id);
function show() {
  try { el("result").textContent = calculate(Number(el("a").value), Number(el("b").value), el("operation").value); }
  catch { el("result").textContent = "Error"; }
}
function wipe() { el("a").value = el("b").value = el("result").value = ""; }
el("clear").onclick = wipe;
el("calculate").onclick = show;
`;
const HTML = `<!doctype html>
<html><head><link rel="stylesheet" href="style.css"></head><body><main>
<label>First <input id="a" type="number"></label><input id="b" type="number" aria-label="Second">
<label for="operation">Operation</label>
<select id="operation"><option>+</option><option>-</option><option>*</option><option>/</option></select>
<button id="calculate">Calculate</button><button id="clear">Clear</button><output id="result"></output>
</main><script src="calculator.js"></script></body></html>`;

const same = (text) => text;
const swap = (from, to) => (text) => text.replaceAll(from, to);
const add = (more) => (text) => text + more;
const wire = (code) => swap('el("calculate").onclick = show;', code);
const inForm = swap("main>", "form>");
const savedOnWindows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
const toFiles = (files) => Object.entries(files).map(([path, content]) => ({ path, content }));

const calculator =
  (gate) =>
  (name, status, { js = same, html = same, css = "body { color: #eee }" }, message = "") => {
    const files = toFiles({ "calculator.js": js(SCRIPT), "index.html": html(HTML), "style.css": css });
    return { name, gate, candidate: { files }, status, message, runner: "inThread" };
  };
const sums = calculator("calculator-arithmetic-v1");
const page = calculator("calculator-ui-v1");

function js(name, status, files, tests, message = "") {
  const candidate = { files: toFiles(typeof files === "string" ? { "f.js": files } : files), tests };
  return { name, gate: "js-tests-v1", candidate, status, message, runner: "inThread" };
}
const DOUBLES = 'test("doubles", () => { assert.equal(f(2), 4); });';
const THROWS = 'test("refuses", () => { assert.throws(() => f(-1)); });';
const IMPORTS = `import { f } from "./f.js"; ${DOUBLES}`;

/** For one plain case of each gate, and for those that turn on the worker's own stack or memory. */
const inWorker = (plain) => ({ ...plain, runner: "inWorker" });

/** myxo-target.test.mjs has the rest. These are here so that a browser runs the two gates too. */
function myxo(gate, name, source, message) {
  const candidate = { files: toFiles({ "f.myx": source }), tests: 'weave "f.myx"\ntest "t" { expect f(2) is 4 }' };
  return inWorker({ name, gate, candidate, status: "Fail", message });
}

export const spin = {
  ...sums("an endless built-in", "Fail", { js: add("[].indexOf.call({ length: 2 ** 50 }, 1);") }, "too long. Remove"),
  runner: "untilWatchdog",
};

// prettier-ignore
export const cases = [
  inWorker(sums("correct sums", "Pass", {}, "653 results")),
  sums("a const function", "Pass", { js: swap("function calculate(a, b, operation)", "const calculate = (a, b, operation) =>") }),
  sums("a script that needs its own page", "Pass", { js: add('document.querySelector("main").id = "app";') }),
  sums("a wrong sum", "Fail", { js: swap("a - b", "b - a") }, 'calculator.js: calculate(10, 4, "-") must return the number 6, but it returned -6.'),
  sums("text for a number", "Fail", { js: swap("a + b", "`${a + b}`") }, 'returned "5"'),
  sums("no return", "Fail", { js: swap("return a + b", "return") }, "returned undefined"),
  sums("a promise for a number", "Fail", { js: swap("function calculate", "async function calculate") }, 'returned the object "a Promise"'),
  sums("a syntax error", "Fail", { js: swap("a * b;", "a * ;") }, "calculator.js, line 4"),
  sums("a thrown string", "Fail", { js: swap("new Error", "") }, "not an Error"),
  sums("a typo for a throw", "Fail", { js: swap("new Error", "new Eror") }, "ReferenceError"),
  sums("eval", "Fail", { js: add('eval("1");') }, "TypeError"),
  sums("a function's constructor", "Fail", { js: add('(async () => {}).constructor("1");') }, "TypeError"),
  inWorker(sums("a caught lack of memory", "Fail", { js: add("try { const all = []; for (;;) all.push({}); } catch {}") }, "16 MiB")),
  sums("8 MiB of data", "Pass", { js: add("const data = new Uint8Array(8 << 20);") }),
  inWorker(sums("endless recursion", "Fail", { js: add("(function down() { down(); })();") }, "stack")),
  inWorker(sums("recursion in a built-in", "Fail", { js: add('JSON.parse("[".repeat(1e6));') }, "stack")),
  sums("endless promise jobs", "Fail", { js: add("(function again() { Promise.resolve().then(again); })();") }, "a loop that never ends"),
  { ...sums("slow built-ins", "Fail", { js: add("for (const end = Date.now() + 400; Date.now() < end; ) [].indexOf.call({ length: 1e5 }, 1);") }, "a loop that never ends"), runner: "withFastClock" },
  spin,

  inWorker(page("a correct page", "Pass", {})),
  page("a BOM and CRLF", "Pass", { js: savedOnWindows, html: savedOnWindows }),
  page("a delegated listener", "Pass", { js: wire('addEventListener("click", (e) => e.target.closest("#calculate") && show());') }),
  page("a timer", "Pass", { js: wire('el("calculate").onclick = () => setTimeout(show, 300); setInterval(() => {}, 50);') }),
  page("ids as globals", "Pass", { js: swap('Number(el("a").value)', "a.valueAsNumber") }),
  page("everyday DOM calls", "Pass", { js: add(`
    const note = document.createElement("p");
    note.dataset.kind = "note"; note.style.fontSize = "2px"; note.innerText = "hi"; note.classList.toggle("on");
    document.body.append(note); note.append("!");
    document.querySelectorAll("input").forEach((input) => input.focus());
    const found = document.querySelector('p.on[data-kind="note"]');
    if (found !== note || !(note instanceof HTMLElement) || note.textContent !== "hi!" || note.style.fontSize !== "2px") throw 1;
    if (document.querySelector("nav") !== null || el("operation").options[el("operation").selectedIndex].value !== "+") throw 2;
    note.replaceChildren("x"); note.remove();`) }),
  page("a form that handles submit", "Pass", {
    html: (text) => inForm(text).replace('id="clear"', 'id="clear" type="button"'),
    js: wire('document.querySelector("form").addEventListener("submit", (e) => { e.preventDefault(); show(); });'),
  }),
  page("an empty result that is hidden", "Pass", { css: "#result:empty { display: none } @media print { main { display: none } }" }),
  page("a form that reloads", "Fail", { html: inForm }, "submits a form"),
  page("a listener that runs once", "Fail", { js: wire('el("calculate").addEventListener("click", show, { once: true });') }, "must show just 5"),
  page("an async listener that throws", "Fail", { js: wire('el("calculate").onclick = async () => shoe();') }, "shoe"),
  page("text added to text", "Fail", { js: swap("Number(", "(") }, 'must show just 19 in #result, but it shows "127"'),
  page("a clear that misses one", "Fail", { js: swap('el("b").value = ', "") }, '#b holds "9"'),
  page("a forged result", "Fail", { js: wire('Object.defineProperty(el("result"), "textContent", { get: () => "19" });') }, "must show just 19"),
  page("a host constructor", "Fail", { js: add('document.getElementById.constructor("1")();') }, "TypeError"),
  page("a page that doubles itself", "Fail", { js: add("for (;;) document.body.appendChild(document.body.cloneNode(true));") }, "far too much"),
  page("no stylesheet link", "Fail", { html: swap(/<link.*?>/g, "") }, 'add <link rel="stylesheet"'),
  page("a missing option", "Fail", { html: swap("<option>*", "<option>x") }, '<option value="*">'),
  page("a deferred script", "Fail", { html: swap("<script", "<script defer") }, "defer"),
  page("an early script", "Fail", { html: swap("<main>", "<main><script>1</script>") }, "end of <body>"),
  page("an inline handler", "Fail", { html: swap("<main", '<main onclick="show()"') }, "addEventListener"),
  page("an image added by the script", "Fail", { js: add(`document.body.insertAdjacentHTML("beforeend", '<img src="a.png">');`) }, "src=a.png"),
  page("a disabled fieldset", "Fail", { html: (text) => text.replace("<main>", "<main><fieldset disabled>") }, "fieldset"),
  page("controls hidden by CSS", "Fail", { css: "main { display: none }" }, "style.css: #a can't be seen"),
  page("an escaped url", "Fail", { css: 'a { content: "/*"; background: \\55 r\\l(a.png); content: "*/" }' }, 'remove "url("'),

  js("a classic script", "Pass", "const f = (n) => n * 2;", DOUBLES, "1 of 1"),
  js("modules", "Pass", { "f.js": 'import { two } from "./lib/two.js"; export const f = (n) => n * two;', "lib/two.js": "export const two = 2;" }, IMPORTS),
  js("a default export", "Pass", "export default (n) => n * 2;", `import f from "f.js"; ${DOUBLES}`),
  js("files saved on Windows", "Pass", savedOnWindows("function f(n) {\nreturn n * 2; }"), savedOnWindows(DOUBLES)),
  js("a script with its own assert", "Pass", "function assert() {} function f(n) { return n * 2; }", DOUBLES),
  js("an error class", "Pass", 'class Bad extends Error { constructor() { super(); this.name = "Bad"; } } function f() { throw new Bad(); }', THROWS),
  js("a TypeError that is asked for", "Pass", "function f() { throw new TypeError(); }", 'test("t", () => assert.throws(f, TypeError));'),
  js("equal structures", "Pass", "const f = () => ({ a: [1, new Set([2, 3])] });", 'test("t", () => assert.deepEqual(f(), { a: [1, new Set([3, 2])] }));'),
  js("unequal structures", "Fail", "const f = () => ({ a: [1] });", 'test("t", () => assert.deepEqual(f(), { a: [1, 2] }));', 'expected {"a": [1, 2]}, but got {"a": [1]}'),
  js("a wrong result", "Fail", "const f = (n) => n + 1;", DOUBLES, 'Test "doubles": f.js: for f(2), expected 4, but got 3.'),
  js("a wrong export", "Fail", "export function f(n) { return n; }", IMPORTS, "f.js: for f(2), expected 4, but got 2."),
  js("a forgotten export", "Fail", "function f(n) { return n * 2; }", IMPORTS, 'f.js must export "f"'),
  js("an export that is not wanted", "Fail", "export const f = (n) => n * 2;", DOUBLES, "f.js: `f` must be defined at the top level"),
  js("CommonJS", "Fail", "module.exports = 1;", DOUBLES, "remove `module.exports`"),
  js("a function named escape", "Pass", "const escape = () => 1;", 'test("t", () => assert.equal(escape(), 1));'),
  js("a module's syntax error", "Fail", "\nexport function f( {", IMPORTS, "f.js, line 2"),
  js("a crash", "Fail", "function f(n) {\n return m; }", DOUBLES, "f.js, line 2: f(2) threw"),
  js("a slip for a throw", "Fail", "function f(n) { return n.a.b; }", THROWS, "TypeError"),
  js("an async failure", "Fail", "const f = () => new Promise((done) => setTimeout(done, 500, 1));", 'test("t", async () => assert.equal(await f(), 2));', "expected 2, but got 1"),
  js("a promise that hangs", "Fail", "const f = () => new Promise(() => {});", 'test("t", async () => { await f(); });', "never settled"),
  js("a swallowed assertion", "Fail", "function f(back) { try { back(1); } catch {} }", 'test("t", () => f((n) => assert.equal(n, 2)));', "expected 2"),
  js("a gutted built-in", "Fail", "Array.prototype.forEach = () => {}; JSON.stringify = () => 1; const f = () => 0;", 'test("t", () => [1].forEach((n) => assert.equal(JSON.stringify(f()), JSON.stringify(n))));', 'expected "1"'),
  js("an import of the harness", "Fail", 'import { assert } from "host:harness"; export const f = (n) => n * 2;', IMPORTS, "can't import"),
  inWorker(js("deep recursion", "Pass", "const f = (n) => (n ? f(n - 1) + 1 : 0);", 'test("t", () => assert.equal(f(500), 500));')),
  js("an endless loop", "Fail", "function f() { for (;;); }", DOUBLES, "The call was f(2)"),
  js("no test file", "Unknown", "", undefined, "no tests"),
  js("no test in the file", "Unknown", 'try { test("mine", () => {}); } catch {}', "// test later", "no tests"),
  js("a broken test file", "Unknown", "", '\ntest("t", () => { secret secret });', "The test file has a syntax error on line 2."),

  myxo("myxo-check-v1", "an unknown name", "emit lenght([])", "lenght"),
  myxo("myxo-tests-v1", "a wrong result", "agent f(n) { report 3 }\nexpose f", "for f(2), expected 4, but got 3"),
];
