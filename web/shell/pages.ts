// The site's pages. Each is the default export of web/NAME/page.tsx, and is downloaded when it is first shown.
import type { ComponentType } from "preact";

export interface PageProps {
  /** What follows `#/NAME/` in the address, not decoded. */
  path: string;
}

export type Page = ComponentType<PageProps>;

const loaders = import.meta.glob<Page>("../*/page.tsx", { import: "default" });

export function loaderOf(name: string): (() => Promise<Page>) | undefined {
  return loaders[`../${name}/page.tsx`];
}

/** The pages that the navigation lists, in its order. */
export const SECTIONS = Object.entries({
  Playground: "Edit and run scripts, set their budgets, and share them by link.",
  Write: "Describe a task, and have a model write a script that you check before it runs.",
  Flows: "Drive a model in LC, a second language, until checks that you trust accept its code.",
  Models: "Keep a model in this browser, or connect to a server of your own.",
  Scoreboard: "See how well models write Myxo, measured against Python.",
  Tour: "Learn the language in short lessons that you run and change.",
  Manual: "Look up both languages, the package and the tools, and get the prompt that teaches a model Myxo.",
}).map(([title, summary]) => ({ title, summary, name: title.toLowerCase() }));
