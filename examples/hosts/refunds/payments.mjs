// Stands in for a payment provider. It has a database of its own, so a payment and the host's record of it can't share
// a transaction. Like a real provider it pays once for each idempotency key, and doesn't know one ticket from another.
import Database from "libsql";

export function openPayments(file) {
  const db = new Database(file);
  db.exec(`CREATE TABLE IF NOT EXISTS payments (
    idempotency_key TEXT PRIMARY KEY, ticket TEXT NOT NULL, cents INTEGER NOT NULL, requests INTEGER NOT NULL)`);
  const pay = db.prepare("INSERT INTO payments VALUES (?, ?, ?, 1) ON CONFLICT DO UPDATE SET requests = requests + 1");
  return {
    async refund(ticket, cents, idempotencyKey) {
      pay.run(idempotencyKey, ticket, cents);
      return { ticket, cents };
    },
  };
}
