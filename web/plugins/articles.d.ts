// Made by manual-plugin.ts.
declare module "*.md?article" {
  const article: import("../components/article").Article;
  export default article;
}
