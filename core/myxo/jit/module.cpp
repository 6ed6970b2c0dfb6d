#include "myxo/jit/module.h"

#include <algorithm>

#include "myxo/jit/instructions.h"
#include "myxo/vm/machine.h"

namespace myxo::jit {
namespace {

// An optimizing compiler's time grows faster than a function does.
constexpr size_t kMostBytesForFunction = 48 << 10;
// WebAssembly calls within each other, so that a script's recursion takes little of the host's stack.
constexpr uint32_t kMostNested = 48;

enum class Section : uint8_t {
  Types = 1,
  Imports = 2,
  Functions = 3,
  Tables = 4,
  Exports = 7,
  Elements = 9,
  Code = 10
};

std::string listOf(const std::vector<std::string>& items) {
  std::string bytes = unsignedLeb(items.size());
  for (const std::string& item : items) bytes += item;
  return bytes;
}

std::string section(Section kind, const std::vector<std::string>& items) {
  return byte(static_cast<uint8_t>(kind)) + sized(listOf(items));
}

std::string signature(size_t count, WasmType parameter, WasmType result) {
  return byte(0x60) + sized(std::string(count, static_cast<char>(parameter))) +
         sized(byte(static_cast<uint8_t>(result)));
}

// Of kFunctionType, of a helper that runs an instruction, and of a pure one.
std::vector<std::string> types() {
  using enum WasmType;
  return {signature(kParameterCount, I32, I32), signature(2, I32, I32), signature(2, I64, I32)};
}

std::vector<std::string> imports(const JitRequest& request) {
  std::vector<std::string> all{sized("engine") + sized("memory") + byte(0x02) + byte(0) + unsignedLeb(0)};
  for (size_t i = 0; i < kHelperCount; ++i)
    all.push_back(sized("engine") + sized(std::to_string(request.helpers[i])) + byte(0x00) +
                  byte(i < kFirstRunner ? 2 : 1));
  return all;
}

bool translate(FunctionEmitter& out, const Instruction& instruction) {
  return std::ranges::any_of(std::array{translateVariable, translateArithmetic, translateJump, translateCall,
                                        translateCollection, translatePython},
                             [&](FunctionEmitter::Translate each) { return each(out, instruction); });
}

// For a prototype that is left to the interpreter. A compiled caller has not set the frame's `pc`.
std::string declining(const JitRequest::Unit& unit) {
  Body out(kParameterCount);
  const Local<WasmType::I32> frame(1);
  const Local<WasmType::I32> word(3);
  out.store(frame, offsetof(Frame, pc), i32(unit.address) + word * i32(sizeof(Instruction)));
  out.leaveWith(i32(static_cast<size_t>(Handover::Declined)));
  return out.finish();
}

std::string entry() {
  using Parameter = Local<WasmType::I32>;
  Body out(kParameterCount);
  out.leaveWith(callIndirect(kFunctionType, Parameter(0), Parameter(1), Parameter(2), Parameter(3), i32(kMostNested),
                             Parameter(4)));
  return out.finish();
}

// By prototype, and then the entry.
std::vector<std::string> bodies(const JitRequest& request) {
  std::vector<std::string> all(request.units.size());
  const LikelyCallees callees = likelyCalleesIn(request);
  size_t room = request.mostBytes - request.units.size() * JitRequest::kBytesPerUnit;
  for (const JitRequest::Unit& unit : request.units) {
    const size_t allowed = unit.code.empty() ? 0 : std::min(room, kMostBytesForFunction);
    const auto body = allowed > 0 ? FunctionEmitter(request, unit, callees).emit(translate, allowed) : std::nullopt;
    // One that didn't fit has taken its share of the time all the same.
    room -= std::min(room, body ? body->size() : allowed);
    all[unit.prototype] = body.value_or(declining(unit));
  }
  all.push_back(entry());
  return all;
}

}  // namespace

std::string emitModule(const JitRequest& request) {
  const auto count = static_cast<uint32_t>(request.units.size());
  std::vector<std::string> functions;
  functions.reserve(count);
  for (uint32_t prototype = 0; prototype < count; ++prototype) functions.push_back(unsignedLeb(functionOf(prototype)));

  return std::string("\0asm\1\0\0\0", 8) + section(Section::Types, types()) +
         section(Section::Imports, imports(request)) +
         section(Section::Functions, std::vector(count + 1, unsignedLeb(kFunctionType))) +
         section(Section::Tables, {byte(0x70) + byte(1) + unsignedLeb(count) + unsignedLeb(count)}) +
         section(Section::Exports, {sized("enter") + byte(0x00) + unsignedLeb(functionOf(count))}) +
         section(Section::Elements, {byte(0) + i32(0).code + byte(0x0B) + listOf(functions)}) +
         section(Section::Code, bodies(request));
}

}  // namespace myxo::jit
