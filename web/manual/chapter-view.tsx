// One chapter, scrolled to the section that the address names.
import { useLayoutEffect } from "preact/hooks";
import chapters, { type Chapter } from "virtual:manual";
import { arriveAt } from "../components/arrival";
import type { Article, Section } from "../components/article";
import { Blocks } from "../components/blocks";
import { pageHeading } from "../components/focus";
import { Pager } from "../components/pager";
import { useTitle } from "../components/use-title";
import { addressOf } from "./address";
import { OpenInPlayground } from "./open-in-playground";

interface Props {
  chapter: Chapter;
  article: Article;
  /** As it stands in the address. */
  section: string | undefined;
}

/** Prefixed, because a heading may have the name of one of the shell's elements. */
const elementIdOf = (section: string) => `section-${section}`;

export function ChapterView({ chapter, article, section }: Props) {
  useTitle(chapter.title);

  useLayoutEffect(() => {
    const arrive = () => arriveAt((section ? document.getElementById(elementIdOf(section)) : null) ?? pageHeading());
    // A link to the address at hand changes nothing, but should still lead there.
    const onClick = ({ target }: Event) => (target as Element).closest("a")?.href === location.href && arrive();
    arrive();
    addEventListener("click", onClick);
    return () => removeEventListener("click", onClick);
  }, [section]);

  const neighbour = (step: number) => {
    const other = chapters[chapters.indexOf(chapter) + step];
    return other && { title: other.title, href: addressOf(other.name) };
  };

  return (
    <div class="chapter">
      <article class="article">
        {article.map((section) => (
          <section key={section.id}>
            <Heading chapter={chapter} section={section} />
            <Blocks blocks={section.blocks} actionsFor={(code) => <OpenInPlayground code={code} article={article} />} />
          </section>
        ))}
      </article>
      <Pager label="Neighbouring chapters" previous={neighbour(-1)} next={neighbour(1)} />
    </div>
  );
}

function Heading({ chapter, section: { id, depth, headingHtml } }: { chapter: Chapter; section: Section }) {
  const Tag = `h${depth}` as "h2";
  const anchor = encodeURIComponent(id);
  return (
    <Tag id={elementIdOf(anchor)}>
      <a href={addressOf(chapter.name, anchor)} dangerouslySetInnerHTML={{ __html: headingHtml }} />
    </Tag>
  );
}
