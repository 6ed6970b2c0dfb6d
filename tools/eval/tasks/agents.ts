// Agents: recursion, closures, defaults, rest parameters and pipelines.
import type { BucketTasks } from "./task.js";

export const agents: BucketTasks = [
  {
    id: "deep-total",
    text: "Write an agent `deep_total(item)`. The item is a number, or a list of such items, nested to any depth. It reports the sum of all the numbers.",
    example: { call: "deep_total([1, [2, 3]])", gives: 6 },
    hidden: [
      { call: "deep_total([[[[[40]]], 7], [], [100, [-5]]])", gives: 142 },
      { call: "deep_total(77)", gives: 77 },
      { call: "deep_total([[], [[]]])", gives: 0 },
    ],
  },
  {
    id: "record-tracker",
    text: "Write an agent `make_tracker()` that reports a new agent. The new agent takes a positive number, and reports the highest number that it has been given so far.",
    example: { given: { best: "make_tracker()" }, call: "[best(3), best(1), best(7)]", gives: [3, 3, 7] },
    hidden: [
      { given: { t: "make_tracker()" }, call: "[t(52), t(88), t(61), t(88)]", gives: [52, 88, 88, 88] },
      { given: { t: "make_tracker()", u: "make_tracker()" }, call: "[t(95), u(14), t(23)]", gives: [95, 14, 95] },
      { call: "make_tracker()(406)", gives: 406 },
    ],
  },
  {
    id: "default-unit",
    text: 'Write an agent `label` with the parameters `amount` and `unit`. The unit may be left out, and is then "kg". It reports a string: the amount, a space and the unit.',
    example: { call: '[label(3), label(2, "m")]', gives: ["3 kg", "2 m"] },
    hidden: [
      { call: "label(740)", gives: "740 kg" },
      { call: 'label(19, "litres")', gives: "19 litres" },
      { call: 'label(0, "ohms")', gives: "0 ohms" },
    ],
  },
  {
    id: "spread-of-many",
    text: "Write an agent `spread` that takes any number of numbers as separate arguments. It reports the largest minus the smallest, or 0 if there are none.",
    example: { call: "spread(4, 9, 2)", gives: 7 },
    hidden: [
      { call: "spread(-30, 115, 8, 64, 99, -2)", gives: 145 },
      { call: "spread(56)", gives: 0 },
      { call: "spread()", gives: 0 },
      { call: "spread(210, 190)", gives: 20 },
    ],
  },
  {
    id: "positive-cubes",
    text: "Write an agent `positive_cubes(numbers)`. It reports the sum of the cubes of the numbers in the list that are above 0.",
    uses: "pipeline",
    example: { call: "positive_cubes([2, -5, 1])", gives: 9 },
    hidden: [
      { call: "positive_cubes([11, -12, 0, 6])", gives: 1547 },
      { call: "positive_cubes([-7, -9])", gives: 0 },
      { call: "positive_cubes([10, 10, 3])", gives: 2027 },
    ],
  },
];
