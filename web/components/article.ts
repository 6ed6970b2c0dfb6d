// A Markdown file as the build hands it to the site. Its HTML comes from this repository's own files, never from a user.

export interface ProseBlock {
  kind: "prose";
  html: string;
}

export interface CodeBlock {
  kind: "code";
  html: string;
  source: string;
  language: string;
  /** The words after the language, as in "```myxo strict". */
  modes: string[];
}

export type Block = ProseBlock | CodeBlock;

/** A heading and what lies under it, up to the next heading of any depth. */
export interface Section {
  /** The heading's anchor, as GitHub makes it. */
  id: string;
  depth: number;
  heading: string;
  headingHtml: string;
  blocks: Block[];
}

/** The first section is the title's. */
export type Article = [Section, ...Section[]];
