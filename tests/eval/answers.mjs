// The reference solutions, the committed results, and a server that answers each task as a test says.
import { readFileSync } from "node:fs";

import { parseRecords, requestFor, TASKS } from "#evals";

import { endpointThatSays } from "../writing/endpoint.mjs";

export const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

export const RECORDS = parseRecords(read("tools/eval/results/current.jsonl"), "current.jsonl");

export const taskNamed = (id) => TASKS.find((task) => task.id === id);

export const solutionOf = (id, language = "myxo") =>
  read(language === "myxo" ? `tools/eval/solutions/${id}.myx` : `tools/eval/twins/${id}.py`);

/** `answer({ id, language, isRepair })` gives a script, or undefined to break off. `asked` has each request's task. */
export async function endpointThatAnswers(answer = ({ id, language }) => solutionOf(id, language)) {
  const asked = [];
  const endpoint = await endpointThatSays(async () => {
    const { messages } = endpoint.requests.at(-1);
    const language = messages[0].content.includes("Python 3") ? "python" : "myxo";
    const at = (task) => messages.findIndex(({ content }) => content.includes(requestFor(task, language)));
    const task = TASKS.find((each) => at(each) >= 0);
    asked.push(task.id);
    const source = await answer({ id: task.id, language, isRepair: at(task) < messages.length - 1 });
    return source && `\`\`\`${language}\n${source}\n\`\`\``;
  });
  return { ...endpoint, asked };
}
