// Seals a ledger with a chain of HMACs, so that whoever holds the key can later tell whether it was changed.
// docs/embedding.md gives the format. Stored receipts depend on every byte that is signed, so a change needs a new version.
import type { Entry } from "../types.js";
import { aString, isRecord, requireThat, rule, validate } from "../base/validate.js";

const VERSION = 1;
const HMAC = { name: "HMAC", hash: "SHA-256" };
/** A ledger's values nest at most 1,000 deep, inside an entry. */
const MAX_DEPTH = 1010;

/** A secret: text, bytes, or a WebCrypto key for HMAC with SHA-256. */
export type ReceiptKey = string | Uint8Array | Parameters<typeof crypto.subtle.sign>[1];

export interface ReceiptOptions {
  /** What the ledger is of, such as a job's id. Without it, any receipt under the key can pass for any other. */
  subject?: string;
}

/** A sealed ledger, as plain JSON. Read it through `verify`. */
export interface Receipt {
  version: number;
  links: { entry: unknown; mac: string }[];
  /** Signs the end of the chain, which is what shows a truncation. */
  mac: string;
}

export type Verification =
  | { ok: true; audit: Entry[] }
  | {
      ok: false;
      reason: string;
      /** How many entries, from the first, are as they were sealed. */
      intact: number;
    };

class NotPlain extends TypeError {}

function deeper(depth: number): number {
  if (depth >= MAX_DEPTH) throw new NotPlain("A ledger's entry can't hold a cycle, or data nested over 1,000 deep");
  return depth + 1;
}

const numberText = (number: number): string => (Object.is(number, -0) ? "-0" : String(number));

/** A copy that JSON keeps exactly. NaN, the infinities and -0 become `{ $: "NaN" }`; a real `$` key gains a `$`. */
export function pack(value: unknown, depth = 0): unknown {
  if (typeof value === "number" && (!Number.isFinite(value) || Object.is(value, -0))) return { $: numberText(value) };
  if (Array.isArray(value)) return Array.from(value, (item) => pack(item, deeper(depth)));
  if (!isPlain(value)) return value;
  const present = Object.entries(value).filter(([, item]) => item !== undefined);
  return Object.fromEntries(present.map(([key, item]) => [key.replace(/^\$+$/, "$$$&"), pack(item, deeper(depth))]));
}

export function unpack(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(unpack);
  if (!isRecord(value)) return value;
  if (Object.hasOwn(value, "$")) return Number(value.$);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key.replace(/^\$(\$+)$/, "$1"), unpack(item)]));
}

const isPlain = (value: unknown): value is Record<string, unknown> =>
  Object.prototype.toString.call(value) === "[object Object]";

/** Compact JSON with sorted keys, since stores such as PostgreSQL's `jsonb` reorder them. */
function canonical(value: unknown, depth = 0): string {
  if (typeof value === "number") return numberText(value);
  if (typeof value === "string" || typeof value === "boolean" || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${Array.from(value, (item) => canonical(item, deeper(depth))).join()}]`;
  if (!isPlain(value)) throw new NotPlain("A ledger's entry can hold only plain data, as `audit` does");
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonical(value[key], deeper(depth))}`).join()}}`;
}

const utf8 = new TextEncoder();

const aKey = rule("a string or a Uint8Array that is not empty, or a CryptoKey for HMAC with SHA-256", (key) => {
  if (typeof key === "string" || key instanceof Uint8Array) return key.length > 0;
  if (!(key instanceof CryptoKey)) return false;
  return key.algorithm.name === HMAC.name && (key.algorithm as HmacKeyAlgorithm).hash.name === HMAC.hash;
});

async function importKey(key: ReceiptKey): Promise<CryptoKey> {
  requireThat(key, aKey, "key");
  if (key instanceof CryptoKey) return key;
  const bytes = typeof key === "string" ? utf8.encode(key) : new Uint8Array(key);
  return crypto.subtle.importKey("raw", bytes, HMAC, false, ["sign", "verify"]);
}

function subjectOf(options: ReceiptOptions): string {
  validate(options, { subject: aString });
  return options.subject ?? "";
}

const signedBytes = (subject: string, previous: string, role: "entry" | "end", body: unknown): BufferSource =>
  utf8.encode(canonical(["myxo-receipt", VERSION, subject, previous, role, body]));

async function sign(key: CryptoKey, bytes: BufferSource): Promise<string> {
  const mac = new Uint8Array(await crypto.subtle.sign(HMAC, key, bytes));
  return Array.from(mac, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** WebCrypto compares in constant time. */
async function isSigned(key: CryptoKey, bytes: BufferSource, mac: unknown): Promise<boolean> {
  if (typeof mac !== "string" || !/^[0-9a-f]{64}$/.test(mac)) return false;
  const expected = Uint8Array.from(mac.match(/../g) ?? [], (pair) => parseInt(pair, 16));
  return crypto.subtle.verify(HMAC, key, expected, bytes);
}

const aLedger = rule("a run's `audit`: an array of entries", (audit) => Array.isArray(audit) && audit.every(isPlain));

/** Seals a copy of the ledger. */
export async function seal(audit: readonly Entry[], key: ReceiptKey, options: ReceiptOptions = {}): Promise<Receipt> {
  requireThat(audit, aLedger, "audit");
  const subject = subjectOf(options);
  const entries = audit.map((entry) => pack(entry));
  const secret = await importKey(key);
  const links: Receipt["links"] = [];
  let mac = "";
  for (const entry of entries) {
    mac = await sign(secret, signedBytes(subject, mac, "entry", entry));
    links.push({ entry, mac });
  }
  return { version: VERSION, links, mac: await sign(secret, signedBytes(subject, mac, "end", links.length)) };
}

/** Gives the ledger back if it is as it was sealed. It rejects only for a bad key or option, never for a bad receipt. */
export async function verify(receipt: unknown, key: ReceiptKey, options: ReceiptOptions = {}): Promise<Verification> {
  const subject = subjectOf(options);
  const secret = await importKey(key);
  const audit: Entry[] = [];
  const broken = (reason: string): Verification => ({ ok: false, reason, intact: audit.length });
  if (!isRecord(receipt) || !Array.isArray(receipt.links)) return broken("it is not a receipt from `seal`");
  if (receipt.version !== VERSION) return broken(`only a receipt of version ${VERSION} can be read`);

  const orWrongKey = (): string => (audit.length === 0 ? ", or the key or subject is another" : "");
  let previous = "";
  for (const link of receipt.links as unknown[]) {
    const { entry, mac } = isRecord(link) ? link : {};
    const position = `entry ${audit.length + 1}`;
    let bytes: BufferSource;
    try {
      bytes = signedBytes(subject, previous, "entry", entry);
    } catch (thrown) {
      if (thrown instanceof NotPlain) return broken(`${position} is not plain data`);
      throw thrown;
    }
    const copy = unpack(entry) as Entry;
    if (!(await isSigned(secret, bytes, mac)))
      return broken(`${position} was changed, moved or removed${orWrongKey()}`);
    audit.push(copy);
    previous = mac as string;
  }
  const isWhole = await isSigned(secret, signedBytes(subject, previous, "end", audit.length), receipt.mac);
  return isWhole ? { ok: true, audit } : broken(`entries are missing from the end${orWrongKey()}`);
}
