// An HTTP server that only this machine's programs can reach, and no web page but its own.
import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { toNodeHandler } from "@modelcontextprotocol/node";

export const newToken = (): string => randomBytes(24).toString("base64url");

const digestOf = (text: string): Buffer => createHash("sha256").update(text).digest();

export const hasToken = (authorization: string | null | undefined, token: string): boolean =>
  timingSafeEqual(digestOf(authorization?.replace(/^bearer /i, "Bearer ") ?? ""), digestOf(`Bearer ${token}`));

export interface Site {
  port: number;
  token: string;
  /** The paths that need no token. */
  publicPaths?: string[];
  fetch: (request: Request) => Promise<Response>;
}

/** Gives its origin. A request is judged by its headers, before its body is read. */
export async function listen({ port, token, publicPaths = [], fetch }: Site): Promise<string> {
  const handle = toNodeHandler({ fetch });
  const server = createServer((request, response) => {
    const { host = "", origin = `http://${host}`, authorization } = request.headers;
    // A name that resolves here only for a moment is how a web page would get in.
    if (!/^(?:127\.0\.0\.1|localhost)(?::\d+)?$/.test(host) || origin !== `http://${host}`)
      response.writeHead(403).end("This server takes no requests from other hosts or origins.\n");
    else if (!publicPaths.includes(request.url ?? "") && !hasToken(authorization, token))
      response
        .writeHead(401, { "www-authenticate": "Bearer" })
        .end("Send the token as `Authorization: Bearer TOKEN`.\n");
    else void handle(request, response);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
