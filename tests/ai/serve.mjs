// Runs an HTTP server on loopback for the length of one test, unless it is told when else to stop.
import { once } from "node:events";
import { createServer } from "node:http";

import { onTestFinished } from "vitest";

/** Gives the server's origin, and a function that stops it early. */
export async function serve(handle, stopLater = onTestFinished) {
  const server = createServer(handle).listen(0, "127.0.0.1");
  await once(server, "listening");
  const stop = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  stopLater(stop);
  return { url: `http://127.0.0.1:${server.address().port}`, stop };
}
