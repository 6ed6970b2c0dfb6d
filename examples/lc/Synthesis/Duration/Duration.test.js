// What duration.js must do. The model sees the failures, never this file.
/* global test, assert */
import { toSeconds } from "./duration.js";

const cases = [
  ["45s", 45],
  ["2m", 120],
  ["1h30m", 5400],
  ["10h0m7s", 36007],
  ["", null],
  ["90", null],
  ["1h 30m", null],
  ["5 minutes", null],
];

for (const [text, seconds] of cases) {
  test(`toSeconds("${text}") is ${seconds}`, () => assert.equal(toSeconds(text), seconds));
}
