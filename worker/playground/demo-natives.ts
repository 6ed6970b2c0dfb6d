// The playground's capabilities. They only pretend: none touches the network, storage or the page.
// Their ceilings and descriptions are in web/running/host.ts.
import { NotPerformed, type Call } from "myxo-wasm";

const LONGEST_SLEEP_MS = 10_000;

const INVOICES = [
  { payee: "Hosting", amount: 40 },
  { payee: "Domains", amount: 15 },
  { payee: "Gift cards", amount: 900 },
  { payee: "Backups", amount: 25 },
];

const PRICES = new Map<unknown, number>(Object.entries({ tea: 3, cake: 5 }));

export const demoNatives: Record<string, Call> = {
  invoices: () => INVOICES,

  pay([amount, payee]) {
    if (typeof amount !== "number" || typeof payee !== "string") {
      throw new NotPerformed('`pay` takes an amount and a payee, as in pay(40, "Hosting")');
    }
    return "paid";
  },

  notify([text]) {
    if (typeof text !== "string") throw new NotPerformed('`notify` takes a string, as in notify("All done")');
    return "sent";
  },

  lookup: ([item]) => PRICES.get(item),
  spend: ([amount]) => amount,
  sh: () => "",

  sleep([ms]) {
    if (typeof ms !== "number" || !(ms >= 0 && ms <= LONGEST_SLEEP_MS)) {
      throw new NotPerformed(`\`sleep\` takes 0 to ${LONGEST_SLEEP_MS} milliseconds, as in sleep(500)`);
    }
    return new Promise((resolve) => setTimeout(resolve, ms));
  },
};
