// The OpenAI-style server that the user has named, if any, and where that is remembered.
// The key lasts only as long as the tab unless the user asks otherwise, since browser storage is not encrypted.
import { signal } from "@preact/signals";
import { endpointModels, type Models } from "myxo-wasm/ai";
import { onStoredElsewhere } from "../components/stored";

export interface EndpointSetting {
  url: string;
  apiKey: string;
  remembersKey: boolean;
  contextSize?: number;
}

const STORAGE_KEY = "myxo.endpoint";
const VERSION = 1;

/** Throws a TypeError for a setting that could never work. */
export function modelsAt({ url, apiKey, contextSize }: EndpointSetting): Models {
  return endpointModels({ url, apiKey, contextSize });
}

function restore(): EndpointSetting | undefined {
  const read = (storage: Storage) =>
    JSON.parse(storage.getItem(STORAGE_KEY) ?? "null") as (EndpointSetting & { version: number }) | null;
  try {
    const lasting = read(localStorage);
    if (lasting?.version !== VERSION) return undefined;
    // Another tab may have named another server since, and this tab's key must not go there.
    const ofThisTab = read(sessionStorage);
    const setting = ofThisTab?.url === lasting.url && !lasting.remembersKey ? ofThisTab : lasting;
    modelsAt(setting);
    return setting;
  } catch {
    // Storage is forbidden or its entry is damaged. Either way no server is known.
    return undefined;
  }
}

export const endpointSetting = signal(restore());

onStoredElsewhere(STORAGE_KEY, () => (endpointSetting.value = restore()));

export function saveEndpoint(setting: EndpointSetting): void {
  const stored = { ...setting, version: VERSION };
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify(stored));
  localStorage.setItem(STORAGE_KEY, JSON.stringify(setting.remembersKey ? stored : { ...stored, apiKey: "" }));
  endpointSetting.value = setting;
}

export function forgetEndpoint(): void {
  sessionStorage.removeItem(STORAGE_KEY);
  localStorage.removeItem(STORAGE_KEY);
  endpointSetting.value = undefined;
}
