// Opens share links, which anyone may have made. Nothing in one is trusted: its size, its shape or its limits.
import { Inflate, strToU8 } from "fflate";
import * as v from "valibot";
import { clip } from "../../worker/playground/preview";
import { formatBytes } from "../components/units";
import { USUAL_LIMITS } from "../running/host";
import { LINK_VERSION, MOST_LINK_BYTES } from "./link";
import type { Project } from "./project";
import { projectSchema } from "./project-schema";

/** Deflate can grow a thousandfold, so the size is looked at after each this many bytes. */
const SIP_BYTES = 256;
const TOO_LARGE = `It holds more than the ${formatBytes(MOST_LINK_BYTES)} that a link may.`;
const DAMAGED = "It is cut short or damaged. Ask for it again, and copy all of it.";

/** Its message says why, in whole sentences. */
export class BadLink extends Error {}

export interface Shared {
  project: Project;
  /** Whether it asked for limits above the usual ones, which it did not get. */
  wasLowered: boolean;
}

/** `path` is what follows `#/playground/`. */
export function readLink(path: string): Shared {
  const [prefix, version] = /^v(\d+)\//.exec(path) ?? [];
  if (prefix === undefined) throw new BadLink("It is neither a share link nor the address of an example.");
  if (Number(version) !== LINK_VERSION) {
    throw new BadLink("Another version of the playground made it. Reload to get the latest.");
  }
  const parsed = v.safeParse(projectSchema, unpack(path.slice(prefix.length)), { abortEarly: true });
  if (parsed.success) return withSafeLimits(parsed.output);
  throw new BadLink(`Its \`${clip(v.getDotPath(parsed.issues[0]) ?? "content", 40)}\` is not what a share link holds.`);
}

function unpack(base64: string): unknown {
  if (base64.length > 2 * MOST_LINK_BYTES) throw new BadLink(TOO_LARGE);
  try {
    return JSON.parse(inflate(strToU8(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), true)));
  } catch (thrown) {
    throw thrown instanceof BadLink ? thrown : new BadLink(DAMAGED);
  }
}

function inflate(packed: Uint8Array): string {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let text = "";
  let size = 0;
  const inflater = new Inflate((bytes, isLast) => {
    size += bytes.length;
    if (size > MOST_LINK_BYTES) throw new BadLink(TOO_LARGE);
    text += decoder.decode(bytes, { stream: !isLast });
  });
  for (let at = 0; at < packed.length; at += SIP_BYTES) {
    inflater.push(packed.subarray(at, at + SIP_BYTES), at + SIP_BYTES >= packed.length);
  }
  return text;
}

/** Only the visitor may decide to give a script more of their machine. */
function withSafeLimits(project: Project): Shared {
  const limits = { ...project.host.limits };
  const raised = (Object.keys(USUAL_LIMITS) as (keyof typeof USUAL_LIMITS)[]).filter(
    (key) => limits[key] > USUAL_LIMITS[key],
  );
  for (const key of raised) limits[key] = USUAL_LIMITS[key];
  return { project: { ...project, host: { ...project.host, limits } }, wasLowered: raised.length > 0 };
}
