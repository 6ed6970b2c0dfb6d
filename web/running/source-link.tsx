// A place in a script. Where there is an editor, it is a button that moves the cursor there.
import type { Position } from "myxo-wasm";

export type Reveal = (position: Position) => void;

interface Props {
  place: Pick<Position, "file" | "line"> & { column?: number };
  onReveal: Reveal | undefined;
}

export function SourceLink({ place: { file, line, column }, onReveal }: Props) {
  const text = [file, `line ${line}`, column && `column ${column}`].filter(Boolean).join(", ");
  if (!onReveal) return <span class="place">{text}</span>;
  return (
    <button type="button" class="link place" onClick={() => onReveal({ file, line, column: column ?? 1 })}>
      {text}
    </button>
  );
}
