// What the playground has open, and how an address leads to it. An example or a link is never changed: the first edit
// makes a draft of it. So opening one can't overwrite anything.
import { tabSignal } from "../components/stored";
import type { Tone } from "../components/tone";
import { createDraft, isSaved, listDrafts, updateDraft, type Draft } from "./drafts";
import { BLANK, EXAMPLES, type Example } from "./examples";
import type { Project } from "./project";
import { BadLink, readLink } from "./read-link";

export interface Message {
  tone?: Tone;
  text: string;
  /** Listed under the text. */
  notes?: string[];
  /** Until it is dismissed. Any other goes at the next edit. */
  lasts?: boolean;
}

export interface Opened {
  /** New each time that something is opened, and the same through its edits. */
  serial: number;
  /** What follows `#/playground/` in its address. A draft is named by `history.state`, lest its address be shared. */
  path: string;
  title: string;
  project: Project;
  example?: Example;
  draft?: Draft;
  message?: Message;
  /** It was open when the visitor last left the playground, so the last run is its own. */
  isReopened?: boolean;
}

const FROM_A_LINK = "This script came from a link. Nothing runs until you press Run.";
const LOWERED = "The link asked for higher limits than usual, and did not get them. Host settings can raise them.";
const FORKED: Message = {
  tone: "warn",
  text: "Another tab changed this draft. Both versions are kept: yours goes on here as a new draft.",
  lasts: true,
};

const DELETED: Message = {
  tone: "warn",
  text: "Another tab deleted this draft, so it is no longer saved. An edit saves it again.",
};

let nextSerial = 1;

export function openExample(example: Example): Opened {
  const { id, title, project } = example;
  return { serial: nextSerial++, path: `example/${id}`, title, project, example };
}

/** With no such draft, the latest one, or else the first example. */
export function openDraft(key?: unknown): Opened {
  const { drafts } = listDrafts();
  const draft = drafts.find((each) => each.key === key) ?? drafts[0];
  if (!draft) return { ...openExample(EXAMPLES[0]), path: "" };
  return { serial: nextSerial++, path: "", title: draft.title, project: draft.project, draft };
}

/** What this tab last had open. */
export const lastPlace = tabSignal<{ path: string; draft?: string } | undefined>("myxo.playground.place", undefined);

/** The bare address, as in the site's menu, leads back to where the visitor was. */
export function reopen(path: string): Opened {
  const last = lastPlace.peek();
  const isBare = path === "" && draftInHistory() === undefined;
  const opened = isBare && !last?.path ? openDraft(last?.draft) : openAddress(isBare && last ? last.path : path);
  return { ...opened, isReopened: opened.path === last?.path && opened.draft?.key === last.draft };
}

const draftInHistory = (): unknown => (history.state as { draft?: unknown } | null)?.draft;

/** Takes in what another tab has done to the open draft. */
export function followed(opened: Opened): Opened {
  const { draft: before } = opened;
  if (!before || !isSaved(before)) return opened;
  const draft = listDrafts().drafts.find(({ key }) => key === before.key);
  if (!draft) return { ...opened, draft: undefined, message: DELETED };
  return draft.text === before.text ? opened : { ...opened, title: draft.title, project: draft.project, draft };
}

export function openAddress(path: string): Opened {
  if (path === "") return openDraft(draftInHistory());
  const example = [BLANK, ...EXAMPLES].find(({ id }) => path === `example/${id}`);
  if (example) return openExample(example);
  try {
    const { project, wasLowered } = readLink(path);
    const message: Message = wasLowered ? { tone: "warn", text: `${FROM_A_LINK} ${LOWERED}` } : { text: FROM_A_LINK };
    return { serial: nextSerial++, path, title: "A shared script", project, message };
  } catch (thrown) {
    if (!(thrown instanceof BadLink)) throw thrown;
    return { ...openDraft(), path, message: { tone: "bad", text: `This link can't be opened. ${thrown.message}` } };
  }
}

/** Saves the project at once, so there is never anything to lose. */
export function edited({ serial, title, draft: before, message }: Opened, project: Project): Opened {
  const draft = before ? updateDraft({ ...before, title }, project) : createDraft(title, project);
  const isFork = before && before.key !== draft.key;
  const kept = message?.lasts ? message : undefined;
  return { serial, path: "", title: draft.title, project, draft, message: isFork ? FORKED : kept };
}
