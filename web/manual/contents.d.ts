// Made by web/plugins/manual-plugin.ts.
declare module "virtual:manual" {
  export interface Chapter {
    /** The NAME in `#/manual/NAME`. */
    name: string;
    title: string;
    summaryHtml: string;
    load: () => Promise<import("../components/article").Article>;
  }

  const chapters: Chapter[];
  export default chapters;
}
