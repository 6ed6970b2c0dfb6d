// Getting into and out of the sandbox.
import { formatMicroseconds, printHeader, printRow } from "../table.mjs";

const ROWS = [
  { name: "oneLine", label: "one line", peer: "fresh QuickJS" },
  { name: "pricingRule", label: "pricing rule", peer: "fresh QuickJS" },
  { name: "nativeCall", label: "native call", peer: "QuickJS call" },
  { name: "recordList", label: "10,000 records", peer: "JSON" },
];

const formatRatio = (ratio) => (ratio < 0.2 ? `1/${Math.round(1 / ratio)}` : ratio.toFixed(2));

export async function reportCrossings(host, { rounds }) {
  printHeader(host.title, "myxo µs", "peer", "peer µs", "myxo / peer");
  for (const row of ROWS) {
    const { myxo, peer } = await host.call("timeCrossing", row.name, rounds);
    const ratio = formatRatio(myxo.median / peer.median);
    printRow(row.label, formatMicroseconds(myxo), row.peer, formatMicroseconds(peer), ratio);
  }
}
