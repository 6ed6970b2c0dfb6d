// One bar for each method, divided by how its tasks ended.
import { type Ending, ENDINGS, type Row } from "#evals";

const toneOf = (ending: Ending): string => `ending-${ending.replaceAll(" ", "-")}`;

function Bar({ row: { method, total, endings, missing } }: { row: Row }) {
  const present = ENDINGS.filter((ending) => endings[ending] > 0);
  const description = present.map((ending) => `${endings[ending]} ${ending}`).join(", ");
  return (
    <li>
      <span>{method}</span>
      <strong>
        {total.passed} of {total.of}
      </strong>
      <div class="score-bar" role="img" aria-label={description} title={description}>
        {present.map((ending) => (
          <span key={ending} class={toneOf(ending)} style={{ flexGrow: endings[ending] }}>
            {endings[ending]}
          </span>
        ))}
        {missing > 0 && <span style={{ flexGrow: missing }} />}
      </div>
    </li>
  );
}

export function Chart({ rows }: { rows: Row[] }) {
  return (
    <figure class="score-chart">
      <ul>
        {rows.map((row, index) => (
          <Bar key={index} row={row} />
        ))}
      </ul>
      <figcaption>
        {ENDINGS.map((ending) => (
          <span key={ending}>
            <i class={toneOf(ending)} />
            {ending}
          </span>
        ))}
      </figcaption>
    </figure>
  );
}
