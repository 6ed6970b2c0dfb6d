// A labelled number. An entry takes effect on Enter or on leaving the field. A bad one changes nothing, and says why.
import { useId, useState } from "preact/hooks";
import { clip } from "../../worker/playground/preview";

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

/** No separators, since `1,500` is one and a half in much of the world. */
const PLAIN_NUMBER = /^(?:\d+\.?\d*|\.\d+)$/;

export function NumberField({ label, value, least, most, whole, optional, onChange }: Props) {
  const problemId = useId();
  const [typed, setTyped] = useState<string>();
  const [refused, setRefused] = useState<string>();

  function accepts(text: string): boolean {
    if (text === "") return optional ?? false;
    const number = Number(text);
    return PLAIN_NUMBER.test(text) && number >= least && number <= most && (!whole || Number.isInteger(number));
  }

  function commit(input: HTMLInputElement): void {
    const text = input.value.trim();
    setTyped(undefined);
    // Leaving the field after Enter has refused an entry must not take the error away.
    if (text === String(value ?? "")) return;
    setRefused(accepts(text) ? undefined : text);
    if (accepts(text)) onChange(text === "" ? undefined : Number(text));
  }

  function type(text: string): void {
    setTyped(text);
    setRefused(undefined);
  }

  const range = most < 1e15 ? `from ${least} to ${most}` : `of ${least} or more, up to 15 digits`;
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
          aria-invalid={refused !== undefined}
          aria-describedby={refused === undefined ? undefined : problemId}
          onInput={(event) => type(event.currentTarget.value)}
          onChange={(event) => commit(event.currentTarget)}
          onBlur={() => setTyped(undefined)}
        />
      </label>
      {refused !== undefined && (
        <p class="problem" id={problemId} role="alert">
          {label} takes a {whole && "whole "}number {range}, in plain digits, not “{clip(refused, 20)}”. It stays at{" "}
          {value ?? "no limit"}.
        </p>
      )}
    </>
  );
}
