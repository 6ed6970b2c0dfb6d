// Concurrency: tasks, fibers and channels.
import type { BucketTasks } from "./task.js";

export const concurrency: BucketTasks = [
  {
    id: "parallel-triangles",
    text: "For each number n in the list `sizes`, dispatch a task that adds up the whole numbers from 1 to n. Emit the results in order, one on each line.",
    uses: "gather",
    example: { globals: { sizes: [3, 4] }, output: ["6", "10"] },
    hidden: [
      { globals: { sizes: [100, 1, 36] }, output: ["5050", "1", "666"] },
      { globals: { sizes: [63] }, output: ["2016"] },
      { globals: { sizes: [] }, output: [] },
    ],
  },
  {
    id: "parallel-halves",
    text: "`left` and `right` are non-empty lists of numbers. Dispatch two tasks, each of which finds the largest number in one list. Emit the sum of the two results.",
    uses: "gather",
    example: { globals: { left: [1, 8], right: [5, 2] }, output: ["13"] },
    hidden: [
      { globals: { left: [310, 42, 77], right: [16, 900, 61] }, output: ["1210"] },
      { globals: { left: [-14, -29], right: [-50] }, output: ["-64"] },
      { globals: { left: [73], right: [24, 25, 26] }, output: ["99"] },
    ],
  },
  {
    id: "awaited-reversal",
    text: "Start a fiber that reverses the string `word`. Wait for the fiber, and emit its result.",
    uses: "spawn",
    example: { globals: { word: "stop" }, output: ["pots"] },
    hidden: [
      { globals: { word: "drawer" }, output: ["reward"] },
      { globals: { word: "stressed" }, output: ["desserts"] },
      { globals: { word: "fjord" }, output: ["drojf"] },
    ],
  },
  {
    id: "channel-relay",
    text: "Start two fibers that share a channel. One sends each number in the list `readings` to the channel, and then closes it. The other emits each number that it receives, plus 100.",
    uses: "give",
    example: { globals: { readings: [1, 2] }, output: ["101", "102"] },
    hidden: [
      { globals: { readings: [48, 0, -135, 48] }, output: ["148", "100", "-35", "148"] },
      { globals: { readings: [777] }, output: ["877"] },
      { globals: { readings: [] }, output: [] },
    ],
  },
  {
    id: "take-turns",
    text: "`calls` and `answers` are lists of strings. Start one fiber for each list, `calls` first. A fiber emits its strings one by one, and lets the other fiber run after each.",
    uses: "yield",
    example: { globals: { calls: ["a", "b"], answers: ["x", "y"] }, output: ["a", "x", "b", "y"] },
    hidden: [
      {
        globals: { calls: ["tick", "tock", "chime"], answers: ["hush"] },
        output: ["tick", "hush", "tock", "chime"],
      },
      { globals: { calls: ["marco"], answers: ["polo", "echo!"] }, output: ["marco", "polo", "echo!"] },
      { globals: { calls: [], answers: ["alone"] }, output: ["alone"] },
    ],
  },
];
