// The approvals page's markup and style. Neither has any data in it: page.ts adds that, as text.

export const DOCUMENT = `<!doctype html>
<html lang="en">
  <meta charset="utf-8" />
  <meta name="viewport" content="width=device-width, initial-scale=1" />
  <title>Approvals · Myxo</title>
  <link rel="icon" href="data:," />
  <link rel="stylesheet" href="/page.css" />
  <script type="module" src="/approvals/page.js"></script>
  <main>
    <h1>Approvals</h1>
    <p id="trouble" class="fault" role="alert"></p>
    <h2>Waiting</h2>
    <p id="count" role="status"></p>
    <div id="waiting"></div>
    <div id="labels"></div>
    <div id="budgets"></div>
    <h2>Runs</h2>
    <div id="runs"></div>
    <p class="actions"><button id="newer">Newer</button><button id="older">Older</button></p>
  </main>
</html>
`;

export const STYLE = `
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; --line: light-dark(#d4d4d0, #44443f); }
body { margin: 0; background: light-dark(#fafaf7, #171715); color: light-dark(#1c1c1a, #ecece6); }
main { max-width: 56rem; margin: auto; padding: 0.5rem 1rem 2rem; overflow-wrap: anywhere; }
h3, h4 { margin: 0.75rem 0 0.25rem; }
article, #runs > details { margin: 0.5rem 0; padding: 0.5rem 1rem; border: 1px solid var(--line); border-radius: 8px; }
pre, code, ol { font: 0.875rem/1.5 ui-monospace, monospace; white-space: pre-wrap; }
pre, ol { margin: 0.5rem 0; padding: 0.5rem; border-radius: 6px; background: light-dark(#efefea, #252522); }
ol { padding-left: 3.25rem; }
li { min-height: 1.5em; }
mark { background: light-dark(#fbe8a6, #5a4a12); color: inherit; }
table { width: 100%; border-collapse: collapse; font-size: 0.875rem; }
th, td { padding: 0.25rem 0.5rem 0.25rem 0; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; }
th { overflow-wrap: normal; }
summary { padding: 0.25rem 0; cursor: pointer; }
fieldset { min-width: 0; margin: 0; padding: 0; border: 0; }
.actions { display: flex; flex-wrap: wrap; align-items: end; gap: 0.5rem; }
label { display: grid; flex: 1 1 14rem; font-size: 0.875rem; }
button, input { min-width: 0; padding: 0.4rem 0.9rem; font: inherit; font-size: 1rem; }
.fault { color: light-dark(#a3190f, #ff9c92); }
p:empty { margin: 0; }
`;
