// Makes a 470 kB GGUF model that llama.cpp runs: two layers of random weights, byte tokens and a ChatML template.
import { BOOL, F32, FLOATS, ggufPieces, I32, lengthOf, STRING, TOKEN_KIND, U32 } from "../../tools/models/gguf.mjs";

/** The least that the K quantizations take. */
const WIDE = 256;
const WIDTH = 64;
const FEED_FORWARD = 128;
const LAYERS = 2;
const HEADS = 4;

const byteToken = (byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, "0")}>`;
const VOCABULARY = [
  { text: "<unk>", kind: TOKEN_KIND.unknown },
  ...["<s>", "<|im_end|>", "<|im_start|>"].map((text) => ({ text, kind: TOKEN_KIND.control })),
  ...Array.from({ length: 256 }, (_, byte) => ({ text: byteToken(byte), kind: TOKEN_KIND.byte })),
  { text: "\u2581", kind: TOKEN_KIND.normal },
];
const TOKENS = VOCABULARY.map(({ text }) => text);
/** One token, because a reciting model sees only the last token, and after a newline would begin its line again. */
const END_OF_BLOCK = "\n```";

const CHAT_TEMPLATE =
  "{% for m in messages %}{{ '<|im_start|>' + m['role'] + '\\n' + m['content'] + '<|im_end|>\\n' }}{% endfor %}" +
  "{% if add_generation_prompt %}{{ '<|im_start|>assistant\\n' }}{% endif %}";

const metadataOf = (vocabulary, feedForward) => [
  ["general.architecture", STRING, "llama"],
  ["general.name", STRING, "tiny-random"],
  ["llama.context_length", U32, 8192],
  ["llama.embedding_length", U32, WIDTH],
  ["llama.block_count", U32, LAYERS],
  ["llama.feed_forward_length", U32, feedForward],
  ["llama.attention.head_count", U32, HEADS],
  ["llama.attention.head_count_kv", U32, HEADS],
  ["llama.attention.layer_norm_rms_epsilon", F32, 1e-5],
  ["llama.rope.dimension_count", U32, WIDTH / HEADS],
  ["tokenizer.ggml.model", STRING, "llama"],
  ["tokenizer.ggml.tokens", STRING, vocabulary.map(({ text }) => text)],
  ["tokenizer.ggml.scores", F32, vocabulary.map(() => 0)],
  ["tokenizer.ggml.token_type", I32, vocabulary.map(({ kind }) => kind)],
  // With a space prefix, llama.cpp can't set up a JSON schema for this vocabulary.
  ["tokenizer.ggml.add_space_prefix", BOOL, 0],
  ["tokenizer.ggml.unknown_token_id", U32, TOKENS.indexOf("<unk>")],
  ["tokenizer.ggml.bos_token_id", U32, TOKENS.indexOf("<s>")],
  ["tokenizer.ggml.eos_token_id", U32, TOKENS.indexOf("<|im_end|>")],
  ["tokenizer.chat_template", STRING, CHAT_TEMPLATE],
];

const layerTensors = (feedForward) => [
  ["attn_norm", WIDTH],
  ["attn_q", WIDTH, WIDTH],
  ["attn_k", WIDTH, WIDTH],
  ["attn_v", WIDTH, WIDTH],
  ["attn_output", WIDTH, WIDTH],
  ["ffn_norm", WIDTH],
  ["ffn_gate", WIDTH, feedForward],
  ["ffn_up", WIDTH, feedForward],
  ["ffn_down", feedForward, WIDTH],
];
const tensorsOfLayer = (layer, feedForward) =>
  layerTensors(feedForward).map(([name, ...shape]) => [`blk.${layer}.${name}`, ...shape]);
const tensorsOf = (vocabulary, feedForward) => [
  ["token_embd", WIDTH, vocabulary.length],
  ["output_norm", WIDTH],
  ["output", WIDTH, vocabulary.length],
  ...Array.from({ length: LAYERS }, (_, layer) => tensorsOfLayer(layer, feedForward)).flat(),
];

/** Weights by which each character of `line` calls for the next, from the newline before the reply to its end. */
function recitingWeight(line, vocabulary, name, index) {
  const chain = [...Buffer.from(`\n${line}`)].map(byteToken).concat("<|im_end|>");
  const [token, link] = [vocabulary[Math.floor(index / WIDTH)].text, index % WIDTH];
  if (name === "token_embd") return Number(token === chain[link]);
  if (name !== "output") return 0;
  if (token === chain[link + 1]) return 10;
  // The second choice, for when a grammar wants a code block closed first.
  return token === END_OF_BLOCK && chain[link + 1] === "<|im_end|>" ? 5 : 0;
}

/** Every token gets one huge feature, which normalizes to the root of the width, and from which the logits are read. */
function babblingWeight(logits, name, index) {
  if (index % WIDTH > 0) return undefined;
  if (name === "token_embd") return 1000;
  return name === "output" ? logits[index / WIDTH] / Math.sqrt(WIDTH) : undefined;
}

/** GGUF's code for each, the weights and bytes in a block, and where a block has its half-precision scales. */
export const QUANTIZATIONS = {
  Q4_0: { code: 2, weights: 32, bytes: 18, scalesAt: [0] },
  Q5_0: { code: 6, weights: 32, bytes: 22, scalesAt: [0] },
  Q8_0: { code: 8, weights: 32, bytes: 34, scalesAt: [0] },
  Q4_K: { code: 12, weights: WIDE, bytes: 144, scalesAt: [0, 2] },
  Q6_K: { code: 14, weights: WIDE, bytes: 210, scalesAt: [208] },
};

/** Any bytes make a block, as long as its scales are finite. */
function randomBlocks(name, shape, { code, weights, bytes, scalesAt }, random) {
  const blocks = Uint8Array.from({ length: (lengthOf(shape) / weights) * bytes }, () => (random() + 0.5) * 256);
  for (let block = 0; block < blocks.length; block += bytes) {
    for (const offset of scalesAt) blocks[block + offset + 1] = 0x20 | (blocks[block + offset + 1] & 0x87);
  }
  const storage = { code, bytesPerWeight: bytes / weights, encode: (same) => same };
  return { name: `${name}.weight`, shape, storage, read: () => blocks };
}

/**
 * The same bytes every time. With `recites`, a short line in which no character comes twice, that is its every reply.
 * `babbles` adds tokens, as pairs of text and logit, that it draws at random; "" is the reply's end. It then uses a
 * byte token only where a grammar leaves it nothing else. `quantized` stores the weights that count most in that way.
 */
export function tinyGguf({ recites, babbles, quantized } = {}) {
  let seed = 1;
  const random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32 - 0.5;

  const liked = new Map(babbles?.map(([text, logit]) => [text.replaceAll(" ", "\u2581") || "<|im_end|>", logit]));
  const added = [...liked.keys()].filter((text) => !TOKENS.includes(text));
  if (recites !== undefined) added.push(END_OF_BLOCK);
  const vocabulary = [...VOCABULARY, ...added.map((text) => ({ text, kind: TOKEN_KIND.normal }))];
  const logits = vocabulary.map(({ text }) => liked.get(text) ?? -20);

  function weight(name, index) {
    if (recites !== undefined) return recitingWeight(recites, vocabulary, name, index);
    return (babbles && babblingWeight(logits, name, index)) ?? random() * 0.2;
  }

  const feedForward = quantized ? 2 * WIDE : FEED_FORWARD;
  const tensors = tensorsOf(vocabulary, feedForward).map(([name, ...shape]) => {
    if (quantized && name.endsWith("ffn_down")) return randomBlocks(name, shape, QUANTIZATIONS[quantized], random);
    const isNorm = shape.length === 1;
    const read = () => Float32Array.from({ length: lengthOf(shape) }, (_, index) => (isNorm ? 1 : weight(name, index)));
    return { name: `${name}.weight`, shape, storage: FLOATS, read };
  });
  return Buffer.concat([...ggufPieces(metadataOf(vocabulary, feedForward), tensors)]);
}
