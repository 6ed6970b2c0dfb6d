// The approvals page's script. A card keeps its place once it is answered, so no other can slide under the pointer.
import type { Question, RunSummary } from "../../wasm/journal/store/records.js";
import { describeCall, describeLabel, questionOf } from "../gateway/questions.js";
import { type Answer, type Overview, RUNS_PER_PAGE, type RunView } from "./api.js";
import { budgetTable, element, runDetails } from "./views.js";

const POLL_MS = 2000;

const CHOICES = {
  approval: { field: "reason", label: "Reason (optional)", verdicts: { approve: "Approve", refuse: "Refuse" } },
  unknown: {
    field: "result",
    label: "Its result, as JSON (optional)",
    verdicts: { happened: "It took effect", notHappened: "It did not" },
  },
} as const;

const part = (id: string): HTMLButtonElement => document.getElementById(id) as HTMLButtonElement;
const textOf = (thrown: unknown): string => (thrown instanceof Error ? thrown.message : String(thrown));

async function request<Data>(path: string, body?: Answer | string): Promise<Data> {
  const headers = { authorization: `Bearer ${location.hash.slice(1)}` };
  const response = await fetch(path, { headers, ...(body && { method: "POST", body: JSON.stringify(body) }) }).catch(
    () => {
      throw new Error("`myxo approvals --page` is not answering. Start it again, and open the address that it prints.");
    },
  );
  if (response.status === 401) throw new Error("Open the whole address that `myxo approvals --page` printed.");
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()) as Data;
}

async function showRun(place: HTMLElement, account: string, id: string, line?: number): Promise<void> {
  try {
    const view = await request<RunView>(`/run?${new URLSearchParams({ account, id }).toString()}`);
    place.replaceChildren(...runDetails(view, line));
  } catch (thrown) {
    place.replaceChildren(element("p", textOf(thrown)));
  }
}

/** Loads a run when it is opened. */
function disclosure(summary: HTMLElement, account: string, id: string, line?: number): HTMLDetailsElement {
  const body = element("div", "Loading…");
  const details = element("details", summary, body);
  details.addEventListener("toggle", () => details.open && void showRun(body, account, id, line));
  return details;
}

interface Card {
  form: HTMLFieldSetElement;
  status: HTMLElement;
}

const cards = new Map<number, Card>();

function addCard({ id, account, runId, call }: Question, isOpen: boolean): void {
  const { field, label, verdicts } = CHOICES[call.outcome ?? "approval"];
  const input = element("input");
  const form = Object.assign(element("fieldset", element("label", label, input)), { className: "actions" });
  const status = Object.assign(element("p"), { role: "status" });

  async function send(verdict: Answer["verdict"]): Promise<void> {
    form.disabled = true;
    try {
      status.textContent = await request<string>("/answer", { id, verdict, [field]: input.value });
      status.className = "";
    } catch (thrown) {
      Object.assign(status, { textContent: textOf(thrown), className: "fault" });
      form.disabled = false;
    }
  }

  for (const [verdict, title] of Object.entries(verdicts) as [Answer["verdict"], string][]) {
    form.appendChild(element("button", title)).addEventListener("click", () => void send(verdict));
  }
  const summary = element("summary", `Line ${call.line} of run ${runId}, account ${account}`);
  const details = Object.assign(disclosure(summary, account, runId, call.line), { open: isOpen });
  const heading = element("h3", `${id}. ${questionOf(call)}`);
  part("waiting").append(element("article", heading, element("pre", describeCall(call, 2)), form, status, details));
  cards.set(id, { form, status });
}

function showWaiting(waiting: Question[]): void {
  const count = waiting.length === 1 ? "1 call is waiting." : `${waiting.length || "No"} calls are waiting.`;
  if (part("count").textContent !== count) part("count").textContent = count;
  for (const [i, question] of waiting.entries()) if (!cards.has(question.id)) addCard(question, i === 0);
  const open = new Set(waiting.map(({ id }) => id));
  for (const [id, { form, status }] of cards) {
    if (open.has(id) || form.disabled) continue;
    form.disabled = true;
    status.textContent = "It was answered elsewhere, or its run has ended.";
  }
}

let shownLabels = "[]";

function showLabels(labelled: Overview["labelled"]): void {
  if (JSON.stringify(labelled) === shownLabels) return;
  shownLabels = JSON.stringify(labelled);
  const articles = labelled.map(({ account, origins }) => {
    const button = element("button", "Clear its labels");
    button.addEventListener("click", () => {
      button.disabled = true;
      request("/clear", account).catch((thrown: unknown) => button.after(element("p", textOf(thrown))));
    });
    const read = `The account ${account} has read ${origins.map(describeLabel).join(" and ")}.`;
    return element(
      "article",
      element("p", `${read} Clear that only once its model has started a new conversation.`),
      button,
    );
  });
  part("labels").replaceChildren(...(articles.length > 0 ? [element("h2", "Labels"), ...articles] : []));
}

let shownRuns = new Map<string, HTMLElement>();

/** A run's element is kept while its status holds, so one that is open stays open. */
function showRuns(runs: RunSummary[]): void {
  const entries = runs.map((run) => {
    const key = JSON.stringify(run);
    const summary = element("summary", `${new Date(run.started).toLocaleString()} · ${run.status} · ${run.id}`);
    return [key, shownRuns.get(key) ?? disclosure(summary, run.account, run.id)] as const;
  });
  const hasChanged = entries.length !== shownRuns.size || entries.some(([key]) => !shownRuns.has(key));
  shownRuns = new Map(entries);
  if (runs.length === 0) part("runs").textContent = "There are none.";
  else if (hasChanged) part("runs").replaceChildren(...shownRuns.values());
}

let page = 0;

async function refresh(): Promise<void> {
  try {
    const { waiting, labelled, budgets, runs } = await request<Overview>(`/overview?page=${page}`);
    part("trouble").textContent = "";
    showWaiting(waiting);
    showLabels(labelled);
    part("budgets").replaceChildren(...budgetTable("h2", budgets));
    showRuns(runs);
    part("newer").hidden = page === 0;
    part("older").hidden = runs.length < RUNS_PER_PAGE;
  } catch (thrown) {
    part("trouble").textContent = textOf(thrown);
  }
}

for (const [id, step] of Object.entries({ newer: -1, older: 1 })) {
  part(id).addEventListener("click", () => {
    page = Math.max(0, page + step);
    void refresh();
  });
}

for (;;) {
  await refresh();
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
}
