// Describes a host's data to a model: its types and the names of its fields, and never a value. A key can be a value too,
// such as an address or a customer's name, so a key is shown only where something marks it as a field's name.
import { isRecord } from "../../base/validate.js";
import { DEEPEST, keyOf, listed, typeNameOf } from "../../editor/shapes.js";

/** How many items of a list or a mesh are looked at. */
const SAMPLE = 64;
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

/** Whether the first mesh is a record: the others have mostly its keys, or it has values of several types. */
function isRecordLike([first, ...others]: object[], fields: Field[]): boolean {
  if (first instanceof Map || fields.length > MOST_FIELDS || !fields.every(([key]) => NAME.test(key))) return false;
  if (others.length === 0) {
    const types = new Set(fields.map(([, item]) => typeNameOf(asCrossed(item))));
    types.delete("void");
    return types.size > 1;
  }
  const isShared = ([key]: Field): boolean => others.every((other) => Object.hasOwn(other, key));
  return fields.filter(isShared).length * 2 > fields.length;
}

/** `samples` stand in one place in the data, as a list's items do. The first that is not void decides the type. */
function shapeOf(samples: unknown[], known: ReadonlySet<string>, depth: number): string {
  const values = samples.slice(0, SAMPLE).map(asCrossed);
  const type = typeNameOf(values.find((value) => value !== null && value !== undefined));
  if (depth >= DEEPEST || (type !== "list" && type !== "mesh")) return type;
  const alike = values.filter((value) => typeNameOf(value) === type) as object[];
  const inner = (items: unknown[]): string => shapeOf(items, known, depth + 1);
  if (type === "list") {
    const items = (alike as unknown[][]).flatMap((list) => list.slice(0, SAMPLE));
    return items.length > 0 ? `[${inner(items)}]` : type;
  }

  const fields = fieldsOf(alike[0]);
  const isKnown = (key: string): boolean =>
    NAME.test(key) && wordsOf(key).every((word) => FIELD_WORDS.has(word) || known.has(word));
  const showsAll = isRecordLike(alike, fields);
  const isShown = ([key]: Field): boolean => showsAll || (!(alike[0] instanceof Map) && isKnown(key));
  const column = (key: string): unknown[] => alike.map((mesh) => (mesh as Record<string, unknown>)[key]);
  const shown = listed(fields.filter(isShown), ([key]) => `${keyOf(key)}: ${inner(column(key))}`);
  const hidden = fields.filter((field) => !isShown(field)).map(([, item]) => item);
  const parts = [shown, hidden.length > 0 ? `<key>: ${inner(hidden)}` : ""].filter(Boolean);
  return parts.length > 0 ? `{ ${parts.join(", ")} }` : type;
}

/** `task` is text that the model is sent anyway, so a key that is made of its words gives nothing away. */
export const shapeOfData = (data: unknown, task = ""): string => shapeOf([data], new Set(wordsOf(task)), 0);
