// Counts, sizes and durations, written for people.

const whole = new Intl.NumberFormat("en");
const rounded = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });

export function formatCount(count: number): string {
  return whole.format(count);
}

export function formatBytes(bytes: number): string {
  return bytes < 2 ** 20 ? `${rounded.format(bytes / 2 ** 10)} KiB` : `${rounded.format(bytes / 2 ** 20)} MiB`;
}

export function formatDuration(ms: number): string {
  return ms < 1000 ? `${rounded.format(ms)} ms` : `${rounded.format(ms / 1000)} s`;
}

/** Such as `1 task` or `1,200 tasks`. */
export function countOf(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}
