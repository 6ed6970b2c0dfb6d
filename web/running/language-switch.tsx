// Chooses the language that a host takes.
import type { Host } from "./host";

interface Props {
  host: Host;
  onChange: (host: Host) => void;
  disabled?: boolean;
  id?: string;
}

export function LanguageSwitch({ host, onChange, ...rest }: Props) {
  return (
    <select
      aria-label="Language"
      value={host.language ?? "myxo"}
      {...rest}
      onChange={({ currentTarget }) =>
        onChange({ ...host, language: currentTarget.value === "python" ? "python" : undefined })
      }
    >
      <option value="myxo">Myxo</option>
      <option value="python">Python</option>
    </select>
  );
}
