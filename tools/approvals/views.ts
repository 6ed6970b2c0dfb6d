// The parts of the approvals page. A script, a tool or a model wrote much of their text, so it is only ever text.
import { describeCall, visible } from "../gateway/questions.js";
import type { BudgetRow, RunView } from "./api.js";

type Child = Node | string;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const child of children) made.append(typeof child === "string" ? visible(child) : child);
  return made;
}

/** With its heading, or nothing if it has no rows. */
function table(heading: HTMLElement, titles: string[], rows: Child[][]): Node[] {
  const row = (tag: "th" | "td", cells: Child[]): Node => element("tr", ...cells.map((cell) => element(tag, cell)));
  const body = element("tbody");
  for (const cells of rows) body.append(row("td", cells));
  return rows.length > 0 ? [heading, element("table", element("thead", row("th", titles)), body)] : [];
}

export const budgetTable = (level: "h2" | "h4", budgets: BudgetRow[]): Node[] =>
  table(
    element(level, "Budgets"),
    ["Capability", "Budget", "Left"],
    budgets.map(({ capability, limit, left }) => [capability, limit, left]),
  );

function listing(source: string, markedLine?: number): Node {
  const list = element("ol");
  for (const [i, line] of source.trimEnd().split(/\r?\n/).entries())
    list.append(element("li", i + 1 === markedLine ? element("mark", line) : line));
  return list;
}

function outcomeOf({ outcome, decision, error, result, labels }: RunView["ledger"][number]): string {
  const decided = decision?.by && `${decision.approved ? "approved" : "refused"} by ${decision.by}`;
  return [outcome, labels && `carried ${labels.join(", ")}`, decided, error ?? result].filter(Boolean).join(" · ");
}

export function runDetails({ source, language, plan, budgets, ledger, error }: RunView, markedLine?: number): Node[] {
  return [
    element("h4", language === "python" ? "Script, in Python" : "Script, in Myxo"),
    listing(source, markedLine),
    ...(error === undefined ? [] : [element("pre", error)]),
    ...table(
      element("h4", "Plan"),
      ["Capability", "Most calls", "Largest sum"],
      Object.entries(plan.bounds).map(([name, { calls, worstValue }]) => [name, String(calls), String(worstValue)]),
    ),
    ...table(
      element("h4", "Where labels could go"),
      ["Label", "To", "Outcome"],
      (plan.flows ?? []).map(({ label, to, outcome }) => [label, to, outcome]),
    ),
    ...budgetTable("h4", budgets),
    ...table(
      element("h4", "Ledger"),
      ["Line", "Call", "Outcome"],
      ledger.map((entry) => [String(entry.line), element("code", describeCall(entry)), outcomeOf(entry)]),
    ),
  ];
}
