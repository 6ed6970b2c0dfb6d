/** What a colour says. With none, a badge or notice is neutral. */
export type Tone = "good" | "warn" | "bad";
