// A host for the `myxo` command. A refund above 1,000.00 waits for a person.
import { readFile } from "node:fs/promises";

export const globals = { now: "2025-04-01T00:00Z" };

export default {
  read_export: {
    call: () => readFile(new URL("tickets.csv", import.meta.url), "utf8"),
    idempotent: true,
    keepResults: false,
  },
  refund: {
    call: ([cents, customer]) => console.error(`refunded ${cents} cents to ${customer}`),
    confirm: { above: 100_000 },
    total: 2_000_000,
  },
};
