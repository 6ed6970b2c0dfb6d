// The Python worker's entry in a browser.
import type { ToPython } from "../protocol.js";
import { answer } from "./serve.js";

addEventListener("message", ({ data }: MessageEvent<ToPython>) => {
  void answer(data).then((reply) => postMessage(reply));
});
