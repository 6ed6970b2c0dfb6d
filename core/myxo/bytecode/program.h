// program.h: one compiled file. Any number of runs share it; what a run adds to it is in vm/instance.h.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.h"
#include "myxo/bytecode/bytecode.h"
#include "myxo/bytecode/compiled_code.h"
#include "myxo/object/objects.h"
#include "myxo/syntax/bounds.h"

namespace myxo {

inline constexpr uint32_t kNoHandler = UINT32_MAX;

// What errors and the collector need to know of a word of code.
struct Site {
  Span span;
  uint32_t handler = kNoHandler;  // The innermost around it.
  uint32_t registersInUse = 0;
};

// The instruction at `target` says which faults it takes.
struct Handler {
  uint32_t target = 0;
  uint32_t outer = kNoHandler;
};

struct Capture {
  bool isRegister = false;  // Of the maker's frame. Otherwise it is one of the maker's own captures.
  uint16_t index = 0;
};

// A parameter of a Python function. The registers hold them in this order.
struct Formal {
  enum class Passing : uint8_t { ByPosition, Either, ByName, Rest, RestByName };

  std::string_view name;
  Passing passing = Passing::Either;
  bool hasDefault = false;
};

// An agent's code, or a file's top level.
struct Prototype {
  std::string_view name;  // Empty for the top level.
  bool isAnonymous = false;
  Span span;
  Span signature;
  uint16_t requiredCount = 0;
  uint16_t parameterCount = 0;  // Without `...rest`.
  bool hasRest = false;
  // These two show a forgotten `report`, when the agent is given to a builtin that needs its result.
  bool hasReport = false;
  bool endsInValue = false;
  bool isHidden = false;  // It is a builtin, so errors and the ledger point to its caller.
  std::vector<Formal> formals;
  uint32_t registerCount = 0;
  uint32_t extraSteps = 0;  // What a call costs beyond its one step, for code that is very long.
  std::vector<Capture> captures;
  std::vector<Instruction> code;
  std::vector<Site> sites;  // One for each word of `code`.
  std::vector<Handler> handlers;

  [[nodiscard]] bool hasPlainParameters() const { return !hasRest && requiredCount == parameterCount; }
};

struct Need {
  std::string_view name;
  Bounds bounds;
};

struct TestSite {
  Span header;
  Span title;
};

// For suggesting what a misspelt name meant.
struct LocalName {
  std::string_view name;
  Span scope;
};

// The strings that code refers to. Equal ones are one object, so a key is usually found by its address.
class StringPool {
 public:
  const String* intern(std::string_view text);

 private:
  struct Constant {
    String string;
    std::vector<uint32_t> landmarks;
  };

  std::map<std::string, Constant, std::less<>> constants_;
};

struct GlobalName {
  std::string_view text;
  Value builtin = Value::absent();
};

// Its views point into the source.
struct Program {
  std::vector<Prototype> prototypes;  // The top level is first.
  std::vector<GlobalName> globals;
  std::map<std::string_view, uint32_t> globalSlots;
  std::vector<std::string_view> hiddenGlobals;  // The top-level names that are in registers.
  std::vector<Need> needs;
  std::map<const Native*, uint32_t> builtinPrototypes;  // Those of Python's that are written in Python.
  std::vector<std::vector<std::string_view>> grants;    // Each is sorted.
  std::vector<LocalName> locals;
  StringPool strings;
  std::vector<TestSite> tests;  // Those outside agents, in source order.
  uint32_t codeSize = 0;        // In words.
  uint64_t compileBytes = 0;    // What parsing and compiling it took.
  mutable CompiledCode compiled;
};

}  // namespace myxo
