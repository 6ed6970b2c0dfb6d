// The gateway over Streamable HTTP. Clients of the protocol's older era get a session, without which they could
// neither cancel a run nor be asked a question.
import { randomUUID } from "node:crypto";
import {
  createMcpHandler,
  isLegacyRequest,
  WebStandardStreamableHTTPServerTransport as Session,
} from "@modelcontextprotocol/server";
import type { Gateway } from "./gateway.js";
import { listen } from "./loopback.js";
import { serverFor } from "./mcp-server.js";

/** Many clients never end their session. Past this many, the one that was used longest ago goes. */
const MOST_SESSIONS = 256;

/** Gives the address. */
export async function serveHttp(gateway: Gateway, port: number, token: string): Promise<string> {
  const modern = createMcpHandler(() => serverFor(gateway), { legacy: "reject" });
  const sessions = new Map<string, Session>();

  function touch(id: string, session: Session): void {
    sessions.delete(id);
    sessions.set(id, session);
    if (sessions.size <= MOST_SESSIONS) return;
    const [[oldestId, oldest]] = sessions;
    sessions.delete(oldestId);
    void oldest.close();
  }

  async function serveLegacy(request: Request): Promise<Response> {
    const id = request.headers.get("mcp-session-id");
    if (id !== null) {
      const known = sessions.get(id);
      if (!known) return new Response("This session has ended. Start another.\n", { status: 404 });
      touch(id, known);
      return known.handleRequest(request);
    }
    const session: Session = new Session({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (newId) => touch(newId, session),
      onsessionclosed: (closedId) => void sessions.delete(closedId),
    });
    await serverFor(gateway).connect(session);
    return session.handleRequest(request);
  }

  async function fetch(request: Request): Promise<Response> {
    if (new URL(request.url).pathname !== "/mcp") return new Response("The gateway is at /mcp.\n", { status: 404 });
    return (await isLegacyRequest(request)) ? serveLegacy(request) : modern.fetch(request);
  }

  return `${await listen({ port, token, fetch })}/mcp`;
}
