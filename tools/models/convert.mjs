// Turns a model of the SmolLM2 family, as Hugging Face keeps it, into a Q8_0 GGUF file.
// The weights are plain Llama. It is the tokenizer that ties this to one family: llama.cpp knows each by name.
import { closeSync, createWriteStream, openSync, readFileSync } from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream/promises";

import { BuildError } from "../build/commands.mjs";
import { BOOL, F32, FLOATS, ggufPieces, I32, Q8_0, STRING, TOKEN_KIND, U32 } from "./gguf.mjs";
import { tensorsOf } from "./safetensors.mjs";

/** What `convert` reads. The large file is last, so a model that can't be had is found out early. */
export const SOURCE_FILES = ["config.json", "tokenizer_config.json", "tokenizer.json", "model.safetensors"];

const MOSTLY_Q8_0 = 7;

const TENSOR_NAMES = new Map([
  ["model.embed_tokens", "token_embd"],
  ["model.norm", "output_norm"],
  ["lm_head", "output"],
  ["input_layernorm", "attn_norm"],
  ["self_attn.q_proj", "attn_q"],
  ["self_attn.k_proj", "attn_k"],
  ["self_attn.v_proj", "attn_v"],
  ["self_attn.o_proj", "attn_output"],
  ["post_attention_layernorm", "ffn_norm"],
  ["mlp.gate_proj", "ffn_gate"],
  ["mlp.up_proj", "ffn_up"],
  ["mlp.down_proj", "ffn_down"],
]);

const headSizeOf = (config) => config.hidden_size / config.num_attention_heads;

/** The rotary embedding turns rows in pairs: row i and row i + half of a head there, but neighbours in llama.cpp. */
function interleaveHalves(values, rowLength, headSize) {
  const result = new Float32Array(values.length);
  for (let row = 0; row * rowLength < values.length; row++) {
    const inHead = row % headSize;
    const from = row - inHead + Math.floor(inHead / 2) + (inHead % 2) * (headSize / 2);
    result.set(values.subarray(from * rowLength, (from + 1) * rowLength), row * rowLength);
  }
  return result;
}

function convertTensor({ name, shape, read }, config) {
  const [, layer, part] = /^(?:model\.layers\.(\d+)\.)?(.*)\.weight$/.exec(name) ?? [];
  const role = TENSOR_NAMES.get(part);
  if (!role) throw new BuildError(`The tensor ${name} is not part of a plain Llama model.`);
  const isRotated = role === "attn_q" || role === "attn_k";
  return {
    name: `${layer === undefined ? "" : `blk.${layer}.`}${role}.weight`,
    shape: shape.toReversed(),
    storage: shape.length === 1 ? FLOATS : Q8_0,
    read: isRotated ? () => interleaveHalves(read(), shape[1], headSizeOf(config)) : read,
  };
}

const architectureOf = (config) => [
  ["general.architecture", STRING, "llama"],
  ["general.file_type", U32, MOSTLY_Q8_0],
  ["llama.context_length", U32, config.max_position_embeddings],
  ["llama.embedding_length", U32, config.hidden_size],
  ["llama.block_count", U32, config.num_hidden_layers],
  ["llama.feed_forward_length", U32, config.intermediate_size],
  ["llama.attention.head_count", U32, config.num_attention_heads],
  ["llama.attention.head_count_kv", U32, config.num_key_value_heads],
  ["llama.attention.layer_norm_rms_epsilon", F32, config.rms_norm_eps],
  ["llama.rope.dimension_count", U32, headSizeOf(config)],
  ["llama.rope.freq_base", F32, config.rope_theta],
];

function vocabularyOf({ model, added_tokens: added }, settings) {
  const tokens = [];
  for (const [text, id] of Object.entries(model.vocab)) tokens[id] = text;
  const kinds = tokens.map(() => TOKEN_KIND.normal);
  for (const { id, content, special } of added) {
    tokens[id] = content;
    kinds[id] = special ? TOKEN_KIND.control : TOKEN_KIND.added;
  }
  return [
    ["tokenizer.ggml.model", STRING, "gpt2"],
    ["tokenizer.ggml.pre", STRING, "smollm"],
    ["tokenizer.ggml.tokens", STRING, tokens],
    ["tokenizer.ggml.token_type", I32, kinds],
    // A merge is saved as "a b" or as ["a", "b"].
    ["tokenizer.ggml.merges", STRING, model.merges.map((pair) => [pair].flat().join(" "))],
    ["tokenizer.ggml.bos_token_id", U32, tokens.indexOf(settings.bos_token)],
    ["tokenizer.ggml.eos_token_id", U32, tokens.indexOf(settings.eos_token)],
    ["tokenizer.ggml.add_bos_token", BOOL, 0],
    ["tokenizer.chat_template", STRING, settings.chat_template],
  ];
}

function requireFamily(config, tokenizer, settings) {
  const splitters = tokenizer.pre_tokenizer?.pretokenizers?.map(({ type }) => type).join();
  if (config.model_type !== "llama" || config.rope_scaling || splitters !== "Digits,ByteLevel") {
    throw new BuildError("Only the SmolLM2 family can be converted. For any other model, use a GGUF file.");
  }
  if (!settings.chat_template) throw new BuildError("This model has no chat template. Use an instruction-tuned one.");
}

/** Writes the file `target` from the `SOURCE_FILES` in `folder`. */
export async function convert(folder, target) {
  const [config, settings, tokenizer] = SOURCE_FILES.slice(0, -1).map((name) =>
    JSON.parse(readFileSync(path.join(folder, name), "utf8")),
  );
  requireFamily(config, tokenizer, settings);
  const weights = openSync(path.join(folder, SOURCE_FILES.at(-1)));
  try {
    const tensors = tensorsOf(weights).map((tensor) => convertTensor(tensor, config));
    const metadata = [...architectureOf(config), ...vocabularyOf(tokenizer, settings)];
    await pipeline(ggufPieces(metadata, tensors), createWriteStream(target));
  } finally {
    closeSync(weights);
  }
}
