// Which labels could reach which capabilities, for a plan. It takes no account of order, so it misses none.
import type { Capability } from "../fence/capabilities.js";
import { isAccepted, originsOfGlobals } from "../fence/labels.js";
import type { Flow, Options } from "../types.js";

/** `reachable` are the capabilities that the script could call. */
export function flowsOf(reachable: [string, Capability][], options: Options): Flow[] {
  const { globalLabels, store, account, moduleLoader, loaderAccepts = [] } = options;
  const loader = ["the loader", { accepts: loaderAccepts, confirmAbove: Infinity }] as const;
  const sources = [
    ...(store?.labelsOf(account) ?? []).map(({ label }) => ({ label, name: "the account" })),
    ...originsOfGlobals(globalLabels).map(({ label, global = "" }) => ({ label, name: global })),
    ...reachable.flatMap(([name, { labels }]) => labels.map((label) => ({ label, name }))),
  ];
  return [...new Set(sources.map(({ label }) => label))].sort().flatMap((label) => {
    const from = sources.filter((source) => source.label === label).map(({ name }) => name);
    return [...reachable, ...(moduleLoader ? [loader] : [])].map(([to, { accepts, confirmAbove }]): Flow => {
      const outcome = isAccepted(accepts, label) ? "accepted" : confirmAbove < Infinity ? "asks" : "refused";
      return { label, from, to, outcome };
    });
  });
}
