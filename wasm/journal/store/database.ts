// The store's SQLite file. Users keep it, so a released version of the schema is only ever migrated, never changed.
import { closeSync, mkdirSync, openSync } from "node:fs";
import path from "node:path";
import Sqlite from "libsql";
import { messageOf } from "../../base/errors.js";
import { pack, unpack } from "../../fence/receipts.js";

/** "Myxo", which tells our files from other programs'. */
const APPLICATION_ID = 0x4d79786f;
const LOCK_WAIT_MS = 30_000;

/** Each takes the schema from its index to the next version. */
const MIGRATIONS = [
  `CREATE TABLE runs (
    key INTEGER PRIMARY KEY AUTOINCREMENT, account TEXT NOT NULL, id TEXT NOT NULL, call_prefix TEXT NOT NULL UNIQUE,
    digest TEXT NOT NULL, started INTEGER NOT NULL, status TEXT NOT NULL, claim TEXT, header TEXT, script TEXT NOT NULL,
    labels TEXT NOT NULL DEFAULT '[]', result TEXT, UNIQUE (account, id));
  CREATE INDEX unfinished_runs ON runs (account, digest) WHERE status <> 'ended';
  CREATE TABLE journal (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, position INTEGER NOT NULL, entry TEXT NOT NULL,
    PRIMARY KEY (run, position));
  CREATE TABLE ledger (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, seq INTEGER NOT NULL, outcome TEXT NOT NULL,
    entry TEXT NOT NULL, PRIMARY KEY (run, seq));
  CREATE TABLE questions (
    id INTEGER PRIMARY KEY AUTOINCREMENT, run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, seq INTEGER NOT NULL,
    kind TEXT NOT NULL, call TEXT NOT NULL, answer TEXT, UNIQUE (run, seq, kind));
  CREATE TABLE spending (
    call_id TEXT PRIMARY KEY, account TEXT NOT NULL, capability TEXT NOT NULL, time INTEGER NOT NULL, units TEXT NOT NULL);
  CREATE INDEX spending_by_time ON spending (account, capability, time);
  CREATE TABLE labels (account TEXT NOT NULL, label TEXT NOT NULL, origin TEXT NOT NULL, PRIMARY KEY (account, label));
  CREATE TABLE windows (
    account TEXT NOT NULL, capability TEXT NOT NULL, ms INTEGER NOT NULL, since INTEGER NOT NULL, units TEXT NOT NULL,
    calls INTEGER NOT NULL, PRIMARY KEY (account, capability, ms));`,
];

type Parameter = string | number | null;

/** JSON that keeps NaN, the infinities and -0. */
export const toColumn = (data: unknown): string => JSON.stringify(pack(data));
export const fromColumn = (text: string): unknown => unpack(JSON.parse(text));

export class Database {
  readonly #sqlite: Sqlite.Database;
  readonly #statements = new Map<string, Sqlite.Statement<[Parameter[]]>>();

  constructor(file: string) {
    try {
      // It holds every argument and result. SQLite gives its side files the same mode.
      mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
      closeSync(openSync(file, "a", 0o600));
      this.#sqlite = new Sqlite(file);
      this.#sqlite.exec(`PRAGMA busy_timeout = ${LOCK_WAIT_MS}; PRAGMA foreign_keys = ON`);
      this.transaction(() => this.#migrate());
      this.#sqlite.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
    } catch (cause) {
      throw new Error(`Can't open the store ${file}: ${messageOf(cause)}`, { cause });
    }
  }

  rows<Row>(sql: string, ...values: Parameter[]): Row[] {
    return this.#prepared(sql).all(values) as Row[];
  }

  /** Gives the number of rows that it changed. */
  write(sql: string, ...values: Parameter[]): number {
    return this.#prepared(sql).run(values).changes;
  }

  /**
   * Holds the file's write lock from the start, so that what `work` reads stays true. A commit always outlives the
   * process. If it `outlivesPower`, it and all before it are on the disk too.
   */
  transaction<T>(work: () => T, { outlivesPower = false } = {}): T {
    if (outlivesPower) this.#sqlite.exec("PRAGMA synchronous = FULL");
    this.write("BEGIN IMMEDIATE");
    try {
      const result = work();
      this.write("COMMIT");
      return result;
    } finally {
      if (this.#sqlite.inTransaction) this.write("ROLLBACK");
      if (outlivesPower) this.#sqlite.exec("PRAGMA synchronous = NORMAL");
    }
  }

  close(): void {
    this.#statements.clear();
    this.#sqlite.close();
  }

  #prepared(sql: string): Sqlite.Statement<[Parameter[]]> {
    let statement = this.#statements.get(sql);
    if (!statement) this.#statements.set(sql, (statement = this.#sqlite.prepare<[Parameter[]]>(sql)));
    return statement;
  }

  #migrate(): void {
    const [{ version, id, tables }] = this.rows<Record<string, number>>(
      `SELECT user_version AS version, application_id AS id, (SELECT count(*) FROM sqlite_master) AS tables
       FROM pragma_user_version, pragma_application_id`,
    );
    if (tables > 0 && id !== APPLICATION_ID) throw new Error("it is another program's database. Name a new file");
    if (version > MIGRATIONS.length)
      throw new Error(
        `it has version ${version}, but this release reads up to ${MIGRATIONS.length}. Upgrade myxo-wasm`,
      );
    if (version === MIGRATIONS.length) return;
    for (const migration of MIGRATIONS.slice(version)) this.#sqlite.exec(migration);
    this.#sqlite.exec(`PRAGMA user_version = ${MIGRATIONS.length}; PRAGMA application_id = ${APPLICATION_ID}`);
  }
}
