// The addresses that the site's content security policy allows. `fetch` would refuse any other without saying why.

const REACHABLE = /^(?:https:\/\/|http:\/\/(?:localhost|127\.0\.0\.1)(?:[:/]|$))/i;

export function requireReachable(address: string): void {
  if (REACHABLE.test(address)) return;
  throw new Error("The address must begin with `https://`, `http://localhost` or `http://127.0.0.1`.");
}
