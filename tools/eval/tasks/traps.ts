// Traps: each tempts a habit from another language that gives a wrong answer in Myxo.
import type { BucketTasks } from "./task.js";

export const traps: BucketTasks = [
  {
    // `==` compares lists by identity.
    id: "mirror-list",
    text: "Write an agent `is_mirror(items)`. It reports live if the list is equal to its own reverse, and dead if not.",
    example: { call: "is_mirror([1, 2, 1])", gives: true },
    hidden: [
      { call: "is_mirror([64, 35, 35, 64])", gives: true },
      { call: "is_mirror([64, 35, 36, 64])", gives: false },
      { call: "is_mirror([[81], 9, [81]])", gives: true },
    ],
  },
  {
    // Keys are strings, and `+` joins those.
    id: "number-keys",
    text: "Write an agent `key_total(table)`. Each key of the mesh is a whole number, written as a string. It reports the sum of the keys, as a number.",
    example: { call: 'key_total({"1": "a", "20": "b"})', gives: 21 },
    hidden: [
      { call: 'key_total({"404": "gone", "500": "broken", "-4": "odd"})', gives: 900 },
      { call: 'key_total({"73": 1000})', gives: 73 },
      { call: "key_total({})", gives: 0 },
    ],
  },
  {
    // `contains` finds no part of a string, and `find` gives 0 for a match at the start.
    id: "mentions",
    text: "Write an agent `mentions(messages, word)`. It reports how many of the strings in the list have the word somewhere in them.",
    example: { call: 'mentions(["a red hat", "blue", "bored"], "red")', gives: 2 },
    hidden: [
      { call: 'mentions(["rain today", "no rain, no rain", "sunny", "train"], "rain")', gives: 3 },
      { call: 'mentions(["north", "south"], "west")', gives: 0 },
      { call: 'mentions(["moss"], "moss")', gives: 1 },
    ],
  },
  {
    // `%` has the sign of its left side.
    id: "clock-shift",
    text: "Write an agent `shift_hour(hour, change)`. It reports the hour, from 0 to 23, that a 24-hour clock shows `change` hours after `hour`. The change may be negative.",
    example: { call: "shift_hour(1, -3)", gives: 22 },
    hidden: [
      { call: "shift_hour(19, 9)", gives: 4 },
      { call: "shift_hour(6, -59)", gives: 19 },
      { call: "shift_hour(11, -35)", gives: 0 },
    ],
  },
  {
    // Lists are shared, and `push` changes its own.
    id: "keep-original",
    text: "Write an agent `extended(items, item)`. It reports a list of the items with `item` added at the end. The list that it was given must stay as it was.",
    example: { given: { old: "[1]" }, call: "[extended(old, 2), old]", gives: [[1, 2], [1]] },
    hidden: [
      {
        given: { xs: "[57, 58]" },
        call: "[extended(xs, 59), xs]",
        gives: [
          [57, 58, 59],
          [57, 58],
        ],
      },
      { given: { xs: "[]" }, call: '[extended(xs, "elm"), extended(xs, "yew")]', gives: [["elm"], ["yew"]] },
      { call: "extended([92], [93])", gives: [92, [93]] },
    ],
  },
];
