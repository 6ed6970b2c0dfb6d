// Counts, sizes and durations, written for people.

const DECIMAL_UNITS = [
  [1e9, "GB"],
  [1e6, "MB"],
] as const;
const whole = new Intl.NumberFormat("en");
const rounded = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });

export function formatCount(count: number): string {
  return whole.format(count);
}

/** For memory and the limits of a run. */
export function formatBytes(bytes: number): string {
  return bytes < 2 ** 20 ? `${rounded.format(bytes / 2 ** 10)} KiB` : `${rounded.format(bytes / 2 ** 20)} MiB`;
}

/** For files and storage, in the decimal units that model hubs use. */
export function formatSize(bytes: number): string {
  const [scale, unit] = DECIMAL_UNITS.find(([least]) => bytes >= least) ?? [1e3, "kB"];
  return `${rounded.format(bytes / scale)} ${unit}`;
}

export function formatDuration(ms: number): string {
  return ms < 1000 ? `${rounded.format(ms)} ms` : `${rounded.format(ms / 1000)} s`;
}

/** Such as `1 task` or `1,200 tasks`. */
export function countOf(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}
