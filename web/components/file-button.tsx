// A button that asks for a file.
import { useRef } from "preact/hooks";

interface Props {
  label: string;
  /** The endings to offer, such as ".zip". */
  accept: string;
  class?: string;
  onFile: (file: File) => void;
}

export function FileButton({ label, accept, class: className = "", onFile }: Props) {
  const picker = useRef<HTMLInputElement>(null);

  function take(input: HTMLInputElement): void {
    const file = input.files?.[0];
    // Otherwise choosing the same file again would be no change.
    input.value = "";
    if (file) onFile(file);
  }

  return (
    <>
      <button type="button" class={`button ${className}`} onClick={() => picker.current?.click()}>
        {label}
      </button>
      <input ref={picker} type="file" accept={accept} hidden onChange={(event) => take(event.currentTarget)} />
    </>
  );
}
