// The command's exit codes, besides 0.
export const Exit = { failed: 1, misused: 2 } as const;
