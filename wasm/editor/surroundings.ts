// Reads from a run's options what an editor should know of the host, and loads the modules that a file weaves.
import { shapeOfSchema } from "./schema-shapes.js";
import { listed } from "./shapes.js";
import { asksApproval, nativesOf } from "../fence/capabilities.js";
import { init, loadedEngine } from "../engine/load.js";
import { isModule } from "../run/loads.js";
import { settingsOf } from "../run/settings.js";
import type { DescribedNative, JsonSchema, ModuleLoader, Options } from "../types.js";
import { ask, type Question, type Surroundings } from "./question.js";

/** How many of a file's different paths are looked into. */
const MOST_MODULES = 64;

const parameterOf = (schema: JsonSchema): string =>
  (typeof schema.title === "string" ? `${schema.title}: ` : "") + shapeOfSchema(schema);

function signatureOf(name: string, { parameters, returns }: Partial<DescribedNative>): string {
  const taken = parameters ? listed([parameters].flat(), parameterOf) : "...";
  return `${name}(${taken})${returns ? `: ${shapeOfSchema(returns)}` : ""}`;
}

/** A path that doesn't load is left out: it may be half typed. */
async function modulesOf(file: Question, loader: ModuleLoader): Promise<Surroundings["modules"]> {
  const paths = [...new Set(await ask<string[]>("wovenPaths", file))].slice(0, MOST_MODULES);
  const loads = await Promise.allSettled(paths.map(async (path) => loader(path, undefined)));
  return loads.flatMap((load, i) =>
    load.status === "fulfilled" && isModule(load.value) ? { ...load.value, path: paths[i] } : [],
  );
}

export async function surroundingsOf(source: string, options: Options): Promise<Surroundings> {
  await init();
  const engine = loadedEngine();
  const { capabilities, globals = {}, moduleLoader } = settingsOf(engine, options, "execute");
  const natives = nativesOf(options, engine);
  return {
    grants: Array.from(capabilities, ([name, terms]) => {
      const native = natives[name];
      const about: Partial<DescribedNative> = typeof native === "function" ? {} : native;
      return {
        ...terms,
        confirm: asksApproval(terms),
        name,
        signature: signatureOf(name, about),
        summary: about.description ?? "",
      };
    }),
    globals: Object.keys(globals),
    modules: moduleLoader ? await modulesOf({ source }, moduleLoader) : [],
  };
}
