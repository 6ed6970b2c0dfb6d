// kernels.cpp: WebAssembly SIMD versions of the functions in which llama.cpp spends nearly all of its time.
//
// splice.mjs puts each in place of the function of its name in wllama's binary. So each must stand alone: no calls, no
// static data and nothing on the stack. The block layouts are GGUF's, which stored models fix for good.
#include <wasm_simd128.h>

#include <cstddef>
#include <cstdint>

#define MYXO_INLINE [[gnu::always_inline]] inline
// ggml's signature for a dot product of two rows. The strides and the row count are for other processors.
#define MYXO_DOT(name, Left, Right)                                                                                \
  [[clang::export_name(#name)]] void name(int count, float* result, size_t, const Left* x, size_t, const Right* y, \
                                          size_t, int)

namespace {

using Half = uint16_t;
constexpr int kBlock = 32;
constexpr int kSuperBlock = 256;

struct Q8 {
  Half scale;
  int8_t values[kBlock];
};

// Byte i has value i in its low half and value i + 16 in its high half, each 8 too large.
struct Q4 {
  Half scale;
  uint8_t nibbles[kBlock / 2];
};

// As Q4, with a fifth bit for each value, and 16 too large.
struct Q5 {
  Half scale;
  uint8_t fifthBits[4];
  uint8_t nibbles[kBlock / 2];
};

// Eight groups of 32, each with a 6-bit scale and a 6-bit minimum to subtract.
struct Q4K {
  Half scale;
  Half minimumScale;
  uint8_t groups[12];
  uint8_t nibbles[kSuperBlock / 2];
};

// Sixteen groups of 16, each with a scale. The values are 32 too large.
struct Q6K {
  uint8_t lowBits[kSuperBlock / 2];
  uint8_t highBits[kSuperBlock / 4];
  int8_t groupScales[kSuperBlock / 16];
  Half scale;
};

struct Q8K {
  float scale;
  int8_t values[kSuperBlock];
  int16_t sums[kSuperBlock / 16];
};

// Four finite halves, each in the low bits of a lane. The product corrects the exponent, for subnormals too.
MYXO_INLINE v128_t widenHalves(v128_t halves) {
  const v128_t shifted = wasm_i32x4_shr(wasm_i32x4_shl(halves, 16), 3);
  return wasm_f32x4_mul(shifted & wasm_u32x4_const_splat(0x8FFFE000), wasm_f32x4_const_splat(0x1p112F));
}

MYXO_INLINE v128_t splatHalf(const Half& half) { return widenHalves(wasm_v128_load16_splat(&half)); }

MYXO_INLINE float sumOfLanes(v128_t lanes) {
  const v128_t pairs = wasm_f32x4_add(lanes, wasm_i32x4_shuffle(lanes, lanes, 2, 3, 0, 1));
  return wasm_f32x4_extract_lane(pairs, 0) + wasm_f32x4_extract_lane(pairs, 1);
}

MYXO_INLINE v128_t addScaled(v128_t sum, v128_t integers, v128_t scale) {
  return wasm_f32x4_add(sum, wasm_f32x4_mul(wasm_f32x4_convert_i32x4(integers), scale));
}

// Eight 16-bit lanes times the eight bytes at `bytes`, added in pairs.
MYXO_INLINE v128_t dot8(v128_t lanes, const int8_t* bytes) {
  return wasm_i32x4_dot_i16x8(lanes, wasm_i16x8_load8x8(bytes));
}

MYXO_INLINE v128_t dot16(v128_t signedBytes, const int8_t* bytes) {
  return wasm_i32x4_add(dot8(wasm_i16x8_extend_low_i8x16(signedBytes), bytes),
                        dot8(wasm_i16x8_extend_high_i8x16(signedBytes), bytes + 8));
}

MYXO_INLINE v128_t lowNibbles(v128_t lanes) { return lanes & wasm_i16x8_const_splat(0xF); }

MYXO_INLINE v128_t productsOf(const Q8& x, const Q8& y) {
  v128_t sum = dot8(wasm_i16x8_load8x8(x.values), y.values);
#pragma unroll
  for (int i = 8; i < kBlock; i += 8) sum = wasm_i32x4_add(sum, dot8(wasm_i16x8_load8x8(x.values + i), y.values + i));
  return sum;
}

MYXO_INLINE v128_t productsOf(const Q4& x, const Q8& y) {
  const v128_t eight = wasm_i16x8_const_splat(8);
  v128_t sum = wasm_i32x4_const_splat(0);
#pragma unroll
  for (int i = 0; i < kBlock / 2; i += 8) {
    const v128_t both = wasm_u16x8_load8x8(x.nibbles + i);
    sum = wasm_i32x4_add(sum, dot8(wasm_i16x8_sub(lowNibbles(both), eight), y.values + i));
    sum = wasm_i32x4_add(sum, dot8(wasm_i16x8_sub(wasm_u16x8_shr(both, 4), eight), y.values + i + kBlock / 2));
  }
  return sum;
}

// Eight lanes, each -16 if its bit of `bits` is clear, and otherwise 0.
MYXO_INLINE v128_t offsetsOf(const uint8_t& bits) {
  const v128_t chosen = wasm_v128_load8_splat(&bits) & wasm_i16x8_const(1, 2, 4, 8, 16, 32, 64, 128);
  return wasm_i16x8_eq(chosen, wasm_i16x8_const_splat(0)) & wasm_i16x8_const_splat(-16);
}

MYXO_INLINE v128_t productsOf(const Q5& x, const Q8& y) {
  v128_t sum = wasm_i32x4_const_splat(0);
#pragma unroll
  for (int i = 0; i < kBlock / 2; i += 8) {
    const v128_t both = wasm_u16x8_load8x8(x.nibbles + i);
    sum = wasm_i32x4_add(sum, dot8(lowNibbles(both) | offsetsOf(x.fifthBits[i / 8]), y.values + i));
    sum = wasm_i32x4_add(sum,
                         dot8(wasm_u16x8_shr(both, 4) | offsetsOf(x.fifthBits[i / 8 + 2]), y.values + i + kBlock / 2));
  }
  return sum;
}

template <typename Block>
MYXO_INLINE v128_t scalesOfFour(const Block* blocks) {
  v128_t halves = wasm_v128_load32_zero(&blocks[0].scale);
  halves = wasm_v128_load16_lane(&blocks[1].scale, halves, 2);
  halves = wasm_v128_load16_lane(&blocks[2].scale, halves, 4);
  return widenHalves(wasm_v128_load16_lane(&blocks[3].scale, halves, 6));
}

// Four blocks at a time, so that their scales are widened together.
template <typename Block>
MYXO_INLINE float dotOfBlocks(int count, const Block* x, const Q8* y) {
  v128_t even = wasm_f32x4_const_splat(0);
  v128_t odd = even;
  int left = count / kBlock;
  for (; left >= 4; left -= 4, x += 4, y += 4) {
    const v128_t scales = wasm_f32x4_mul(scalesOfFour(x), scalesOfFour(y));
    even = addScaled(even, productsOf(x[0], y[0]), wasm_i32x4_shuffle(scales, scales, 0, 0, 0, 0));
    odd = addScaled(odd, productsOf(x[1], y[1]), wasm_i32x4_shuffle(scales, scales, 1, 1, 1, 1));
    even = addScaled(even, productsOf(x[2], y[2]), wasm_i32x4_shuffle(scales, scales, 2, 2, 2, 2));
    odd = addScaled(odd, productsOf(x[3], y[3]), wasm_i32x4_shuffle(scales, scales, 3, 3, 3, 3));
  }
  for (; left > 0; --left, ++x, ++y)
    even = addScaled(even, productsOf(*x, *y), wasm_f32x4_mul(splatHalf(x->scale), splatHalf(y->scale)));
  return sumOfLanes(wasm_f32x4_add(even, odd));
}

// The first four groups have their six bits in a byte. The others have four there, and two atop the first four's.
MYXO_INLINE int scaleOf(const Q4K& x, int group) {
  return group < 4 ? x.groups[group] & 63 : (x.groups[group + 4] & 15) | (x.groups[group - 4] >> 6) << 4;
}

MYXO_INLINE int minimumOf(const Q4K& x, int group) {
  return group < 4 ? x.groups[group + 4] & 63 : x.groups[group + 4] >> 4 | (x.groups[group] >> 6) << 4;
}

MYXO_INLINE v128_t scaled(v128_t integers, int scale) { return wasm_i32x4_mul(integers, wasm_i32x4_splat(scale)); }

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the names are ggml's.
extern "C" {

MYXO_DOT(ggml_vec_dot_q8_0_q8_0, Q8, Q8) { *result = dotOfBlocks(count, x, y); }
MYXO_DOT(ggml_vec_dot_q4_0_q8_0, Q4, Q8) { *result = dotOfBlocks(count, x, y); }
MYXO_DOT(ggml_vec_dot_q5_0_q8_0, Q5, Q8) { *result = dotOfBlocks(count, x, y); }

MYXO_DOT(ggml_vec_dot_q4_K_q8_K, Q4K, Q8K) {
  v128_t total = wasm_f32x4_const_splat(0);
  float minimums = 0;
  for (int left = count / kSuperBlock; left > 0; --left, ++x, ++y) {
    v128_t sum = wasm_i32x4_const_splat(0);
    int minimumSum = 0;
#pragma unroll
    for (int group = 0; group < 8; group += 2) {
      v128_t low = wasm_i32x4_const_splat(0);
      v128_t high = low;
#pragma unroll
      for (int i = 0; i < kBlock; i += 8) {
        const v128_t both = wasm_u16x8_load8x8(x->nibbles + group * 16 + i);
        low = wasm_i32x4_add(low, dot8(lowNibbles(both), y->values + group * kBlock + i));
        high = wasm_i32x4_add(high, dot8(wasm_u16x8_shr(both, 4), y->values + (group + 1) * kBlock + i));
      }
      sum = wasm_i32x4_add(sum, wasm_i32x4_add(scaled(low, scaleOf(*x, group)), scaled(high, scaleOf(*x, group + 1))));
      const int16_t* sums = y->sums + 2 * group;
      minimumSum += minimumOf(*x, group) * (sums[0] + sums[1]) + minimumOf(*x, group + 1) * (sums[2] + sums[3]);
    }
    const v128_t scales = wasm_f32x4_mul(widenHalves(wasm_u32x4_load16x4(&x->scale)), wasm_f32x4_splat(y->scale));
    total = addScaled(total, sum, wasm_i32x4_shuffle(scales, scales, 0, 0, 0, 0));
    minimums += wasm_f32x4_extract_lane(scales, 1) * static_cast<float>(minimumSum);
  }
  *result = sumOfLanes(total) - minimums;
}

MYXO_DOT(ggml_vec_dot_q6_K_q8_K, Q6K, Q8K) {
  v128_t total = wasm_f32x4_const_splat(0);
  for (int left = count / kSuperBlock; left > 0; --left, ++x, ++y) {
    v128_t sum = wasm_i32x4_const_splat(0);
#pragma unroll
    for (int group = 0; group < 16; ++group) {
      // Each half of the block has four quarters of two groups. A quarter picks a nibble and a pair of high bits.
      const int half = group / 8;
      const int quarter = group / 2 % 4;
      const int start = group % 2 * 16;
      const v128_t low =
          wasm_u16x8_shr(wasm_v128_load(x->lowBits + 64 * half + 32 * (quarter % 2) + start), 4 * (quarter / 2));
      const v128_t high = wasm_v128_load(x->highBits + 32 * half + start);
      const v128_t moved = quarter < 3 ? wasm_i16x8_shl(high, 4 - 2 * quarter) : wasm_u16x8_shr(high, 2);
      const v128_t values = (low & wasm_i8x16_const_splat(0x0F)) | (moved & wasm_i8x16_const_splat(0x30));
      sum =
          wasm_i32x4_add(sum, scaled(dot16(wasm_i8x16_sub(values, wasm_i8x16_const_splat(32)), y->values + 16 * group),
                                     x->groupScales[group]));
    }
    total = addScaled(total, sum, wasm_f32x4_mul(splatHalf(x->scale), wasm_f32x4_splat(y->scale)));
  }
  *result = sumOfLanes(total);
}

// Attention, whose cache holds halves.
MYXO_DOT(ggml_vec_dot_f16_f32, Half, float) {
  v128_t even = wasm_f32x4_const_splat(0);
  v128_t odd = even;
  for (; count >= 8; count -= 8, x += 8, y += 8) {
    even = wasm_f32x4_add(even, wasm_f32x4_mul(widenHalves(wasm_u32x4_load16x4(x)), wasm_v128_load(y)));
    odd = wasm_f32x4_add(odd, wasm_f32x4_mul(widenHalves(wasm_u32x4_load16x4(x + 4)), wasm_v128_load(y + 4)));
  }
  for (; count > 0; --count, ++x, ++y)
    even = wasm_f32x4_add(even, wasm_f32x4_mul(splatHalf(*x), wasm_v128_load32_zero(y)));
  *result = sumOfLanes(wasm_f32x4_add(even, odd));
}
}
// NOLINTEND(readability-identifier-naming)
