// What the Write page starts from: a task, and the capabilities that a visitor can grant for it.
import { type Capability, DEMO_CAPABILITIES } from "../running/host";
import { LEAK_CAPABILITIES, LEAK_TASK } from "./leak";

export interface Scenario {
  /** What follows `#/write/` in its address. */
  path: string;
  label: string;
  task: string;
  capabilities: readonly Capability[];
}

const [string, number] = [{ type: "string" }, { type: "number" }];

/** A person learns these from a signature and a summary. A model is told them. */
const SCHEMAS: Partial<Record<string, Pick<Capability, "parameters" | "returns">>> = {
  invoices: { parameters: [], returns: { items: { properties: { payee: string, amount: number } } } },
  pay: {
    parameters: [
      { title: "amount", ...number },
      { title: "payee", ...string },
    ],
  },
  notify: { parameters: [{ title: "text", ...string }] },
  sleep: { parameters: [{ title: "ms", ...number }] },
};

export const LEAK: Scenario = {
  path: "leak",
  label: "Untrusted text",
  task: LEAK_TASK,
  capabilities: LEAK_CAPABILITIES,
};

export const SCENARIOS: readonly Scenario[] = [
  {
    path: "",
    label: "Your own task",
    task: "Pay each invoice whose amount is under 100, and emit its payee. Then notify me of the sum that was paid.",
    capabilities: DEMO_CAPABILITIES.map((capability) => ({ ...capability, ...SCHEMAS[capability.name] })),
  },
  LEAK,
];
