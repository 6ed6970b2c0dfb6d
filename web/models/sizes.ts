// Sizes of files and of storage, in the decimal units that model hubs use.

const UNITS = [
  [1e9, "GB"],
  [1e6, "MB"],
] as const;
const digits = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });

export function formatSize(bytes: number): string {
  const [scale, unit] = UNITS.find(([least]) => bytes >= least) ?? [1e3, "kB"];
  return `${digits.format(bytes / scale)} ${unit}`;
}
