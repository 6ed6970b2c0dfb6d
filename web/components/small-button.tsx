// A minor control.
import type { ComponentChildren } from "preact";

export function SmallButton({ onClick, children }: { onClick: () => void; children: ComponentChildren }) {
  return (
    <button type="button" class="button small" onClick={onClick}>
      {children}
    </button>
  );
}
