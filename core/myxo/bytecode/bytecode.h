// bytecode.h: the instruction set. A row here drives the enum and the disassembler, and one that the machine has no
// case for does not compile.
//
// An instruction is 8 bytes: an opcode, 16-bit operands A and B, and either a 16-bit C or a signed 24-bit W.
// A constant K is the next 8 bytes of the code itself, so there is no constant table to index.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "myxo/object/value.h"

namespace myxo {

// The operands, in the order that the disassembler shows them:
//   A B C  registers          D  register A, which is only written, so the compiler may aim it elsewhere
//   b c W  plain numbers      J  a jump by W from the next instruction
//   G      global slot W      K  the constant           F  builtin number C
// clang-format off
#define MYXO_OWN_OPCODES(X)                                                                          \
  X(Move,               "DB",   "A = B")                                                             \
  X(Load,               "DK",   "A = K")                                                             \
  X(GetGlobal,          "DG",   "A = G, and G grows stronger")                                       \
  X(SetGlobal,          "AG",   "G = A")                                                             \
  X(SeedGlobal,         "AGb",  "seed G = A, with contract b")                                       \
  X(DecayGlobal,        "G",    "decay G")                                                           \
  X(GetCapture,         "Db",   "A = capture b")                                                     \
  X(GetCapturedCell,    "Db",   "A = what is in the cell that is capture b")                         \
  X(NewCell,            "D",    "A = an empty cell")                                                 \
  X(GetCell,            "DBc",  "A = what is in cell B; c says that it may be another call's")       \
  X(SetCell,            "ABc",  "cell B = A; c as above")                                            \
  X(SeedCell,           "ABc",  "seed cell B = A, with contract c")                                  \
  X(DecayCell,          "A",    "empty cell A")                                                      \
  X(JumpIfSeeded,       "AJ",   "jump if A is a cell that is not empty")                             \
  X(Add,                "DBC",  "A = B + C")                                                         \
  X(Subtract,           "DBC",  "A = B - C")                                                         \
  X(Multiply,           "DBC",  "A = B * C")                                                         \
  X(Divide,             "DBC",  "A = B / C")                                                         \
  X(Remainder,          "DBC",  "A = B % C")                                                         \
  X(AddK,               "DBKc", "A = B + K, or K + B if c")                                          \
  X(SubtractK,          "DBK",  "A = B - K")                                                         \
  X(SubtractFromK,      "DBK",  "A = K - B")                                                         \
  X(MultiplyK,          "DBKc", "A = B * K, or K * B if c")                                          \
  X(DivideK,            "DBK",  "A = B / K, where K is not 0")                                       \
  X(RemainderK,         "DBK",  "A = B % K, where K is whole and above 0")                           \
  X(Negate,             "DB",   "A = -B")                                                            \
  X(Jump,               "J",    "jump")                                                              \
  X(JumpIf,             "AJ",   "jump if A is live")                                                 \
  X(JumpUnless,         "AJ",   "jump if A is dead")                                                 \
  X(JumpIfEqual,        "ABJ",  "jump if A == B")                                                    \
  X(JumpUnlessEqual,    "ABJ",  "jump unless A == B")                                                \
  X(JumpIfLess,         "ABJ",  "jump if A < B")                                                     \
  X(JumpUnlessLess,     "ABJ",  "jump unless A < B")                                                 \
  X(JumpIfAtMost,       "ABJ",  "jump if A <= B")                                                    \
  X(JumpUnlessAtMost,   "ABJ",  "jump unless A <= B")                                                \
  X(JumpIfEqualK,       "AKJ",  "jump if A == K, a number, as in the next nine")                     \
  X(JumpUnlessEqualK,   "AKJ",  "jump unless A == K")                                                \
  X(JumpIfLessK,        "AKJ",  "jump if A < K")                                                     \
  X(JumpUnlessLessK,    "AKJ",  "jump unless A < K")                                                 \
  X(JumpIfAtMostK,      "AKJ",  "jump if A <= K")                                                    \
  X(JumpUnlessAtMostK,  "AKJ",  "jump unless A <= K")                                                \
  X(JumpIfGreaterK,     "AKJ",  "jump if A > K")                                                     \
  X(JumpUnlessGreaterK, "AKJ",  "jump unless A > K")                                                 \
  X(JumpIfAtLeastK,     "AKJ",  "jump if A >= K")                                                    \
  X(JumpUnlessAtLeastK, "AKJ",  "jump unless A >= K")                                                \
  X(Loop,               "J",    "take a step and jump")                                              \
  X(Charge,             "W",    "take W steps, for the length of the code around it")                \
  X(RepeatBegin,        "AJ",   "check that A is a count, and jump")                                 \
  X(RepeatNext,         "AJ",   "if A > 0: count A down and loop")                                   \
  X(RangeBegin,         "AJ",   "check that A and A+1 are numbers, set A+2 = 0, and jump")           \
  X(RangeNext,          "ABJ",  "B = A + (A+2); if B < A+1: count A+2 up and loop")                  \
  X(WalkBegin,          "AJ",   "A = a snapshot of A, set A+1 = 0, and jump")                        \
  X(WalkNext,           "ABJ",  "if A has an item at A+1: B = it, move A+1 on and loop")             \
  X(WalkEnd,            "A",    "let go of snapshot A")                                              \
  X(Closure,            "AW",   "A = a closure of agent W")                                          \
  X(Call,               "Ab",   "A = A(the b registers after A)")                                    \
  X(CallWithList,       "A",    "A = A(the items of list A+1)")                                      \
  X(CallBuiltin,        "AbF",  "A = builtin F(the b registers from A)")                             \
  X(Length,             "DB",   "A = len(B)")                                                        \
  X(Push,               "DBC",  "A = push(B, C)")                                                    \
  X(Pop,                "DB",   "A = pop(B)")                                                        \
  X(Shift,              "DB",   "A = shift(B)")                                                      \
  X(Abs,                "DB",   "A = abs(B)")                                                        \
  X(Floor,              "DB",   "A = floor(B)")                                                      \
  X(SquareRoot,         "DB",   "A = sqrt(B)")                                                       \
  X(Min,                "DBC",  "A = min(B, C)")                                                     \
  X(Max,                "DBC",  "A = max(B, C)")                                                     \
  X(Step,               "",     "go on with the builtin that owns this frame")                       \
  X(Return,             "A",    "report A")                                                          \
  X(JumpIfPassed,       "AJ",   "jump if the caller gave parameter A")                               \
  X(CheckType,          "AbcK", "check that A has type b, as Boundary c of the name K")              \
  X(NewList,            "DBc",  "A = a list of the c registers from B")                              \
  X(AddItems,           "ABc",  "push the c registers from B on list A")                             \
  X(NewMesh,            "DW",   "A = a mesh with room for W keys")                                   \
  X(AddField,           "ABK",  "A[K] = B, where mesh A has no key K")                               \
  X(GetIndex,           "DBC",  "A = B[C]")                                                          \
  X(GetItem,            "DBc",  "A = B[c]")                                                          \
  X(GetField,           "DBK",  "A = B[K]; C remembers where K last was")                            \
  X(SetIndex,           "ABC",  "A[B] = C")                                                          \
  X(SetField,           "ABK",  "A[K] = B; C remembers where K last was")                            \
  X(DecayIndex,         "AB",   "decay A[B]")                                                        \
  X(ToText,             "A",    "A = str(A), unless A can never change")                             \
  X(Concat,             "DBc",  "A = the c registers from B, as text")                               \
  X(Emit,               "Ab",   "emit the b registers from A")                                       \
  X(JumpUnlessList,     "AbJ",  "jump unless A is a list of b items")                                \
  X(JumpUnlessLongList, "AbJ",  "jump unless A is a list of b items or more")                        \
  X(JumpUnlessMesh,     "AJ",   "jump unless A is a mesh")                                           \
  X(JumpUnlessKey,      "ABKJ", "B = A[K], or jump if mesh A has no key K")                          \
  X(GetRest,            "DBc",  "A = the items of list B from c on")                                 \
  X(FailPattern,        "Ab",   "raise that A doesn't fit the pattern, or if b a loop's two names")  \
  X(Fail,               "A",    "fail A")                                                            \
  X(Rescue,             "A",    "a handler of what can be rescued: A = the error")                   \
  X(Spawn,              "AbW",  "A = a fiber that runs agent W on A and the b registers after it")   \
  X(Yield,              "",     "let the other fibers run")                                          \
  X(Give,               "AB",   "give A to B")                                                       \
  X(Take,               "AB",   "take A from B")                                                     \
  X(Dispatch,           "Ab",   "A = a task of A(the b registers after A)")                          \
  X(Gather,             "A",    "A = gather A")                                                      \
  X(Weave,              "AW",   "A = what the module at path A exposes, given grant W")              \
  X(ImportGlobals,      "A",    "seed each key of mesh A as a global")                               \
  X(ImportCells,        "AB",   "seed each key of mesh A in B, a mesh of cells")                     \
  X(Expose,             "G",    "expose G when the module ends")                                     \
  X(TestBegin,          "A",    "start the test named A; A+1 is its own")                            \
  X(TestEnd,            "A",    "the test named A has passed, if it expected anything")              \
  X(TestFailed,         "A",    "a handler of all but limits: the test named A has failed")          \
  X(Expect,             "Ab",   "check Expectation b of the registers from A")                       \
  X(CatchFailure,       "A",    "a handler of `fail` and refusals: A = the message")

// Where Python means something else. Its code also uses those above for moves, cells, closures, jumps and lists.
#define MYXO_PYTHON_OPCODES(X)                                                                       \
  X(PyGetGlobal,          "DG",   "A = G")                                                           \
  X(PySetGlobal,          "AG",   "G = A")                                                           \
  X(PyRequireGiven,       "G",    "refuse the script unless the host gave G, a builtin of Python's") \
  X(PyClear,              "Ab",   "unbind the b registers from A")                                   \
  X(PyCheckBound,         "A",    "raise unless A is bound")                                         \
  X(PyAdd,                "DBC",  "A = B + C")                                                       \
  X(PyAddTo,              "DBC",  "the same, but in place if B is a list")                           \
  X(PySubtract,           "DBC",  "A = B - C")                                                       \
  X(PySubtractFrom,       "DBC",  "the same, in place")                                              \
  X(PyMultiply,           "DBC",  "A = B * C")                                                       \
  X(PyMultiplyBy,         "DBC",  "the same, in place")                                              \
  X(PyDivide,             "DBC",  "A = B / C")                                                       \
  X(PyFloorDivide,        "DBC",  "A = B // C")                                                      \
  X(PyModulo,             "DBC",  "A = B % C")                                                       \
  X(PyOperate,            "ABc",  "A = A and B under Operator c")                                    \
  X(PyJumpIf,             "AJ",   "jump if A is true")                                               \
  X(PyJumpUnless,         "AJ",   "jump if A is false")                                              \
  X(PyJumpIfEqual,        "ABJ",  "jump if A == B")                                                  \
  X(PyJumpUnlessEqual,    "ABJ",  "jump unless A == B")                                              \
  X(PyJumpUnlessLess,     "ABJ",  "jump unless A < B")                                               \
  X(PyJumpUnlessAtMost,   "ABJ",  "jump unless A <= B")                                              \
  X(PyJumpUnlessGreater,  "ABJ",  "jump unless A > B")                                               \
  X(PyJumpUnlessAtLeast,  "ABJ",  "jump unless A >= B")                                              \
  X(PyJumpIfIs,           "ABJ",  "jump if A is B")                                                  \
  X(PyJumpUnlessIs,       "ABJ",  "jump unless A is B")                                              \
  X(PyJumpIfSized,        "AbJ",  "jump if A is a list or tuple of b items")                         \
  X(PyContains,           "DBC",  "A = B in C")                                                      \
  X(PyIterate,            "AJ",   "make A to A+2 a cursor over A, and jump")                         \
  X(PyNext,               "ABJ",  "take a step; if cursor A has an item: B = it, and jump")          \
  X(PyNewTuple,           "DBc",  "A = a tuple of the c registers from B")                           \
  X(PyGetItem,            "DBC",  "A = B[C]")                                                        \
  X(PyGetField,           "DBK",  "A = B[K]; C remembers where K last was")                          \
  X(PySetItem,            "ABC",  "A[B] = C")                                                        \
  X(PySetField,           "ABK",  "A[K] = B; C remembers where K last was")                          \
  X(PyMethod,             "AbcK", "A = the method b of A+1, which is K for a value of Kind c")       \
  X(PyTryLength,          "AKJ",  "if A is K, which is `len`, do the call that follows, and jump")   \
  X(PyTryAppend,          "AKJ",  "the same for `list.append`")                                      \
  X(PyCall,               "Ab",   "A = A(the b registers after A)")                                  \
  X(PyCallSpread,         "A",    "A = A(*A+1, **A+2)")                                              \
  X(PySuspend,            "b",    "return this frame as a generator or coroutine, of Kind b")        \
  X(PyYield,              "A",    "hand A to whoever resumed this generator")                        \
  X(PyFinish,             "Ab",   "end this generator; if b, by the exception A")                    \
  X(PyAwait,              "A",    "A = await A")                                                     \
  X(PyCatch,              "A",    "a handler of what can be caught: A = the exception")
// clang-format on

#define MYXO_OPCODES(X) MYXO_OWN_OPCODES(X) MYXO_PYTHON_OPCODES(X)

#define MYXO_AS_ENUM(name, operands, effect) name,
enum class Op : uint8_t { MYXO_OPCODES(MYXO_AS_ENUM) };
#undef MYXO_AS_ENUM

#define MYXO_AS_OPERANDS(name, operands, effect) std::string_view(operands),
inline constexpr std::array kOperands{MYXO_OPCODES(MYXO_AS_OPERANDS)};
#undef MYXO_AS_OPERANDS

constexpr std::string_view operandsOf(Op op) { return kOperands[static_cast<size_t>(op)]; }

// In words of 8 bytes.
inline constexpr auto kInstructionSizes = [] {
  std::array<uint8_t, kOperands.size()> sizes{};
  for (size_t i = 0; i < sizes.size(); ++i) sizes[i] = kOperands[i].find('K') == std::string_view::npos ? 1 : 2;
  return sizes;
}();

constexpr uint32_t sizeOf(Op op) { return kInstructionSizes[static_cast<size_t>(op)]; }

// Where a type annotation is checked, besides assignment.
enum class Boundary : uint8_t { Seed, Parameter, Result };

enum class Expectation : uint8_t {
  Live,         // A
  Is,           // A is same(A+1, A+2)
  IsNot,        // Likewise
  Failed,       // A is the message, or void if nothing failed
  FailedWith,   // Likewise, and A+1 is the text wanted in it
  NeverReport,  // A `report` was reached in a test's own body
};

class alignas(Value) Instruction {
 public:
  static constexpr int32_t kLargestWide = (1 << 23) - 1;
  static constexpr size_t offsetOfC() { return offsetof(Instruction, head_) + sizeof(uint16_t); }

  constexpr explicit Instruction(Op op, uint16_t a = 0, uint16_t b = 0, uint16_t c = 0)
      : head_(static_cast<uint32_t>(op) | uint32_t{c} << 16), a_(a), b_(b) {}

  [[nodiscard]] Op op() const { return static_cast<Op>(head_ & 0xFF); }
  [[nodiscard]] uint32_t a() const { return a_; }
  [[nodiscard]] uint32_t b() const { return b_; }
  [[nodiscard]] uint32_t c() const { return head_ >> 16; }
  [[nodiscard]] int32_t wide() const { return static_cast<int32_t>(head_) >> 8; }
  [[nodiscard]] Value constant() const { return std::bit_cast<Value>(this[1]); }

  void setA(uint16_t a) { a_ = a; }
  void setWide(int32_t wide) { head_ = (head_ & 0xFF) | static_cast<uint32_t>(wide) << 8; }
  // The inline cache. Runs share code, and may share this too: it is only ever a guess, and is always checked.
  void rememberPlace(uint16_t place) const { head_ = (head_ & 0xFFFF) | uint32_t{place} << 16; }

 private:
  mutable uint32_t head_;
  uint16_t a_;
  uint16_t b_;
};

}  // namespace myxo
