// A place in the program being generated: what is in scope there, and what code there may do.

/**
 * A name always holds one type, so code is right whichever scope it finds the name in. There are few, so they are
 * often shadowed, seeded again and captured. A `leaf` agent calls no other and a `branch` only leaves, so calls end.
 */
export const NAMES = {
  number: ["a", "b", "n", "score"],
  string: ["s", "t", "word"],
  list: ["xs", "ys"],
  mesh: ["m", "box"],
  leaf: ["f", "g"],
  branch: ["p", "q"],
};

export const DATA_TYPES = ["number", "number", "string", "list", "mesh"];

export class Place {
  #seeded = new Set();
  #outer;

  /** How many more blocks, loops and levels of expression may be nested here. */
  blocks = 3;
  loops = 2;
  operators = 3;
  /** The types of agent that may be called. */
  callable = ["leaf", "branch"];
  capabilities = [];
  /** It emits nothing and seldom looks outside its agent, so it can be memoized. */
  isPure = false;
  isInAgent = false;
  isInFiber = false;
  isInAttempt = false;

  /** `traits` are those of `generate`. */
  constructor(dice, traits, changes) {
    Object.assign(this, { dice, traits }, changes);
  }

  /** A new scope inside this one. */
  inner(changes = {}, names = []) {
    const place = new Place(this.dice, this.traits, { ...this, ...changes });
    place.#outer = this;
    for (const name of names) place.#seeded.add(name);
    return place;
  }

  seed(type) {
    const name = this.dice.pick(NAMES[type]);
    this.#seeded.add(name);
    return name;
  }

  /** Whether to slip in a mistake. Most are made where they are rescued, so that most programs run to their end. */
  slips() {
    return this.dice.below(this.isInAttempt && !this.isInAgent ? 30 : 1200) === 0;
  }

  /** A name in scope, if there is one. By a slip it is one that is seeded later, or never. */
  name(type) {
    const staysInAgent = this.isPure && type in { number: 1, string: 1, list: 1, mesh: 1 } && this.dice.percent(90);
    return this.dice.pick(this.slips() ? NAMES[type] : NAMES[type].filter((name) => this.#has(name, staysInAgent)));
  }

  #has(name, staysInAgent) {
    if (this.#seeded.has(name)) return true;
    return this.#outer !== undefined && (this.#outer.isPure || !staysInAgent) && this.#outer.#has(name, staysInAgent);
  }
}
