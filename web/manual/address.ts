/** A chapter of the manual, or a section of it. */
export const addressOf = (chapter: string, section?: string) =>
  ["#/manual", chapter, section].filter(Boolean).join("/");
