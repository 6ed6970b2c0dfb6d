// Which labelled data a run may have seen. A script can leak by any choice that it makes, so a run has one set of
// labels, which only grows, and every call carries all of it. A sealed value's labels go only where the value goes.
import { isRecord, rule } from "../base/validate.js";
import type { LabelOrigin, Options } from "../types.js";

const EVERY_LABEL = "*";

const isLabel = (name: unknown): boolean => typeof name === "string" && /^[\p{L}\d_.:-]{1,64}$/u.test(name);
const areLabels = (names: unknown): boolean => Array.isArray(names) && names.every(isLabel);

export const someLabels = rule('a list of words, such as ["private"]', areLabels);
export const acceptedLabels = rule(
  'a list of words, such as ["private"], or ["*"] for all',
  (names) => Array.isArray(names) && names.every((name) => name === EVERY_LABEL || isLabel(name)),
);
export const labelsByName = rule(
  'lists of words by name, such as { rows: ["private"] }',
  (given) => isRecord(given) && Object.values(given).every(areLabels),
);

export const isAccepted = (accepts: readonly string[], label: string): boolean =>
  accepts.includes(label) || accepts.includes(EVERY_LABEL);

export const unionOf = (a: readonly string[] = [], b: readonly string[] = []): string[] => [...new Set([...a, ...b])];

/** What both accept. One that says nothing leaves it to the other. */
export function acceptedByBoth(a?: readonly string[], b?: readonly string[]): readonly string[] | undefined {
  return a && b ? unionOf(a, b).filter((label) => isAccepted(a, label) && isAccepted(b, label)) : (a ?? b);
}

export const originsOfGlobals = (globalLabels: Options["globalLabels"] = {}): LabelOrigin[] =>
  Object.entries(globalLabels).flatMap(([global, labels]) => labels.map((label) => ({ label, global })));

/** Of several origins of one label, it keeps the first. */
export const distinct = (origins: LabelOrigin[]): LabelOrigin[] =>
  origins.filter(({ label }, place) => origins.findIndex((each) => each.label === label) === place);

export const namesOf = (origins: readonly LabelOrigin[]): string[] => origins.map(({ label }) => label).sort();

function describeOrigin({ label, cap, seq, global, runId }: LabelOrigin): string {
  const source = cap === undefined ? global && `the global \`${global}\`` : `call ${seq ?? "?"}, of \`${cap}\``;
  return `"${label}" data${source ? ` from ${source}` : ""}${runId === undefined ? "" : " in another run"}`;
}

export const describeOrigins = (origins: readonly LabelOrigin[]): string => origins.map(describeOrigin).join(" and ");

/** Labels that outlive a run. */
export interface AccountLabels {
  /** Asked at each call, since another run may have added to them. */
  read(): LabelOrigin[];
  /** They must be kept by the time that it returns. */
  add(origins: LabelOrigin[]): void;
}

export class Labels {
  #ofRun: LabelOrigin[] = [];
  /** By the `seq` of the call that gave the value. */
  readonly #ofSeals = new Map<number, LabelOrigin[]>();
  readonly #account: AccountLabels | undefined;

  constructor(first: LabelOrigin[], account: AccountLabels | undefined) {
    this.#account = account;
    this.add(first);
  }

  /** The run's, with those that its account has by now. */
  current(): LabelOrigin[] {
    if (this.#account) this.add(this.#account.read());
    return this.#ofRun;
  }

  add(origins: LabelOrigin[]): void {
    const grown = distinct([...this.#ofRun, ...origins]);
    if (grown.length === this.#ofRun.length) return;
    this.#ofRun = grown;
    this.#account?.add(grown);
  }

  ofSeals(seals: readonly number[]): LabelOrigin[] {
    return seals.reduce<LabelOrigin[]>((all, seq) => distinct([...all, ...(this.#ofSeals.get(seq) ?? [])]), []);
  }

  /** For a run that has ended in a way that any of its sealed values could have brought about. */
  revealAll(): void {
    this.add(this.ofSeals([...this.#ofSeals.keys()]));
  }

  seal(seq: number, origins: LabelOrigin[]): void {
    this.#ofSeals.set(seq, distinct(origins));
  }
}
