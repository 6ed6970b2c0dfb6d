// The tour's lessons, in the order of their files' numbers.
import type { Article } from "../components/article";
import { lessonOf } from "./lesson";

const articles = import.meta.glob<Article>("./lessons/*.md", { query: "?article", import: "default", eager: true });

export const LESSONS = Object.entries(articles).map(([file, article]) =>
  lessonOf(file.replace(/^.*\/\d+-|\.md$/g, ""), article),
);
