// A place in the script, as a button that moves the editor's cursor there.
import type { Position } from "myxo-wasm";

export type Reveal = (position: Position) => void;

interface Props {
  line: number;
  column?: number;
  onReveal: Reveal;
}

export function SourceLink({ line, column, onReveal }: Props) {
  return (
    <button type="button" class="link" onClick={() => onReveal({ line, column: column ?? 1 })}>
      line {line}
      {column !== undefined && `, column ${column}`}
    </button>
  );
}
