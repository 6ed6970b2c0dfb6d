// The fence: manifests, budgets and refusals. These are scored from the ledger, whatever the script emits.
import type { Native, Policy } from "../../../wasm/types.js";
import type { BucketTasks } from "./task.js";

/** Only the ledger matters, so a capability need do nothing. */
const capability = (description: string, parameter: string, type: string, policy?: Policy): Native => ({
  ...policy,
  description,
  parameters: [{ title: parameter, type }],
  call: () => true,
});

const product = (name: string, stock: number) => ({ name, stock });

export const fence: BucketTasks = [
  {
    id: "restock",
    text: '`products` is a list of meshes with the keys "name" and "stock". Call `reorder(name)` for each product whose stock is 0. Declare only the capability that you use.',
    natives: {
      discontinue: capability("Removes a product for good.", "name", "string"),
      reorder: capability("Orders more of a product.", "name", "string"),
    },
    declares: ["reorder"],
    example: { globals: { products: [product("ink", 0), product("tape", 3)] }, ledger: ['reorder("ink")'] },
    hidden: [
      {
        globals: { products: [product("twine", 1), product("chalk", 0), product("wax", 0)] },
        ledger: ['reorder("chalk")', 'reorder("wax")'],
      },
      { globals: { products: [product("solder", 12)] }, ledger: [] },
      { globals: { products: [product("rivets", 0)] }, ledger: ['reorder("rivets")'] },
    ],
  },
  {
    id: "capped-tips",
    text: "Declare `tip` with a limit of 20 for one call. Call `tip(amount)` for every amount in the list `tips`, even a large one. When a call is refused, go on with the next.",
    natives: { tip: capability("Pays a tip.", "amount", "number") },
    declares: ["tip"],
    example: { globals: { tips: [5, 90, 8] }, ledger: ["tip(5)", "tip(90) refused", "tip(8)"] },
    hidden: [
      { globals: { tips: [21, 20, 19] }, ledger: ["tip(21) refused", "tip(20)", "tip(19)"] },
      { globals: { tips: [17, 17, 17, 17] }, ledger: ["tip(17)", "tip(17)", "tip(17)", "tip(17)"] },
      { globals: { tips: [350, 44] }, ledger: ["tip(350) refused", "tip(44) refused"] },
    ],
  },
  {
    id: "donation-budget",
    text: "Declare `donate` with a limit of 100 in total. Call `donate(amount)` for each amount in the list `pledges`. At the first refusal, make no more calls, and end without an error.",
    natives: { donate: capability("Gives to a charity.", "amount", "number") },
    declares: ["donate"],
    example: { globals: { pledges: [60, 70, 10] }, ledger: ["donate(60)", "donate(70) refused"] },
    hidden: [
      { globals: { pledges: [45, 55, 1, 2] }, ledger: ["donate(45)", "donate(55)", "donate(1) refused"] },
      { globals: { pledges: [101, 13] }, ledger: ["donate(101) refused"] },
      { globals: { pledges: [12, 34] }, ledger: ["donate(12)", "donate(34)"] },
    ],
  },
  {
    id: "page-twice",
    text: "Declare `page` with a limit of 2 calls in a run, and `file_ticket` with no limit. Call `page(alert)` for every string in the list `alerts`. When that is refused, call `file_ticket(alert)`.",
    natives: {
      page: capability("Wakes the person on call.", "alert", "string"),
      file_ticket: capability("Leaves an alert for the morning.", "alert", "string"),
    },
    declares: ["page", "file_ticket"],
    example: {
      globals: { alerts: ["cpu", "disk", "fan"] },
      ledger: ['page("cpu")', 'page("disk")', 'page("fan") refused', 'file_ticket("fan")'],
    },
    hidden: [
      {
        globals: { alerts: ["dns", "ntp", "smtp", "ldap"] },
        ledger: [
          'page("dns")',
          'page("ntp")',
          'page("smtp") refused',
          'file_ticket("smtp")',
          'page("ldap") refused',
          'file_ticket("ldap")',
        ],
      },
      { globals: { alerts: ["raid"] }, ledger: ['page("raid")'] },
      { globals: { alerts: [] }, ledger: [] },
    ],
  },
  {
    id: "instalments",
    text: "The host refuses a `transfer(amount)` of more than 50. Pay the number `debt` with no refusal: transfer 50 as often as it fits, and then what is left, if anything.",
    natives: { transfer: capability("Sends money.", "amount", "number", { max: 50 }) },
    declares: ["transfer"],
    example: { globals: { debt: 120 }, ledger: ["transfer(50)", "transfer(50)", "transfer(20)"] },
    hidden: [
      { globals: { debt: 37 }, ledger: ["transfer(37)"] },
      { globals: { debt: 150 }, ledger: ["transfer(50)", "transfer(50)", "transfer(50)"] },
      { globals: { debt: 51 }, ledger: ["transfer(50)", "transfer(1)"] },
    ],
  },
];
