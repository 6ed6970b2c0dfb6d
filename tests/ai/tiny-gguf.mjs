// Makes a 470 kB GGUF model that llama.cpp runs: two layers of random weights, byte tokens and a ChatML template.

const WIDTH = 64;
const FEED_FORWARD = 128;
const LAYERS = 2;
const HEADS = 4;
const ALIGNMENT = 32;

const number = (Type) => (value) => Buffer.from(Type.of(value).buffer);
const u32 = number(Uint32Array);
const u64 = (value) => number(BigUint64Array)(BigInt(value));
const string = (text) => Buffer.concat([u64(Buffer.byteLength(text)), Buffer.from(text)]);
const padded = (bytes) => Buffer.concat([bytes], Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT);

const U32 = { code: 4, encode: u32 };
const I32 = { code: 5, encode: number(Int32Array) };
const F32 = { code: 6, encode: number(Float32Array) };
const BOOL = { code: 7, encode: number(Uint8Array) };
const STRING = { code: 8, encode: string };
const ARRAY_CODE = 9;
const F32_TENSOR_CODE = 0;

const TOKEN_KIND = { normal: 1, unknown: 2, control: 3, byte: 6 };
const byteToken = (byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, "0")}>`;
const VOCABULARY = [
  { text: "<unk>", kind: TOKEN_KIND.unknown },
  ...["<s>", "<|im_end|>", "<|im_start|>"].map((text) => ({ text, kind: TOKEN_KIND.control })),
  ...Array.from({ length: 256 }, (_, byte) => ({ text: byteToken(byte), kind: TOKEN_KIND.byte })),
  { text: "\u2581", kind: TOKEN_KIND.normal },
];
const TOKENS = VOCABULARY.map(({ text }) => text);
const KINDS = VOCABULARY.map(({ kind }) => kind);

const CHAT_TEMPLATE =
  "{% for m in messages %}{{ '<|im_start|>' + m['role'] + '\\n' + m['content'] + '<|im_end|>\\n' }}{% endfor %}" +
  "{% if add_generation_prompt %}{{ '<|im_start|>assistant\\n' }}{% endif %}";

const METADATA = [
  ["general.architecture", STRING, "llama"],
  ["general.name", STRING, "tiny-random"],
  ["llama.context_length", U32, 8192],
  ["llama.embedding_length", U32, WIDTH],
  ["llama.block_count", U32, LAYERS],
  ["llama.feed_forward_length", U32, FEED_FORWARD],
  ["llama.attention.head_count", U32, HEADS],
  ["llama.attention.head_count_kv", U32, HEADS],
  ["llama.attention.layer_norm_rms_epsilon", F32, 1e-5],
  ["llama.rope.dimension_count", U32, WIDTH / HEADS],
  ["tokenizer.ggml.model", STRING, "llama"],
  ["tokenizer.ggml.tokens", STRING, TOKENS],
  ["tokenizer.ggml.scores", F32, TOKENS.map(() => 0)],
  ["tokenizer.ggml.token_type", I32, KINDS],
  // With a space prefix, llama.cpp can't set up a JSON schema for this vocabulary.
  ["tokenizer.ggml.add_space_prefix", BOOL, 0],
  ["tokenizer.ggml.unknown_token_id", U32, TOKENS.indexOf("<unk>")],
  ["tokenizer.ggml.bos_token_id", U32, TOKENS.indexOf("<s>")],
  ["tokenizer.ggml.eos_token_id", U32, TOKENS.indexOf("<|im_end|>")],
  ["tokenizer.chat_template", STRING, CHAT_TEMPLATE],
];

const LAYER_TENSORS = [
  ["attn_norm", WIDTH],
  ["attn_q", WIDTH, WIDTH],
  ["attn_k", WIDTH, WIDTH],
  ["attn_v", WIDTH, WIDTH],
  ["attn_output", WIDTH, WIDTH],
  ["ffn_norm", WIDTH],
  ["ffn_gate", WIDTH, FEED_FORWARD],
  ["ffn_up", WIDTH, FEED_FORWARD],
  ["ffn_down", FEED_FORWARD, WIDTH],
];
const tensorsOfLayer = (layer) => LAYER_TENSORS.map(([name, ...shape]) => [`blk.${layer}.${name}`, ...shape]);
const TENSORS = [
  ["token_embd", WIDTH, TOKENS.length],
  ["output_norm", WIDTH],
  ["output", WIDTH, TOKENS.length],
  ...Array.from({ length: LAYERS }, (_, layer) => tensorsOfLayer(layer)).flat(),
];

function encodeEntry([key, { code, encode }, value]) {
  if (!Array.isArray(value)) return [string(key), u32(code), encode(value)];
  return [string(key), u32(ARRAY_CODE), u32(code), u64(value.length), ...value.map(encode)];
}

/** The same bytes every time. */
export function tinyGguf() {
  let seed = 1;
  const random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32 - 0.5;

  const header = [Buffer.from("GGUF"), u32(3), u64(TENSORS.length), u64(METADATA.length)];
  header.push(...METADATA.flatMap(encodeEntry));
  const weights = [];
  let offset = 0;
  for (const [name, ...shape] of TENSORS) {
    const length = shape.reduce((product, size) => product * size);
    const isNorm = shape.length === 1;
    const values = Float32Array.from({ length }, () => (isNorm ? 1 : random() * 0.2));
    header.push(string(`${name}.weight`), u32(shape.length), ...shape.map(u64), u32(F32_TENSOR_CODE), u64(offset));
    weights.push(padded(Buffer.from(values.buffer)));
    offset += weights.at(-1).length;
  }
  return Buffer.concat([padded(Buffer.concat(header)), ...weights]);
}
