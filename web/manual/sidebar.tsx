// The search box, and the chapters with the open one's sections. On a narrow screen the chapters fold away.
import { useState } from "preact/hooks";
import chapters, { type Chapter } from "virtual:manual";
import type { Article } from "../components/article";
import { addressOf } from "./address";
import { SearchResults } from "./search-results";

interface Props {
  chapter: Chapter | undefined;
  article: Article | undefined;
  path: string;
}

export function Sidebar({ chapter, article, path }: Props) {
  const [query, setQuery] = useState("");
  const [unfolded, setUnfolded] = useState(false);
  const shown = query.trim() !== "" || unfolded;

  return (
    <nav class="sidebar" aria-label="Manual">
      <div class="row">
        <input
          type="search"
          aria-label="Search the manual"
          placeholder="Search the manual"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
        <button type="button" class="button" aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
          Contents
        </button>
      </div>
      <div
        class={shown ? "entries" : "entries folded"}
        onClick={({ target }) => {
          if (!(target as Element).closest("a")) return;
          setUnfolded(false);
          setQuery("");
        }}
      >
        {query.trim() ? <SearchResults query={query} /> : <Contents chapter={chapter} article={article} path={path} />}
      </div>
    </nav>
  );
}

function Contents({ chapter: open, article, path }: Props) {
  const link = (href: string, title: string) => (
    <a href={href} aria-current={href === addressOf(path) ? "page" : undefined}>
      {title}
    </a>
  );
  return (
    <ul>
      <li>{link(addressOf(""), "Overview")}</li>
      {chapters.map((chapter) => (
        <li key={chapter.name} class={chapter === open ? "open" : undefined}>
          {link(addressOf(chapter.name), chapter.title)}
          {chapter === open && article && (
            <ul>
              {article
                .filter(({ depth }) => depth === 2)
                .map(({ id, heading }) => (
                  <li key={id}>{link(addressOf(chapter.name, id), heading)}</li>
                ))}
            </ul>
          )}
        </li>
      ))}
    </ul>
  );
}
