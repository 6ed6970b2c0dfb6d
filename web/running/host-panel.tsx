// Lets the user be the host: grant capabilities, set their ceilings, and choose a run's limits.
import type { ComponentChildren } from "preact";
import {
  DEMO_CAPABILITIES,
  grantedOf,
  HIGHEST_CEILING,
  HIGHEST_LIMITS,
  MANUAL_CAPABILITIES,
  type Capability,
  type Grant,
  type Host,
  type Limits,
} from "./host";
import "./host-panel.css";
import { LabelsField } from "./labels-field";
import { NumberField } from "./number-field";
import "./running.css";

const LIMIT_FIELDS: { key: keyof Limits; label: string; unit: number }[] = [
  { key: "timeoutMs", label: "Time (s)", unit: 1000 },
  { key: "maxMemory", label: "Memory (MiB)", unit: 2 ** 20 },
  { key: "maxOutput", label: "Output (KiB)", unit: 2 ** 10 },
  { key: "maxSteps", label: "Steps", unit: 1 },
  { key: "maxDepth", label: "Call depth", unit: 1 },
];

interface Props {
  host: Host;
  onChange: (host: Host) => void;
  capabilities?: readonly Capability[];
  /** Whether it starts unfolded. */
  open?: boolean;
}

const offeredBy = ({ grants }: Host): Capability[] => [
  ...DEMO_CAPABILITIES,
  ...MANUAL_CAPABILITIES.filter(({ name }) => grants[name]),
];

export function HostPanel({ host, onChange, capabilities = offeredBy(host), open }: Props) {
  const granted = grantedOf(host, capabilities).map(({ name }) => name);
  return (
    <details class="card panel host" open={open}>
      <summary>
        <strong>Host settings</strong>{" "}
        <span>Grants {granted.length > 0 ? <code>{granted.join(", ")}</code> : "nothing"}</span>
      </summary>
      <div class="settings">
        <p>
          A script can call only what is granted here and declared with <code>needs</code>. It can lower these ceilings,
          and never raise them. Once it has read a result with a label, it can call only what accepts that label.
        </p>
        {capabilities.map((capability) => (
          <GrantFields
            key={capability.name}
            capability={capability}
            grant={host.grants[capability.name] ?? { granted: false }}
            onChange={(grant) => onChange({ ...host, grants: { ...host.grants, [capability.name]: grant } })}
          />
        ))}
        <LimitFields limits={host.limits} onChange={(limits) => onChange({ ...host, limits })} />
        <LanguageFields host={host} onChange={onChange} />
      </div>
    </details>
  );
}

interface GrantProps {
  capability: Capability;
  grant: Grant;
  onChange: (grant: Grant) => void;
}

function GrantFields({ capability: { name, signature, summary, meter }, grant, onChange }: GrantProps) {
  const ceiling = (key: "max" | "total" | "perRun", label: string) => (
    <NumberField
      label={label}
      value={grant[key]}
      least={0}
      most={HIGHEST_CEILING}
      whole={key === "perRun"}
      optional
      onChange={(value) => onChange({ ...grant, [key]: value })}
    />
  );
  return (
    <div role="group" aria-label={name} class="grant">
      <div class="what">
        <Checkbox checked={grant.granted} onChange={(granted) => onChange({ ...grant, granted })}>
          <code>{signature}</code>
        </Checkbox>
        <p>{summary}</p>
      </div>
      {grant.granted && (
        <div class="fields">
          {meter && ceiling("max", "Max a call")}
          {meter && ceiling("total", "Total")}
          {ceiling("perRun", "Calls a run")}
          <Checkbox checked={grant.confirm ?? false} onChange={(confirm) => onChange({ ...grant, confirm })}>
            Ask first
          </Checkbox>
        </div>
      )}
      {grant.granted && (
        <div class="fields labels">
          <LabelsField
            label="Labels"
            value={grant.labels}
            placeholder="none"
            onChange={(labels) => onChange({ ...grant, labels })}
          />
          <LabelsField
            label="Accepts"
            value={grant.accepts}
            placeholder="its own"
            onChange={(accepts) => onChange({ ...grant, accepts })}
          />
          <Checkbox checked={grant.sealed ?? false} onChange={(sealed) => onChange({ ...grant, sealed })}>
            Sealed
          </Checkbox>
        </div>
      )}
    </div>
  );
}

function LimitFields({ limits, onChange }: { limits: Limits; onChange: (limits: Limits) => void }) {
  return (
    <div role="group" aria-label="Limits" class="fields">
      {LIMIT_FIELDS.map(({ key, label, unit }) => (
        <NumberField
          key={key}
          label={label}
          value={limits[key] && limits[key] / unit}
          least={1}
          most={HIGHEST_LIMITS[key] / unit}
          whole
          optional={key === "maxSteps"}
          onChange={(value) => onChange({ ...limits, [key]: value && value * unit })}
        />
      ))}
    </div>
  );
}

function LanguageFields({ host, onChange }: Pick<Props, "host" | "onChange">) {
  return (
    <div role="group" aria-label="Language" class="fields language">
      <Checkbox checked={host.strict} onChange={(strict) => onChange({ ...host, strict })}>
        Strict: enforce type annotations
      </Checkbox>
    </div>
  );
}

interface CheckboxProps {
  checked: boolean;
  onChange: (checked: boolean) => void;
  children: ComponentChildren;
}

function Checkbox({ checked, onChange, children }: CheckboxProps) {
  return (
    <label class="checkbox">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      {children}
    </label>
  );
}
