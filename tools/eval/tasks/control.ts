// Control flow: loops, branches, `match` and `attempt`.
import type { BucketTasks } from "./task.js";

export const control: BucketTasks = [
  {
    id: "collatz-steps",
    text: "Write an agent `collatz_steps(n)`. One step halves an even n, or turns an odd n into 3 * n + 1. It reports how many steps it takes for n to become 1.",
    example: { call: "collatz_steps(6)", gives: 8 },
    hidden: [
      { call: "collatz_steps(27)", gives: 111 },
      { call: "collatz_steps(1)", gives: 0 },
      { call: "collatz_steps(1024)", gives: 10 },
    ],
  },
  {
    id: "shape-area",
    text: 'Write an agent `area(shape)`. A shape is a list: ["square", side] or ["rectangle", width, height]. It reports the area, or 0 for any other list.',
    uses: "match",
    example: { call: 'area(["rectangle", 2, 5])', gives: 10 },
    hidden: [
      { call: 'area(["square", 13])', gives: 169 },
      { call: 'area(["rectangle", 17, 3])', gives: 51 },
      { call: 'area(["circle", 21])', gives: 0 },
    ],
  },
  {
    id: "double-or-bad",
    text: '`texts` is a list of strings. For each, convert it to a whole number and emit twice that number. If the conversion fails, emit "bad" and go on.',
    uses: "attempt",
    example: { globals: { texts: ["4", "x", "10"] }, output: ["8", "bad", "20"] },
    hidden: [
      { globals: { texts: ["plenty", "-36", "0"] }, output: ["bad", "-72", "0"] },
      { globals: { texts: ["617", "", "n/a"] }, output: ["1234", "bad", "bad"] },
      { globals: { texts: ["58"] }, output: ["116"] },
    ],
  },
  {
    id: "ticket-price",
    text: "Write an agent `ticket_price(age)`. It reports 0 for an age under 5, 6 for an age under 18, 12 for an age under 65, and 8 for any other.",
    example: { call: "ticket_price(30)", gives: 12 },
    hidden: [
      { call: "ticket_price(4)", gives: 0 },
      { call: "ticket_price(5)", gives: 6 },
      { call: "ticket_price(18)", gives: 12 },
      { call: "ticket_price(65)", gives: 8 },
    ],
  },
  {
    id: "first-overdraft",
    text: "Write an agent `first_overdraft(changes)`. A balance starts at 0, and each number in the list is added to it in turn. It reports the index of the number that first makes the balance negative, or -1 if none does.",
    example: { call: "first_overdraft([10, -4, -7, 20])", gives: 2 },
    hidden: [
      { call: "first_overdraft([-15, -15])", gives: 0 },
      { call: "first_overdraft([40, -40, 9])", gives: -1 },
      { call: "first_overdraft([33, -11, -11, -11, -11, -11])", gives: 4 },
    ],
  },
];
