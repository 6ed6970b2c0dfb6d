// Version 1 of a project as links and drafts store it. People keep both, so whatever this accepts it must always accept.
import * as v from "valibot";
import { defaultHost, PLAYGROUND_CAPABILITIES } from "../running/host";
import { hostSchemaOf } from "../running/host-schema";
import { FILE_NAME, MAIN_FILE, MOST_FILES, type Project } from "./project";

const host = hostSchemaOf(PLAYGROUND_CAPABILITIES);

const files = v.pipe(
  v.tupleWithRest(
    [v.strictObject({ name: v.literal(MAIN_FILE), source: v.string() })],
    v.strictObject({ name: v.pipe(v.string(), v.regex(FILE_NAME)), source: v.string() }),
  ),
  v.check((all) => all.length <= MOST_FILES && new Set(all.map(({ name }) => name)).size === all.length),
);

export const projectSchema: v.GenericSchema<unknown, Project> = v.pipe(
  v.strictObject({
    files,
    host: v.optional(host, () => defaultHost() as v.InferInput<typeof host>),
  }),
  v.transform(({ files, host: { lang, ...host } }) => ({ files, host, ...(lang === "1.5" && { needsUpgrade: true }) })),
);
