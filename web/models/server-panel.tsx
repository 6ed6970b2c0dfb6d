// Names an OpenAI-style server, and lists its models. A setting is kept only once the server has answered with it.
import { useState } from "preact/hooks";
import { Card } from "../components/card";
import { Choice } from "../components/choice";
import { Field } from "../components/field";
import { Problem, useAttempt } from "../components/problem";
import { formatSize } from "../components/units";
import { type EndpointSetting, endpointSetting, forgetEndpoint, modelsAt, saveEndpoint } from "./endpoint-setting";
import { requireReachable } from "./reachable";
import { refreshServed, servedListing } from "./site-models";

const BLANK: EndpointSetting = { url: "", apiKey: "", remembersKey: false };

export function ServerPanel() {
  const saved = endpointSetting.value;
  const listing = servedListing.value;
  const [draft, setDraft] = useState(saved ?? BLANK);
  const { problem, isBusy, attempt } = useAttempt();
  const edit = (change: Partial<EndpointSetting>) => setDraft((before) => ({ ...before, ...change }));

  function connect(event: Event): void {
    event.preventDefault();
    attempt(async () => {
      requireReachable(draft.url);
      const models = await modelsAt(draft).list();
      saveEndpoint(draft);
      servedListing.value = { models };
    });
  }

  function forget(): void {
    forgetEndpoint();
    setDraft(BLANK);
    attempt(refreshServed);
  }

  return (
    <Card flush title="On a server">
      <form class="card-body" onSubmit={connect}>
        <p class="muted">
          Use llama-server, Ollama or another OpenAI-style API. Prompts go there, with the files in them. It must allow
          requests from <code>{location.origin}</code>.
        </p>
        <Field label="Server address">
          <input
            inputMode="url"
            required
            autoCapitalize="off"
            placeholder="http://localhost:8080"
            value={draft.url}
            onInput={(event) => edit({ url: event.currentTarget.value.trim() })}
          />
        </Field>
        <Field label="The server's context size (optional)">
          <input
            type="number"
            min="1"
            placeholder="The server's own, or else 4096"
            value={draft.contextSize ?? ""}
            onInput={(event) => edit({ contextSize: event.currentTarget.valueAsNumber || undefined })}
          />
        </Field>
        <Field label="API key (optional)">
          <input
            type="password"
            autoComplete="off"
            value={draft.apiKey}
            onInput={(event) => edit({ apiKey: event.currentTarget.value })}
          />
        </Field>
        <Choice
          label="Keep the key after this tab closes"
          hint={`It is stored unencrypted, where any page on ${location.host} can read it.`}
          checked={draft.remembersKey}
          onChange={(remembersKey) => edit({ remembersKey })}
        />
        <div class="row">
          <button class="button primary">{isBusy ? "Connecting…" : "Connect"}</button>
          {saved && (
            <button type="button" class="button" onClick={forget}>
              Forget this server
            </button>
          )}
        </div>
        <Problem text={problem ?? listing?.problem} />
      </form>
      {saved && listing && listing.problem === undefined && (
        <ul class="rows" aria-label="The server's models">
          {listing.models.length === 0 && <li>The server answers, and has no models.</li>}
          {listing.models.map(({ id, displayName, sizeBytes }) => (
            <li key={id}>
              <strong>{displayName}</strong>
              {sizeBytes > 0 && <p>{formatSize(sizeBytes)}</p>}
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}
