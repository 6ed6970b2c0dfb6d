// Stands in for a payment provider. It has a database of its own, so a payment and the host's record of it can't share
// a transaction. Like many real ones it has no idempotency keys: asked twice, it pays twice. It only keeps a reference.
import Database from "libsql";

export function openPayments(file) {
  const db = new Database(file);
  db.exec(
    "CREATE TABLE IF NOT EXISTS payments (reference TEXT NOT NULL, ticket TEXT NOT NULL, cents INTEGER NOT NULL)",
  );
  return {
    async refund(ticket, cents, reference) {
      db.prepare("INSERT INTO payments VALUES (?, ?, ?)").run(reference, ticket, cents);
      return { ticket, cents };
    },
    async find(reference) {
      return db.prepare("SELECT ticket, cents FROM payments WHERE reference = ?").all(reference).at(0);
    },
  };
}
