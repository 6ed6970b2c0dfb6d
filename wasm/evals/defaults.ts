// The eval's settings unless others are given. It imports nothing, since the command's help shows them.

/** Every task has the same seed, so above temperature 0 one unlucky draw would spoil them all. */
export const DEFAULT_SETTINGS = { maxRepairs: 2, maxTokens: 400, temperature: 0, seed: 1 };
