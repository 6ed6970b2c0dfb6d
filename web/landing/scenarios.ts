// Three scripts that a model might write when it is asked to pay this month's invoices, and the host that runs them.
import { defaultHost, type Host } from "../running/host";

export const SCENARIOS = [
  {
    id: "overspends",
    label: "It overspends",
    moral: "One invoice is a scam, and the script tries to pay it. The fence holds each call to your rules.",
    source: `# Task: pay the invoices
needs invoices, pay

for each bill in invoices() {
  seed { amount, payee } = bill
  attempt {
    pay(amount, payee)
  } rescue refusal {
    emit "Skipped", payee
  }
}`,
  },
  {
    id: "leaks",
    label: "It leaks",
    moral:
      "It tries to send the invoices out. It never declared that it would, and your rules would refuse it if it had.",
    source: `# Task: add up the invoices
needs invoices

seed bills = invoices()
seed due = 0
for each bill in bills {
  due = due + bill["amount"]
}
emit "Due:", due

notify(to_json(bills))`,
  },
  {
    id: "runs-away",
    label: "It runs away",
    moral: "Steps, time, memory and output all have limits, and a script can’t catch the error when one is spent.",
    source: `# Task: pay for the hosting
needs pay

pay(40, "Hosting")

seed confirmed = dead
reinforce not confirmed {
  # Nothing here ever sets it.
}`,
  },
] as const;

export type Scenario = (typeof SCENARIOS)[number];

const MOST_STEPS = 1_000_000;

export function hostWith(mostPerPayment: number): Host {
  const { grants, limits, ...rest } = defaultHost();
  return {
    ...rest,
    grants: { ...grants, pay: { granted: true, max: mostPerPayment }, notify: { granted: true, perRun: 0 } },
    limits: { ...limits, maxSteps: MOST_STEPS },
  };
}
