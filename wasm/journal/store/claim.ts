// A claim gives one process the right to go on with a run. Its holder checks it in every transaction, and saves before
// every call, so a holder that was wrongly taken for dead can make no further call.
import { randomUUID } from "node:crypto";
import { hostname } from "node:os";

const LEASE_MS = 30_000;
export const RENEWAL_MS = LEASE_MS / 6;

export interface Claim {
  token: string;
  host: string;
  pid: number;
  until: number;
}

/** `execute` rejects with this if another process, or another call, is going on with the run. */
export class RunInUse extends Error {
  override readonly name = "RunInUse";
}

export const newClaim = (token: string = randomUUID()): Claim => ({
  token,
  host: hostname(),
  pid: process.pid,
  until: Date.now() + LEASE_MS,
});

export const claimIn = (column: string | null): Claim | undefined =>
  column === null ? undefined : (JSON.parse(column) as Claim);

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (thrown) {
    return (thrown as NodeJS.ErrnoException).code !== "ESRCH";
  }
}

/** The claim of a process on this machine ends with it, so a restart need not wait for the lease. */
export function isClaimed(column: string | null): boolean {
  const claim = claimIn(column);
  return claim !== undefined && claim.until > Date.now() && (claim.host !== hostname() || isRunning(claim.pid));
}
