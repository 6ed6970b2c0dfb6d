// Finds capabilities for a model, and describes a few at a time.
import { hostOf } from "../../wasm/ai/write/host.js";
import { describeGrant } from "../../wasm/ai/write/prompt.js";
import { isRecord } from "../../wasm/base/validate.js";
import { budgetsOf, describeWindow } from "../../wasm/fence/budgets.js";
import type { McpTool } from "../../wasm/types.js";
import type { Catalogue } from "./catalogue.js";

const PAGE_SIZE = 8;
const NAMES_PER_PAGE = 60;

const HINTS = {
  readOnlyHint: "read-only",
  destructiveHint: "destructive",
  idempotentHint: "idempotent",
  openWorldHint: "reaches outside",
};

const wordsOf = (text: string): string[] =>
  text
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** A word counts for more in a name, and for less the more tools have it. */
function ranked(catalogue: Catalogue, query: string): string[] {
  const entries = catalogue.names.map((name) => {
    const about: unknown = catalogue.toolOf(name)?.description;
    const text = typeof about === "string" ? about.toLowerCase() : "";
    return { name, lower: name.toLowerCase(), text, score: name === query ? Infinity : 0 };
  });
  for (const word of new Set(wordsOf(query))) {
    const stem = word.length > 4 ? word.replace(/(?:ies|es|s|ing|ed)$/, "") : word;
    const found = entries.filter(({ lower, text }) => lower.includes(stem) || text.includes(stem));
    for (const entry of found)
      entry.score += (entry.lower.includes(stem) ? 3 : 1) * Math.log(1 + entries.length / found.length);
  }
  return entries
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ name }) => name);
}

function notesOn({ outputSchema, annotations }: McpTool & { annotations?: unknown }): string[] {
  const hints = Object.entries(HINTS).filter(([key]) => isRecord(annotations) && annotations[key] === true);
  return [
    ...(outputSchema
      ? []
      : ["It gives text. If that is JSON, read it with from_json(text), or in Python json.loads(text)."]),
    ...(hints.length > 0 ? [`Its server says, unverified: ${hints.map(([, hint]) => hint).join(", ")}.`] : []),
  ];
}

async function describe(catalogue: Catalogue, names: string[]): Promise<string[]> {
  const { tools, policy, budgets } = catalogue.grantsOf(names);
  const { grants } = await hostOf({ mcp: { tools, call: () => null }, policy });
  return grants.map((grant) => {
    const shared = budgetsOf(budgets, grant.name).map((budget) => {
      const bounds = [budget.total, budget.calls === undefined ? undefined : `${budget.calls} calls`];
      return `All runs together may spend ${bounds.filter((each) => each !== undefined).join(" in ")} ${describeWindow(budget)}.`;
    });
    const notes = tools.filter(({ name }) => name === grant.name).flatMap(notesOn);
    return [describeGrant(grant), ...shared, ...notes].join("\n  ");
  });
}

/** With no query it gives only names. Pages count from 1. */
export async function search(catalogue: Catalogue, query: string, page: number): Promise<string> {
  const isListing = query.trim() === "";
  const found = isListing ? catalogue.names : ranked(catalogue, query.trim());
  const size = isListing ? NAMES_PER_PAGE : PAGE_SIZE;
  const shown = found.slice((page - 1) * size, page * size);
  if (shown.length === 0)
    return `Nothing matches. Try other words, or no query for all ${catalogue.names.length} names.`;
  const lines = isListing
    ? [shown.join(", "), "Search for a name to get its signature."]
    : await describe(catalogue, shown);
  const rest = found.length - page * size;
  return [...lines, ...(rest > 0 ? [`${rest} more: ask for page ${page + 1}.`] : [])].join("\n");
}
