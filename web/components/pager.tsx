// Links to the page before and the page after, in a series.

export interface Neighbour {
  title: string;
  href: string;
}

interface Props {
  label: string;
  previous: Neighbour | undefined;
  next: Neighbour | undefined;
}

export function Pager({ label, previous, next }: Props) {
  return (
    <nav class="pager" aria-label={label}>
      {previous && (
        <a href={previous.href} rel="prev">
          <small>Previous</small> {previous.title}
        </a>
      )}
      {next && (
        <a href={next.href} rel="next">
          <small>Next</small> {next.title}
        </a>
      )}
    </nav>
  );
}
