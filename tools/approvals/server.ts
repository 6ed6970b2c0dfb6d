// Serves the approvals page. Its token is made here and stored nowhere, so no gateway, server or model ever has it.
import { readFile } from "node:fs/promises";
import { formatError, messageOf } from "../../wasm/base/errors.js";
import { excerpt } from "../../wasm/base/excerpt.js";
import { describeWindow } from "../../wasm/fence/budgets.js";
import type { BudgetLeft, Store } from "../../wasm/journal/store/index.js";
import type { Budget } from "../../wasm/types.js";
import type { Config } from "../gateway/config.js";
import { listen, newToken } from "../gateway/loopback.js";
import { answer, clearLabels } from "./answers.js";
import { type Answer, type BudgetRow, type Overview, RUNS_PER_PAGE, type RunView } from "./api.js";
import { DOCUMENT, STYLE } from "./document.js";

const SCRIPTS = ["approvals/page.js", "approvals/views.js", "approvals/api.js", "gateway/questions.js"];

const HEADERS = {
  "content-security-policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; " +
    "frame-ancestors 'none'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'",
  "cache-control": "no-store",
  "x-content-type-options": "nosniff",
};

const respond = (type: string, body: string, status = 200): Response =>
  new Response(body, { status, headers: { ...HEADERS, "content-type": `${type}; charset=utf-8` } });

const describeBounds = ({ total, calls }: Pick<Budget, "total" | "calls">): string =>
  [total?.toString(), calls !== undefined && `${calls} ${calls === 1 ? "call" : "calls"}`].filter(Boolean).join(" in ");

const rowOf = ({ capability, budget, left }: BudgetLeft): BudgetRow => ({
  capability,
  limit: `${describeBounds(budget)} ${describeWindow(budget)}`,
  left: describeBounds(left),
});

async function viewOf(store: Store, id: string, account: string): Promise<RunView> {
  const { result, audit, ...run } = store.record(id, account);
  const error = result?.error;
  return {
    ...run,
    ledger: audit.map((entry) => ({
      ...entry,
      result: "result" in entry ? excerpt(JSON.stringify(entry.result)) : undefined,
    })),
    plan: error?.kind === "syntax" ? { bounds: {} } : await store.plan(id, account),
    budgets: store.leftFor(id, account).map(rowOf),
    error: error && run.status === "ended" ? formatError(error) : undefined,
  };
}

/** Gives the address, which has the token. */
export async function servePage(store: Store, config: Config | undefined, port: number): Promise<string> {
  const files = new Map([
    ["/", ["text/html", DOCUMENT]],
    ["/page.css", ["text/css", STYLE]],
  ]);
  for (const name of SCRIPTS)
    files.set(`/${name}`, ["text/javascript", await readFile(new URL(`../${name}`, import.meta.url), "utf8")]);

  const overview = (page: number): Overview => ({
    waiting: store.waiting(),
    labelled: store.labelledAccounts().map((account) => ({ account, origins: store.labelsOf(account) })),
    budgets: config ? store.left(config.budgets, config.account).map(rowOf) : [],
    runs: store.runs({ limit: RUNS_PER_PAGE, skip: page * RUNS_PER_PAGE }),
  });

  async function dataFor(request: Request, { pathname, searchParams: query }: URL): Promise<unknown> {
    if (pathname === "/answer" && request.method === "POST") return answer(store, (await request.json()) as Answer);
    if (pathname === "/clear" && request.method === "POST") return clearLabels(store, String(await request.json()));
    if (pathname === "/run") return viewOf(store, query.get("id") ?? "", query.get("account") ?? "");
    if (pathname === "/overview") return overview(Math.trunc(Number(query.get("page"))) || 0);
    throw new Error(`There is nothing at ${pathname}`);
  }

  async function fetch(request: Request): Promise<Response> {
    const url = new URL(request.url);
    const file = files.get(url.pathname);
    try {
      return file
        ? respond(file[0], file[1])
        : respond("application/json", JSON.stringify(await dataFor(request, url)));
    } catch (thrown) {
      return respond("text/plain", messageOf(thrown), 400);
    }
  }

  const token = newToken();
  return `${await listen({ port, token, publicPaths: [...files.keys()], fetch })}/#${token}`;
}
