// What follows an error's message: the source excerpt, the hint, and the calls that led there.
import type { StackFrame } from "myxo-wasm";
import type { ReportedError } from "../../worker/playground/protocol";
import { Prose } from "../components/prose";
import { formatCount } from "../components/units";
import { SourceLink, type Reveal } from "./source-link";

interface Props {
  error: ReportedError;
  onReveal?: Reveal;
}

export function ErrorDetails({ error, onReveal }: Props) {
  const isFault = error.kind !== "cancelled";
  return (
    <>
      {isFault && error.excerpt && (
        <pre class="excerpt" tabIndex={0}>
          {error.excerpt}
        </pre>
      )}
      {isFault && error.hint && (
        <p class="hint">
          <strong>Hint:</strong> <Prose text={error.hint} />
        </p>
      )}
      <Stack error={error} onReveal={onReveal} />
    </>
  );
}

function Stack({ error, onReveal }: Props) {
  // A syntax error comes before any call in its file, so its own position is not on the stack.
  const [innermost] = error.stack;
  const isOnStack = innermost !== undefined && innermost.file === error.file && innermost.line === error.line;
  const frames: StackFrame[] = isOnStack ? error.stack : [error, ...error.stack];
  return (
    <ol class="stack" aria-label="Stack, innermost call first">
      {frames.map(({ agent, ...place }, index) => (
        <li key={index}>
          {index === 0 ? "At" : "called from"} <SourceLink place={place} onReveal={onReveal} />
          {agent && (
            <>
              {" in "}
              <code>{agent}</code>
            </>
          )}
        </li>
      ))}
      {error.omittedFrames > 0 && <li>({formatCount(error.omittedFrames)} calls in the middle are left out)</li>}
    </ol>
  );
}
