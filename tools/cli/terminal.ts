// The command's own messages. Scripts, files and servers write parts of them, and must not get to control the terminal.

export const plain = (text: string): string => text.replace(/(?![\n\t])\p{Cc}/gu, "\uFFFD");

/** A line of the command's result. */
export const say = (text: string): void => void process.stdout.write(`${plain(text)}\n`);

/** A line about its progress or its failure. */
export const note = (text: string): void => void process.stderr.write(`${plain(text)}\n`);
