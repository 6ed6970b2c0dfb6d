// What duration.js must do. The model sees the failures, never this file.
/* global test, assert */
import { toSeconds } from "./duration.js";

const cases = [
  ["seconds", "45s", 45],
  ["minutes", "2m", 120],
  ["two parts", "1h30m", 5400],
  ["three parts", "10h0m7s", 36007],
  ["no part", "", null],
  ["no unit", "90", null],
  ["a space", "1h 30m", null],
  ["a word", "5 minutes", null],
];

for (const [name, text, seconds] of cases) test(name, () => assert.equal(toSeconds(text), seconds));
