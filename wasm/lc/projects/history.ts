// What a workspace remembers between visits, as versioned JSON files in a hidden folder.
// A file that can't be understood is reported and left alone, since a later release may have written it.
import { messageOf } from "../../base/errors.js";
import { isRecord } from "../../base/validate.js";
import type { Project, RunRecord } from "../language/types.js";
import { ProjectError } from "../flow/errors.js";
import { checkRecord, isString } from "../flow/records.js";

export const RUNS = ".myxo/runs";
const SETTINGS = ".myxo/workspace.json";
const SETTINGS_VERSION = 1;
const MAX_BYTES = 64 << 20;

const pathOf = (id: string): string => `${RUNS}/${id}.json`;

async function readJson(storage: Project, path: string): Promise<unknown> {
  const text = await storage.read(path, MAX_BYTES);
  return text === undefined ? undefined : JSON.parse(text.replace(/^\uFEFF/, ""));
}

export const saveRun = (storage: Project, record: RunRecord): Promise<void> =>
  storage.write(pathOf(record.id), JSON.stringify(record));

export const removeRun = (storage: Project, id: string): Promise<void> => storage.remove(pathOf(id));

export async function loadRuns(storage: Project): Promise<{ records: RunRecord[]; problems: string[] }> {
  const records: RunRecord[] = [];
  const problems: string[] = [];
  for (const { name } of await storage.list(RUNS)) {
    if (!name.endsWith(".json")) continue;
    const path = `${RUNS}/${name}`;
    try {
      const record = await readJson(storage, path);
      checkRecord(record);
      if (pathOf(record.id) !== path) throw new Error("its name is not its run's id");
      records.push(record);
    } catch (thrown) {
      problems.push(`${path} was skipped: ${messageOf(thrown)}`);
    }
  }
  return { records, problems };
}

export async function loadHidden(storage: Project): Promise<Set<string>> {
  try {
    const settings = await readJson(storage, SETTINGS);
    if (settings === undefined) return new Set();
    if (isRecord(settings) && settings.version === SETTINGS_VERSION && Array.isArray(settings.hidden)) {
      return new Set(settings.hidden.filter(isString));
    }
    throw new Error(`it is not a settings file of version ${SETTINGS_VERSION}`);
  } catch (cause) {
    throw new ProjectError("bad-record", `${SETTINGS} was skipped: ${messageOf(cause)}`, { cause });
  }
}

export const saveHidden = (storage: Project, hidden: Set<string>): Promise<void> =>
  storage.write(SETTINGS, JSON.stringify({ version: SETTINGS_VERSION, hidden: [...hidden].sort() }));
