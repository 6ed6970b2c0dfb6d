// A Myxo editor for a script that runs in place: it knows the script's host, and underlines the last run's error.
import type { Ref } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { loaderOf } from "../../worker/playground/modules";
import { Editor, type EditorHandle } from "../editor/editor";
import { myxo } from "../editor/myxo";
import { optionsOf } from "./host";
import { reportOf, type Run, type RunRequest } from "./use-run";

interface Props {
  request: RunRequest;
  run: Run | undefined;
  onChange: (source: string) => void;
  /** Each has an undo history of its own. */
  file?: string;
  handle: Ref<EditorHandle>;
}

export function LiveEditor({ request, run, ...editorProps }: Props) {
  const latest = useRef(request);
  latest.current = request;
  const extensions = useMemo(() => {
    const options = () => {
      const { host, capabilities, modules = {} } = latest.current;
      return { ...optionsOf(host, capabilities), moduleLoader: loaderOf(modules) };
    };
    return myxo({ options });
  }, []);

  const error = run?.request.source === request.source ? reportOf(run)?.error : undefined;
  const faults = useMemo(() => (error && !error.file && error.kind !== "cancelled" ? [error] : []), [error]);

  return <Editor label="Script" value={request.source} extensions={extensions} faults={faults} {...editorProps} />;
}
