// Shows the prose and code of an Article. Put it inside an element of the class `article`.
import type { ComponentChildren } from "preact";
import "../editor/tokens.css";
import "../styles/article.css";
import type { Block, CodeBlock } from "./article";
import { CopyButton } from "./copy-button";

const LANGUAGES: Partial<Record<string, string>> = {
  myxo: "Myxo",
  js: "JavaScript",
  ts: "TypeScript",
  json: "JSON",
  sh: "Shell",
  console: "Terminal",
  lua: "Lua",
  toml: "TOML",
  lc: "LC",
};

interface Props {
  blocks: readonly Block[];
  /** More to do with a block of code than copy it. */
  actionsFor?: (code: CodeBlock) => ComponentChildren;
}

export function Blocks({ blocks, actionsFor }: Props) {
  return blocks.map((block, index) =>
    block.kind === "prose" ? (
      <div key={index} dangerouslySetInnerHTML={{ __html: block.html }} />
    ) : (
      <Code key={index} code={block} actions={actionsFor?.(block)} />
    ),
  );
}

function Code({ code, actions }: { code: CodeBlock; actions: ComponentChildren }) {
  const language = LANGUAGES[code.language];
  const isPrinted = code.language === "output" || code.language === "text";
  return (
    <div class={isPrinted ? "listing printed" : "listing"}>
      {language && (
        <div class="listing-bar">
          <span>{[language, ...code.modes].join(" · ")}</span>
          {actions}
          <CopyButton class="link" text={code.source} />
        </div>
      )}
      {isPrinted && <span class="visually-hidden">Output:</span>}
      <pre tabIndex={0}>
        <code dangerouslySetInnerHTML={{ __html: code.html }} />
      </pre>
    </div>
  );
}
