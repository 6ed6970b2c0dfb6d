// A labelled number. What is typed takes effect as soon as it is valid; until then the field says why not.
import { useId, useState } from "preact/hooks";
import { formatCount } from "../components/units";

interface Props {
  label: string;
  value: number | undefined;
  least: number;
  most: number;
  whole?: boolean;
  /** Whether it may be left empty, for no bound at all. */
  optional?: boolean;
  onChange: (value: number | undefined) => void;
}

export function NumberField({ label, value, least, most, whole, optional, onChange }: Props) {
  const problemId = useId();
  /** Set while the field has the focus. On leaving, it shows the value that is in force. */
  const [typed, setTyped] = useState<string>();

  const parse = (text: string): number | undefined => (text.trim() === "" ? undefined : Number(text));
  function accepts(number: number | undefined): boolean {
    if (number === undefined) return optional ?? false;
    return number >= least && number <= most && (!whole || Number.isInteger(number));
  }
  function type(text: string): void {
    setTyped(text);
    if (accepts(parse(text))) onChange(parse(text));
  }

  const isInvalid = typed !== undefined && !accepts(parse(typed));
  const range = most < 1e15 ? `from ${least} to ${formatCount(most)}` : `of ${least} or more, up to 15 digits`;
  return (
    <>
      <label class="number-field">
        <span>{label}</span>
        <input
          type="text"
          inputMode={whole ? "numeric" : "decimal"}
          autocomplete="off"
          placeholder={optional ? "no limit" : undefined}
          value={typed ?? value ?? ""}
          aria-invalid={isInvalid}
          aria-describedby={isInvalid ? problemId : undefined}
          onInput={(event) => type(event.currentTarget.value)}
          onBlur={() => setTyped(undefined)}
        />
      </label>
      {isInvalid && (
        <p class="problem" id={problemId} role="alert">
          {label} takes a {whole && "whole "}number {range}. It stays at {value ?? "no limit"}.
        </p>
      )}
    </>
  );
}
