// A link that opens one of the manual's examples in the playground, with the capabilities and modules that it uses.
import type { Article, CodeBlock } from "../components/article";
import { modulesIn } from "../components/example-modules";
import { projectLink } from "../playground/link";
import { MAIN_FILE } from "../playground/project";
import { DEMO_CAPABILITIES, defaultHost, MANUAL_CAPABILITIES } from "../running/host";

export function OpenInPlayground({
  code: { language, source, modes },
  article,
}: {
  code: CodeBlock;
  article: Article;
}) {
  if (language !== "myxo") return null;
  const modules = Object.entries(modulesIn(article.flatMap(({ blocks }) => blocks)))
    .filter(([name]) => source.includes(`"${name}"`))
    .map(([name, text]) => ({ name, source: text }));
  const used = MANUAL_CAPABILITIES.filter(({ name }) => new RegExp(`^needs .*\\b${name}\\b`, "m").test(source));
  const host = { ...defaultHost([...DEMO_CAPABILITIES, ...used]), strict: modes.includes("strict") };
  return <a href={projectLink({ files: [{ name: MAIN_FILE, source }, ...modules], host })}>Open in the playground</a>;
}
