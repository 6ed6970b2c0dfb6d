// Teaches a flow's model Myxo, and reads its replies, as `write` does.
import { hostOf } from "../../ai/write/host.js";
import { lesson } from "../../ai/write/lesson.js";
import { promptFor } from "../../ai/write/prompt.js";
import { myxoOf } from "../../ai/write/reply.js";
import type { Model } from "../language/types.js";

/** It is the same for every module, so a model's prefix cache is reused. */
export async function guideFor({ isSmall }: Model): Promise<string> {
  if (!isSmall) return promptFor();
  const { messages } = await lesson("short", "agent", false);
  return messages.map(({ content }) => content).join("\n\n");
}

export const myxoFileOf = async (reply: string): Promise<string> => myxoOf(reply, await hostOf({}));
