// Shaping data: parsing, filtering and transforming lists and meshes.
import type { BucketTasks } from "./task.js";

const order = (status: string, cents: number) => ({ status, cents });
const player = (name: string, score: number) => ({ name, score });

export const data: BucketTasks = [
  {
    id: "paid-total",
    text: '`orders` is a list of meshes with the keys "status" and "cents". Emit the sum of the cents of the orders whose status is "paid".',
    example: { globals: { orders: [order("paid", 300), order("open", 50), order("paid", 25)] }, output: ["325"] },
    hidden: [
      { globals: { orders: [order("unpaid", 910), order("paid", 4417), order("refunded", 8)] }, output: ["4417"] },
      { globals: { orders: [order("paid", 1203), order("paid", 1203), order("paid", 71)] }, output: ["2477"] },
      { globals: { orders: [] }, output: ["0"] },
    ],
  },
  {
    id: "vote-tally",
    text: "`votes` is a list of strings. Emit one line for each different string, in order of first appearance: the string, a space, and how often it appears.",
    example: { globals: { votes: ["yes", "no", "yes"] }, output: ["yes 2", "no 1"] },
    hidden: [
      { globals: { votes: ["teal", "mauve", "mauve", "ochre", "mauve"] }, output: ["teal 1", "mauve 3", "ochre 1"] },
      { globals: { votes: ["abstain", "abstain"] }, output: ["abstain 2"] },
      { globals: { votes: [] }, output: [] },
    ],
  },
  {
    id: "top-scorer",
    text: '`players` is a non-empty list of meshes with the keys "name" and "score". Emit the name of the player with the highest score. In a tie, the earlier one wins.',
    example: { globals: { players: [player("Kim", 4), player("Lee", 9)] }, output: ["Lee"] },
    hidden: [
      { globals: { players: [player("Oona", 31), player("Pavel", 120), player("Quin", 47)] }, output: ["Pavel"] },
      { globals: { players: [player("Rafa", 66), player("Sunil", 66)] }, output: ["Rafa"] },
      { globals: { players: [player("Tove", -8), player("Umar", -3)] }, output: ["Umar"] },
    ],
  },
  {
    id: "parse-settings",
    text: "Write an agent `parse_settings(text)`. The text is one or more key=value pairs, separated by semicolons. It reports a mesh of those keys and values, as strings.",
    example: { call: 'parse_settings("mode=dark;size=12")', gives: { mode: "dark", size: "12" } },
    hidden: [
      { call: 'parse_settings("zone=utc")', gives: { zone: "utc" } },
      { call: 'parse_settings("host=oak;port=8125;tls=off")', gives: { host: "oak", port: "8125", tls: "off" } },
      { call: 'parse_settings("motto=go slow;nick=")', gives: { motto: "go slow", nick: "" } },
    ],
  },
  {
    id: "long-names",
    text: "`names` is a list of lower-case strings. Emit those with more than 4 letters, one on each line, in upper case and in alphabetical order.",
    example: { globals: { names: ["walnut", "fig", "almond"] }, output: ["ALMOND", "WALNUT"] },
    hidden: [
      { globals: { names: ["quince", "pear", "guava", "lychee"] }, output: ["GUAVA", "LYCHEE", "QUINCE"] },
      { globals: { names: ["yuzu", "tamarind"] }, output: ["TAMARIND"] },
      { globals: { names: ["kiwi"] }, output: [] },
    ],
  },
];
