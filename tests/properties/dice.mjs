// Seeded choices. A seed gives the same ones on every machine, so a failure's seed is enough to repeat it.

export class Dice {
  #state;

  constructor(seed) {
    this.#state = Math.imul(seed + 1, 0x9e3779b1);
  }

  /** A whole number from 0 to just below `limit`, by xorshift32. */
  below(limit) {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return Math.floor(((this.#state >>> 0) / 2 ** 32) * limit);
  }

  percent(chance) {
    return this.below(100) < chance;
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  /** Calls one of the `[weight, make]` choices. A weight of `false` rules its choice out. */
  choose(choices) {
    let ticket = this.below(choices.reduce((sum, [weight]) => sum + Number(weight), 0));
    return choices.find(([weight]) => (ticket -= Number(weight)) < 0)[1]();
  }

  several(least, most, make) {
    return Array.from({ length: least + this.below(most - least + 1) }, make);
  }
}
