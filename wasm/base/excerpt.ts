// Quotes text that someone else wrote.

const MAX_QUOTED_LENGTH = 300;

/** Text from a server or a file, made short and safe for a terminal. */
export function excerpt(text: string): string {
  const line = text.replace(/[\p{Cc}\s]+/gu, " ").trim();
  return line.length > MAX_QUOTED_LENGTH ? `${line.slice(0, MAX_QUOTED_LENGTH)}…` : line;
}
