// A plain static host: it serves folders under sub-paths, and sends no header but each file's type.
import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

export const BUILT_SITE = fileURLToPath(new URL("../../build/site", import.meta.url));

/**
 * `folders` maps a sub-path, such as "/a/b/", to a folder; the first that matches serves a request.
 * A test may change it, or `intercept`, while the server runs. `requests` lists the paths asked for.
 */
export async function serveFolders(folders) {
  const host = {
    folders,
    requests: [],
    /** Returns true if it has dealt with the request. */
    intercept: () => false,
    async close() {
      server.closeAllConnections();
      await server[Symbol.asyncDispose]();
    },
  };
  const server = createServer((request, response) => {
    host.requests.push(request.url);
    if (host.intercept(request, response)) return;
    const prefix = Object.keys(host.folders).find((prefix) => request.url.startsWith(prefix));
    const notFound = () => response.writeHead(404).end("Not found");
    if (!prefix) return notFound();
    request.url = request.url.slice(prefix.length - 1);
    sirv(host.folders[prefix], { dev: true, extensions: ["html"] })(request, response, notFound);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(host, { origin: `http://127.0.0.1:${server.address().port}` });
}
