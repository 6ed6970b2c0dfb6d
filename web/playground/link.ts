// Makes share links. A link holds the whole project in its fragment, which a browser sends to no server:
// `#/playground/v1/`, then the project's JSON, deflated, in base64url. read-link.ts is the other end.
import { strFromU8, strToU8, deflateSync } from "fflate";
import type { Project } from "./project";

export const LINK_VERSION = 1;
/** Of JSON. Its link then fits in any browser's address, and is quick to open. */
export const MOST_LINK_BYTES = 256 * 2 ** 10;

/** The fragment that opens this in the playground. Throws a `RangeError` for one that is too large. */
export function projectLink(project: Pick<Project, "files"> & Partial<Project>): string {
  const json = strToU8(JSON.stringify(project));
  if (json.length > MOST_LINK_BYTES) {
    const sizes = `${Math.ceil(json.length / 2 ** 10)} KiB, and a link holds ${MOST_LINK_BYTES / 2 ** 10}`;
    throw new RangeError(`This is too large to share: it takes ${sizes}.`);
  }
  const base64 = btoa(strFromU8(deflateSync(json, { level: 9 }), true));
  return `#/playground/v${LINK_VERSION}/${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}
