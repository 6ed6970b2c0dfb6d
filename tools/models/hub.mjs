// Gets a model from Hugging Face as a GGUF file, and keeps it in the user's cache folder.
import { createWriteStream, mkdirSync, rmSync } from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream/promises";

import { folderOf, installOnce } from "../build/cache.mjs";
import { BuildError } from "../build/commands.mjs";
import { convert, SOURCE_FILES } from "./convert.mjs";

/** The hub can't be reached, or won't give the model. Nothing is wrong with this project. */
export class ModelUnavailable extends BuildError {}

async function download(repository, file, folder) {
  // HF_ENDPOINT is how the hub's own clients are pointed at a mirror.
  const url = `${process.env.HF_ENDPOINT || "https://huggingface.co"}/${repository}/resolve/main/${file}`;
  const unavailable = (why) => new ModelUnavailable(`Could not download ${url}: ${why}.`);
  console.error(`Downloading ${file}`);
  const response = await fetch(url).catch((error) => {
    throw unavailable(error.cause?.code ?? error.message);
  });
  if (!response.ok) throw unavailable(`HTTP ${response.status}`);
  await pipeline(response.body, createWriteStream(path.join(folder, file))).catch((error) => {
    throw error.syscall ? error : unavailable("the connection broke off");
  });
}

async function downloadAndConvert(repository, folder, target) {
  try {
    for (const file of SOURCE_FILES) await download(repository, file, folder);
    console.error("Converting to GGUF");
    await convert(folder, target);
  } finally {
    for (const file of SOURCE_FILES) rmSync(path.join(folder, file), { force: true });
  }
}

/** The path of the GGUF file for `OWNER/REPOSITORY/FILE.gguf`, or for `OWNER/REPOSITORY`, which is converted. */
export async function fetchModel(name) {
  const [, repository, file] = /^(\w[\w.-]*\/\w[\w.-]*)(?:\/(\w[\w.-]*\.gguf))?$/.exec(name) ?? [];
  if (!repository) {
    throw new BuildError(`"${name}" names no model. Give a file, OWNER/REPOSITORY or OWNER/REPOSITORY/FILE.gguf.`);
  }
  const model = { name: `model--${name.replaceAll("/", "--")}`, packages: [name] };
  const target = path.join(folderOf(model), file ?? `${path.basename(repository).toLowerCase()}-q8_0.gguf`);
  await installOnce(model, (folder) => {
    mkdirSync(folder);
    return file ? download(repository, file, folder) : downloadAndConvert(repository, folder, target);
  });
  return target;
}
