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
export const SECTIONS = ["Playground", "Write", "Flows", "Models", "Scoreboard", "Tour", "Manual"]
  .map((title) => ({ title, name: title.toLowerCase() }))
  .filter(({ name }) => loaderOf(name));
