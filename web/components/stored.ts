// State that outlasts a reload. In `localStorage` it is also shared with the site's other tabs.
import { type Signal, signal } from "@preact/signals";
import * as v from "valibot";

const VERSION = 1;

/**
 * What a later release stored under the key is left alone. If storage is full or forbidden, the value lasts as long as
 * the page does.
 */
export function storedSignal<Value>(
  key: string,
  schema: v.GenericSchema<unknown, Value>,
  initial: Value,
  area: "localStorage" | "sessionStorage" = "localStorage",
): Signal<Value> {
  let isFromLaterRelease = false;
  function read(): Value {
    try {
      const stored = JSON.parse(window[area].getItem(key) ?? "") as { version: number; value: unknown };
      isFromLaterRelease = stored.version > VERSION;
      return isFromLaterRelease ? initial : v.parse(schema, stored.value);
    } catch {
      return initial;
    }
  }

  let inStorage = read();
  const state = signal(inStorage);
  state.subscribe((value) => {
    if (value === inStorage || isFromLaterRelease) return;
    inStorage = value;
    try {
      // A result that doesn't fit must not leave an older one to come back in its place.
      if (area === "sessionStorage") sessionStorage.removeItem(key);
      window[area].setItem(key, JSON.stringify({ version: VERSION, value }));
    } catch {
      // The value is still in memory.
    }
  });
  if (area === "localStorage") onStoredElsewhere(key, () => (state.value = inStorage = read()));
  return state;
}

/** For this tab alone. Only this release writes there, so the shape is taken on trust. */
export const tabSignal = <Value>(key: string, initial: Value): Signal<Value> =>
  storedSignal(
    key,
    v.custom<Value>(() => true),
    initial,
    "sessionStorage",
  );

export function onStoredElsewhere(key: string, follow: () => void): void {
  window.addEventListener("storage", (event) => {
    if (event.key === key || event.key === null) follow();
  });
}
