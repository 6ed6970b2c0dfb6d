// Downloads the JSON Schema library, for the hosts that need it.
import type * as Library from "@cfworker/json-schema";

let library: Pick<typeof Library, "dereference" | "validate"> | undefined;

export async function loadSchemaLibrary(): Promise<void> {
  library ??= await import("@cfworker/json-schema");
}

export function schemaLibrary(): Pick<typeof Library, "dereference" | "validate"> {
  if (library) return library;
  throw new Error("In a browser, `await init(undefined, { schemas: true })` before a synchronous run with schemas");
}
