// Describes a host's data to a model: its types and the names of its fields, and never a value. A key can be a value too,
// such as an address or a customer's name, so a key is shown only where something marks it as a field's name.
import { isRecord } from "../../base/validate.js";
import { keyOf, listed, typeNameOf } from "../../editor/shapes.js";

export const DEEPEST = 3;
/** How many of the values that stand in one place, such as a list's rows, are looked at. */
const SAMPLE = 10_000;
/** A mesh with more keys than this is a table. */
const MOST_FIELDS = 40;

/** Words and at most two digits: no address, id, date or path. */
const NAME = /^(?!(?:\D*\d){3})[\p{L}_][\p{L}\p{N}_ -]{0,39}$/u;

const FIELD_WORDS = new Set(
  `account active address age amount at author balance body budget category cents city code color cost count country
  created currency customer date day days description discount due email enabled end fee first from height hours id is item
  items key kind label last length level limit max message method min minutes mode month name note number order owner paid
  path percent phone price priority qty quantity rate reason region retries role score seconds size sku source start state
  status stock subject tag tags target tax text threshold time timeout title to total type unit updated url user value
  version weight width x y year z`.split(/\s+/),
);

type Field = [key: string, item: unknown];

const wordsOf = (text: string): string[] =>
  text
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];

function asCrossed(given: unknown): unknown {
  const data = isRecord(given) && typeof given.toJSON === "function" ? (given.toJSON as () => unknown)() : given;
  return data instanceof Set ? [...data] : data;
}

function fieldsOf(mesh: object): Field[] {
  const entries = mesh instanceof Map ? [...(mesh as Map<unknown, unknown>)] : Object.entries(mesh);
  return entries.flatMap(([key, item]): Field[] => (typeof item === "function" ? [] : [[String(key), item]]));
}

/** The first `SAMPLE` of all the lists' items. */
function pooled(lists: unknown[][]): unknown[] {
  const items: unknown[] = [];
  for (const list of lists) items.push(...list.slice(0, SAMPLE - items.length));
  return items;
}

/** Whether a row is a record: other rows have most of its keys, or its values are of several types. */
function isRecordLike(fields: Field[], isShared: (key: string) => boolean, isAlone: boolean): boolean {
  if (fields.length > MOST_FIELDS || !fields.every(([key]) => NAME.test(key))) return false;
  const types = new Set(fields.map(([, item]) => typeNameOf(asCrossed(item))));
  types.delete("void");
  const shared = fields.filter(([key]) => isShared(key)).length;
  return shared * 2 > fields.length || (types.size > 1 && (isAlone || shared > 0));
}

function shapeOfMeshes(meshes: object[], known: ReadonlySet<string>, depth: number): string {
  const rows: Field[][] = [];
  const columns = new Map<string, unknown[]>();
  for (let i = 0, fieldCount = 0; i < meshes.length && fieldCount < SAMPLE * MOST_FIELDS; i++) {
    rows.push(fieldsOf(meshes[i]));
    fieldCount += rows[i].length;
    for (const [key, item] of rows[i]) (columns.get(key) ?? columns.set(key, []).get(key))?.push(item);
  }
  const valuesOf = (key: string): unknown[] => columns.get(key) ?? [];
  const isShared = (key: string): boolean => valuesOf(key).length > Math.max(1, rows.length / 2);
  const isKnown = (key: string): boolean =>
    NAME.test(key) && wordsOf(key).every((word) => FIELD_WORDS.has(word) || known.has(word));

  const shown = new Set<string>();
  for (const [i, fields] of rows.entries()) {
    if (meshes[i] instanceof Map || fields.every(([key]) => shown.has(key))) continue;
    const showsAll = isRecordLike(fields, isShared, rows.length === 1);
    for (const [key] of fields) if (showsAll || isKnown(key)) shown.add(key);
  }
  const inner = (items: unknown[]): string => shapeOf(items, known, depth + 1);
  const field = (key: string): string =>
    `${keyOf(key)}${valuesOf(key).length < rows.length ? "?" : ""}: ${inner(valuesOf(key))}`;
  const hidden = [...columns].flatMap(([key, items]) => (shown.has(key) ? [] : items));
  const parts = [listed([...shown], field), hidden.length > 0 ? `<key>: ${inner(hidden)}` : ""].filter(Boolean);
  return parts.length > 0 ? `{ ${parts.join(", ")} }` : "mesh";
}

/** `samples` stand in one place in the data, as a list's items do. Each type among them is named, `void` last. */
function shapeOf(samples: unknown[], known: ReadonlySet<string>, depth: number): string {
  const values = samples.slice(0, SAMPLE).map(asCrossed);
  const types = new Set(values.map(typeNameOf));
  if (types.delete("void")) types.add("void");
  const describe = (type: string): string => {
    if (depth >= DEEPEST || (type !== "list" && type !== "mesh")) return type;
    const alike = values.filter((value) => typeNameOf(value) === type) as object[];
    if (type === "mesh") return shapeOfMeshes(alike, known, depth);
    const items = pooled(alike as unknown[][]);
    return items.length > 0 ? `[${shapeOf(items, known, depth + 1)}]` : type;
  };
  return [...types].map(describe).join(" or ");
}

/** `task` is text that the model is sent anyway, so a key that is made of its words gives nothing away. */
export const shapeOfData = (data: unknown, task = ""): string => shapeOf([data], new Set(wordsOf(task)), 0);
