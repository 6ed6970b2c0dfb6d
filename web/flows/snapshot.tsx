// The sources that a run froze when it began, whatever the project has now.
import type { RunRecord } from "myxo-wasm/lc";
import { useState } from "preact/hooks";
import { Tabs } from "../components/tabs";
import { Editor } from "../editor/editor";
import type { Lines } from "../editor/marked-lines";
import { forEditor } from "./file-draft";
import { CONTRACT, FLOW, TEST_KINDS } from "./file-kinds";

export function Snapshot({ record: { sources }, statement }: { record: RunRecord; statement: Lines | undefined }) {
  const texts: Record<string, string> = {
    ...sources.tests,
    [CONTRACT.ending]: sources.spec,
    [FLOW.ending]: sources.flow,
  };
  const kinds = [CONTRACT, FLOW, ...TEST_KINDS].filter(({ ending }) => ending in texts);
  const [kind, setKind] = useState(FLOW);
  return (
    <Tabs
      label="Frozen files"
      tabs={kinds.map(({ ending, title }) => ({ id: ending, label: title }))}
      selected={kind.ending}
      onSelect={(id) => setKind(kinds.find(({ ending }) => ending === id) ?? FLOW)}
    >
      <Editor
        readOnly
        label={`${kind.title}, as the run froze it`}
        file={kind.ending}
        value={forEditor(texts[kind.ending])}
        extensions={kind.language}
        marked={kind === FLOW ? statement : undefined}
      />
    </Tabs>
  );
}
