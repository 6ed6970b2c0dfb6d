// How `write` and `fix` ask a model, unless told otherwise. The command's help reads these without loading the engine.

export const USUAL = { maxRepairs: 2, maxTokens: 1024, temperature: 0.2 } as const;
