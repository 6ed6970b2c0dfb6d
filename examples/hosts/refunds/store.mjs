// Keeps one run in SQLite: its journal, people's decisions, and its ledger.
import Database from "libsql";

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS run (id INTEGER PRIMARY KEY CHECK (id = 1), header TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS journal (position INTEGER PRIMARY KEY, entry TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS approvals (call_id TEXT PRIMARY KEY, call TEXT NOT NULL, approved INTEGER);
  CREATE TABLE IF NOT EXISTS ledger (seq INTEGER PRIMARY KEY, cap TEXT NOT NULL, outcome TEXT NOT NULL, entry TEXT NOT NULL);`;

export function openStore(file) {
  const db = new Database(file);
  db.exec(SCHEMA);
  const read = (sql, ...values) => db.prepare(sql).all(values);
  const write = (sql, ...values) => db.prepare(sql).run(values);

  return {
    loadJournal() {
      const [run] = read("SELECT header FROM run");
      if (!run) return undefined;
      const rows = read("SELECT entry FROM journal ORDER BY position");
      return { ...JSON.parse(run.header), entries: rows.map(({ entry }) => JSON.parse(entry)) };
    },

    // A position can be written once. So if two processes go on from one journal, the slower fails before its next call.
    appendToJournal: db.transaction(({ entries, ...header }, added) => {
      write("INSERT OR IGNORE INTO run VALUES (1, ?)", JSON.stringify(header));
      const first = entries.length - added.length;
      added.forEach((entry, index) => write("INSERT INTO journal VALUES (?, ?)", first + index, JSON.stringify(entry)));
    }),

    /** A person's decision on this call, or "later" once it is queued for one. */
    approvalOf(call) {
      write("INSERT OR IGNORE INTO approvals VALUES (?, ?, NULL)", call.callId, JSON.stringify(call));
      const [{ approved }] = read("SELECT approved FROM approvals WHERE call_id = ?", call.callId);
      return approved === null ? "later" : approved === 1;
    },

    /** Whether that call was waiting. */
    decide(callId, approved) {
      const sql = "UPDATE approvals SET approved = ? WHERE call_id = ? AND approved IS NULL";
      return write(sql, Number(approved), callId).changes === 1;
    },

    // A resumed run gives the whole ledger again, with its pending entry now settled.
    saveLedger: db.transaction((audit) => {
      for (const entry of audit) {
        write("REPLACE INTO ledger VALUES (?, ?, ?, ?)", entry.seq, entry.cap, entry.outcome, JSON.stringify(entry));
      }
    }),
  };
}
