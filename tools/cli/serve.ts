// `myxo serve`.
import { once } from "node:events";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { readConfig } from "../gateway/config.js";
import { Gateway } from "../gateway/gateway.js";
import { serveHttp } from "../gateway/http.js";
import { newToken } from "../gateway/loopback.js";
import { serverFor } from "../gateway/mcp-server.js";
import { stoppable } from "./exit.js";
import { note } from "./terminal.js";

const SHORTEST_TOKEN = 16;

export async function serve({ config: file, http: port }: { config: string; http?: number }): Promise<boolean> {
  const config = readConfig(file);
  const token = process.env.MYXO_TOKEN ?? newToken();
  if (port !== undefined && (token.length < SHORTEST_TOKEN || !/^[\x21-\x7E]+$/.test(token)))
    throw new Error(
      `MYXO_TOKEN must be ${SHORTEST_TOKEN} or more ASCII characters with no space. Unset it to have one made`,
    );

  return stoppable(async (signal) => {
    const ends: Promise<unknown>[] = [once(signal, "abort")];
    const gateway = await Gateway.start(config);
    try {
      if (port === undefined) {
        ends.push(once(process.stdin, "close"), once(process.stdin, "end"));
        serveStdio(() => serverFor(gateway));
      } else {
        note(`Serving at ${await serveHttp(gateway, port, token)}`);
        if (token !== process.env.MYXO_TOKEN) note(`Send the header  Authorization: Bearer ${token}`);
      }
      await Promise.race(ends);
    } finally {
      await gateway.stop();
    }
    return true;
  });
}
