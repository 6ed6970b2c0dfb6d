// Makes Myxo of the script in a model's reply. core/myxo/analysis/reply.cpp does the work.
import { writeModelReply } from "../../engine/tools-messages.generated.js";
import { encode } from "../../engine/bytes.js";
import { loadTools } from "../../engine/tools-binary.js";
import type { Host } from "./host.js";
import { describeHost } from "./prompt.js";

export async function myxoOf(script: string, host: Host): Promise<string> {
  const message = encode(writeModelReply, {
    script,
    hasLengthKey: /\blength\??:/.test(describeHost(host)),
    capabilities: host.grants.map(({ name }) => name),
    globals: Object.keys(host.options.globals ?? {}),
  });
  return (await loadTools()).translateReply(message);
}
