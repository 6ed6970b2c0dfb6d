// A link that opens one of the manual's examples in the playground.
import type { CodeBlock } from "../components/article";
import { playgroundLink } from "../playground/link";
import { defaultHost } from "../running/host";

/** The manual's examples have capabilities and modules that the playground lacks. */
const NEEDS_MORE = /^\s*(?:needs|weave)\b/m;

export function OpenInPlayground({ code: { language, source, modes } }: { code: CodeBlock }) {
  if (language !== "myxo" || NEEDS_MORE.test(source)) return null;
  const href = playgroundLink(source, { ...defaultHost(), strict: modes.includes("strict") });
  return <a href={href}>Open in the playground</a>;
}
