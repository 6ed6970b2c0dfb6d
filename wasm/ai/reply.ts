// Makes Myxo of the script in a model's reply. core/myxo/analysis/reply.cpp does the work.
import { ByteWriter } from "../bytes.js";
import { loadTools } from "../tools-binary.js";
import type { Host } from "./host.js";
import { describeHost } from "./prompt.js";

export async function myxoOf(script: string, host: Host): Promise<string> {
  const out = new ByteWriter();
  out.text(script);
  out.flag(/\blength\??:/.test(describeHost(host)));
  for (const names of [host.grants.map(({ name }) => name), Object.keys(host.options.globals ?? {})]) {
    out.u32(names.length);
    for (const name of names) out.text(name);
  }
  return (await loadTools()).translateReply(out.bytes);
}
