// Keeps the visitor's edited projects in localStorage, each under a key of its own.
// The rule: write only over text that this tab has seen. So what another tab or a newer version stored is never lost.
import * as v from "valibot";
import type { Project } from "./project";
import { projectSchema } from "./project-schema";

const KEY_PREFIX = "myxo.playground.draft.";
const VERSION = 1;

const draftSchema = v.strictObject({
  version: v.literal(VERSION),
  title: v.string(),
  savedAt: v.number(),
  project: projectSchema,
});

export interface Stored {
  key: string;
  /** What this tab last saw under the key. */
  text: string;
}

export interface Draft extends Stored {
  title: string;
  savedAt: number;
  project: Project;
}

/** The drafts that the browser refused to store. They last as long as the tab does. */
const unsaved = new Map<string, Draft>();

function allStored(): Stored[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(KEY_PREFIX));
    return keys.map((key) => ({ key, text: localStorage.getItem(key) ?? "" }));
  } catch {
    // The browser's settings forbid storage.
    return [];
  }
}

function read({ key, text }: Stored): Draft | undefined {
  try {
    return { ...v.parse(draftSchema, JSON.parse(text), { abortEarly: true }), key, text };
  } catch {
    return undefined;
  }
}

/** The latest draft is first. The unreadable are damaged, or from a newer version. */
export function listDrafts(): { drafts: Draft[]; unreadable: Stored[] } {
  const stored = allStored().filter(({ key }) => !unsaved.has(key));
  const drafts = [...unsaved.values(), ...stored.flatMap((each) => read(each) ?? [])];
  return {
    drafts: drafts.sort((a, b) => b.savedAt - a.savedAt),
    unreadable: stored.filter(({ key }) => !drafts.some((draft) => draft.key === key)),
  };
}

export function createDraft(origin: string, project: Project): Draft {
  const titles = new Set(listDrafts().drafts.map(({ title }) => title));
  const stem = origin.replace(/ \(draft \d+\)$/, "");
  let number = 1;
  while (titles.has(`${stem} (draft ${number})`)) number += 1;
  const key = KEY_PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");
  return write({ key, text: "" }, `${stem} (draft ${number})`, project);
}

/** If another tab has changed the draft since, this makes a new one. */
export function updateDraft(draft: Draft, project: Project): Draft {
  const wasChanged = allStored().some(({ key, text }) => key === draft.key && text !== draft.text);
  if (!wasChanged) return write(draft, draft.title, project);
  unsaved.delete(draft.key);
  return createDraft(draft.title, project);
}

function write(seen: Stored, title: string, project: Project): Draft {
  const content = { version: VERSION, title, savedAt: Date.now(), project };
  const draft = { ...content, key: seen.key, text: JSON.stringify(content) };
  try {
    localStorage.setItem(draft.key, draft.text);
    unsaved.delete(draft.key);
  } catch {
    // Storage is full or forbidden.
    draft.text = seen.text;
    unsaved.set(draft.key, draft);
  }
  return draft;
}

export function deleteDraft({ key }: Stored): void {
  unsaved.delete(key);
  if (allStored().some((stored) => stored.key === key)) localStorage.removeItem(key);
}

export function isSaved({ key }: Stored): boolean {
  return !unsaved.has(key);
}

// Outlives the playground, as `unsaved` does.
addEventListener("beforeunload", (event) => {
  if (unsaved.size > 0) event.preventDefault();
});
