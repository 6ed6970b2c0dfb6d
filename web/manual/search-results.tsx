// The sections that a query finds.
import { countOf } from "../components/units";
import { loadPassages, search } from "./search";
import { useLoaded } from "./use-loaded";

const MOST_SHOWN = 20;

export function SearchResults({ query }: { query: string }) {
  const passages = useLoaded(loadPassages);
  const found = passages && search(passages, query);
  return (
    <div class="found">
      <p role="status">
        {found ? `${countOf(found.length, "section")} found` : "Searching…"}
        {found && found.length > MOST_SHOWN && `. These are the best ${MOST_SHOWN}.`}
      </p>
      <ul>
        {found?.slice(0, MOST_SHOWN).map(({ chapter, heading, href, text }) => (
          <li key={href}>
            <a href={href}>
              <strong>{heading}</strong> <small>{chapter}</small> <span>{text}</span>
            </a>
          </li>
        ))}
      </ul>
    </div>
  );
}
