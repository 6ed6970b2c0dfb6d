// The open project as component state, kept in step with the address and with the list of drafts.
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { messageOf } from "../../wasm/base/errors";
import { deleteDraft, listDrafts, type Stored } from "./drafts";
import { edited, followed, lastPlace, openAddress, openDraft, reopen, type Message, type Opened } from "./opened";
import type { Project } from "./project";
import { upgrade } from "./upgrade";

export function useOpened(path: string) {
  const [opened, setOpened] = useState(() => reopen(path));
  /** Ahead of `opened` until the next render. An edit saves, so it must start from the last and happen once. */
  const latest = useRef(opened);
  const [storeChanges, setStoreChanges] = useState(0);
  const noteStoreChange = () => setStoreChanges((count) => count + 1);
  const draftKey = opened.draft?.key;

  function open(next: Opened): void {
    setOpened((latest.current = next));
  }

  const shownPath = useRef(path);
  useLayoutEffect(() => {
    if (path !== shownPath.current && path !== latest.current.path) open(openAddress(path));
    shownPath.current = path;
  }, [path]);

  useLayoutEffect(() => {
    lastPlace.value = { path: opened.path, draft: draftKey };
    history.replaceState({ draft: draftKey }, "", opened.path ? `#/playground/${opened.path}` : "#/playground");
    // `replaceState` tells nobody, and the shell's `path` must follow.
    dispatchEvent(new HashChangeEvent("hashchange"));
  }, [opened.path, draftKey]);

  useEffect(() => {
    if (!opened.project.needsUpgrade) return;
    const failed = (thrown: unknown): Opened => ({
      ...opened,
      message: {
        tone: "bad",
        text: `This is Myxo 1.5, and can't be upgraded: ${messageOf(thrown)}. Reload to try again.`,
      },
    });
    void upgrade(opened)
      .catch(failed)
      .then((next) => latest.current.serial === next.serial && open(next));
  }, [opened.serial]);

  useEffect(() => {
    function follow(): void {
      noteStoreChange();
      open(followed(latest.current));
    }
    addEventListener("storage", follow);
    return () => removeEventListener("storage", follow);
  }, []);

  return {
    ...useMemo(listDrafts, [storeChanges, draftKey, opened.title]),
    opened,
    open,
    current: () => latest.current,
    edit: (change: (project: Project) => Project) => open(edited(latest.current, change(latest.current.project))),
    rename: (title: string) => open(edited({ ...latest.current, title }, latest.current.project)),
    say: (message: Message | undefined) => open({ ...latest.current, message }),
    discard: (stored: Stored): void => {
      deleteDraft(stored);
      noteStoreChange();
      if (stored.key === draftKey) open(openDraft());
    },
  };
}

export type Workspace = ReturnType<typeof useOpened>;
