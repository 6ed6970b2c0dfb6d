// Sets aside the order of a mesh's keys, which databases don't keep. A script can see that order, so a journal records
// the one that its `globals` had, and a resumed run is given it back. Meshes are plain objects or Maps, and come out as Maps.

/** For each mesh, depth first and by sorted key, an index into `orders`. An order lists its sorted keys' positions. */
export interface KeyOrder {
  orders: number[][];
  meshes: number[];
}

type Field = [key: string, item: unknown];

/** Copies `data`. `arrange` is given each mesh's keys as it has them and then sorted, and gives the copy's. */
function rebuild(data: unknown, arrange: (keys: string[], sorted: string[]) => string[]): unknown {
  if (typeof data !== "object" || data === null) return data;
  if (Array.isArray(data)) return data.map((item) => rebuild(item, arrange));
  const mesh = data instanceof Map ? (data as Map<string, unknown>) : new Map(Object.entries(data));
  const keys = [...mesh.keys()];
  const sorted = keys.toSorted();
  const arranged = arrange(keys, sorted);
  const copy = new Map(arranged.map((key): Field => [key, null]));
  for (const key of sorted) copy.set(key, rebuild(mesh.get(key), arrange));
  return copy;
}

export const sortKeys = (data: unknown): unknown => rebuild(data, (_, sorted) => sorted);

/** Undefined if every mesh has its keys sorted. */
export function keyOrderOf(data: unknown): KeyOrder | undefined {
  const indexes = new Map<string, number>();
  const found: KeyOrder = { orders: [], meshes: [] };
  rebuild(data, (keys, sorted) => {
    const positions = new Map(sorted.map((key, position) => [key, position]));
    const order = keys.map((key) => positions.get(key) ?? 0);
    const text = order.join();
    if (!indexes.has(text)) indexes.set(text, found.orders.push(order) - 1);
    found.meshes.push(indexes.get(text) ?? 0);
    return sorted;
  });
  return found.orders.every((order) => order.every((position, i) => position === i)) ? undefined : found;
}

/** `order` must come from the same data. */
export function withKeyOrder(data: unknown, order: KeyOrder | undefined): unknown {
  if (!order) return sortKeys(data);
  let next = 0;
  return rebuild(data, (_, sorted) => {
    const positions = order.orders.at(order.meshes[next++]);
    const fits = positions?.length === sorted.length && positions.every((position) => position < sorted.length);
    if (!fits) throw new TypeError("The `keyOrder` entry of `journal` doesn't fit its `globals`");
    return positions.map((position) => sorted[position]);
  });
}
