// The command's own messages. Scripts, files and servers write parts of them, and must not get to control the terminal.

interface Styled {
  text: string;
  code: number;
}

export type Line = string | (string | Styled)[];

const styled =
  (code: number) =>
  (text: string): Styled => ({ text, code });

export const bold = styled(1);
export const dim = styled(2);
export const red = styled(31);
export const green = styled(32);
export const yellow = styled(33);

export const plain = (text: string): string => text.replace(/(?![\n\t])\p{Cc}/gu, "\uFFFD");

function write(stream: NodeJS.WriteStream, line: Line): void {
  const hasColours = stream.isTTY && stream.hasColors();
  const parts = [line].flat().map((part) => {
    if (typeof part === "string") return plain(part);
    return hasColours ? `\x1B[${part.code}m${plain(part.text)}\x1B[0m` : plain(part.text);
  });
  stream.write(`${parts.join("")}\n`);
}

/** A line of the command's result. */
export const say = (line: Line): void => write(process.stdout, line);

/** A line about its progress or its failure. */
export const note = (line: Line): void => write(process.stderr, line);

/** JSON that `plain` leaves alone. A number that JSON lacks, such as Infinity, goes as its name. */
export const toJson = (data: unknown, indent?: number): string =>
  JSON.stringify(
    data,
    (_, value: unknown) => (typeof value === "number" && !Number.isFinite(value) ? String(value) : value),
    indent,
  ).replace(/[\x7F-\x9F]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`);

export const countOf = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Rows with their columns lined up. */
export function aligned(rows: string[][]): string[] {
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0))) ?? [];
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join("  ")
      .trimEnd(),
  );
}
