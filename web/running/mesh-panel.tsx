// The living mesh as the run left it: how strong each global grew, and which agents the cache answered for.
import type { LivingMesh } from "myxo-wasm";
import { TableHead } from "../components/table-head";
import { countOf, formatCount } from "../components/units";
import { Bars } from "./bars";
import { Panel } from "./panel";
import { SourceLink, type Reveal } from "./source-link";
import { reportOf, type Run } from "./use-run";

/** `metabolize()` reaps what is weaker than this. */
const SURVIVING_STRENGTH = 2;

export function MeshPanel({ run, onReveal }: { run: Run | undefined; onReveal?: Reveal }) {
  const mesh = reportOf(run)?.mesh;
  return (
    <>
      <Panel title="Living mesh" class="mesh" note="A global's strength is 1, and 1 more for each read">
        {mesh?.pathways.length ? (
          <Strengths mesh={mesh} />
        ) : (
          <p class="empty">
            {mesh ? "The script left no globals." : "Run the script to see which names it uses most."}
          </p>
        )}
      </Panel>
      {mesh && (
        <Panel title="Memoized agents" class="memoized" note="Busy, pure agents are answered from a cache">
          {mesh.memoized.length > 0 ? (
            <Memoized mesh={mesh} onReveal={onReveal} />
          ) : (
            <p class="empty">No agent was memoized.</p>
          )}
        </Panel>
      )}
    </>
  );
}

function Strengths({ mesh: { pathways, omittedPathways } }: { mesh: LivingMesh }) {
  const strongest = pathways[0]?.strength ?? 1;
  // A loop can make one name a million times as strong as the next, which would leave the rest with no bar.
  const isLogarithmic = strongest > 100;
  const scale = isLogarithmic ? Math.log1p : Number;
  const bars = pathways.map(({ name, type, strength }) => ({
    label: (
      <>
        <code>{name}</code> {strength < SURVIVING_STRENGTH ? `${type}, never read` : type}
      </>
    ),
    share: scale(strength) / scale(strongest),
    figure: formatCount(strength),
    class: strength < SURVIVING_STRENGTH ? "weak" : undefined,
  }));
  return (
    <>
      <Bars title="Strengths" bars={bars} />
      {isLogarithmic && <p class="aside">The bars are on a logarithmic scale.</p>}
      {omittedPathways > 0 && <p class="aside">Not shown: {countOf(omittedPathways, "weaker global")}.</p>}
    </>
  );
}

function Memoized({ mesh: { memoized, omittedMemoized }, onReveal }: { mesh: LivingMesh; onReveal?: Reveal }) {
  return (
    <>
      <table class="table">
        <TableHead columns={["Agent", "Cache hits", "Results kept", "Source"]} />
        <tbody>
          {memoized.map((row, index) => (
            <tr key={index}>
              <th scope="row">
                <code>{row.agent}</code>
              </th>
              <td>{formatCount(row.hits)}</td>
              <td>{formatCount(row.cachedResults)}</td>
              <td>
                <SourceLink place={row} onReveal={onReveal} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {omittedMemoized > 0 && <p class="aside">Not shown: {countOf(omittedMemoized, "more agent")}.</p>}
    </>
  );
}
