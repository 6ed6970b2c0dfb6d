// script.h: a file's source, and the programs compiled from it. It is what `compile` returns, and runs share it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/compile_meter.h"
#include "base/source.h"
#include "myxo/bytecode/language.h"
#include "myxo/bytecode/program.h"

namespace myxo {

// What a run decides that changes the code. Choosing here costs the running code nothing.
struct Variant {
  bool isStrict = false;
  bool includesTests = false;
  // Nothing outside the file can have rebound a builtin, so one that the file leaves alone is a constant.
  bool trustsBuiltins = true;
  // Neither the host nor another file will look at the file's globals, so some can be variables.
  bool hidesGlobals = true;
  // It is typed into a REPL: its top-level names outlive it, and it reports its last expression.
  bool isEntry = false;

  bool operator==(const Variant&) const = default;
};

class Script {
 public:
  Script(std::string text, std::optional<std::string> name, uint32_t firstLine = 1, const Language* language = nullptr)
      : source_(std::move(text), firstLine), name_(std::move(name)), language_(language) {}

  // Compiles on first use. Throws a Diagnostic, or whatever `check` does.
  const Program& program(Variant variant, CompileMeter::Check check = nullptr);

  [[nodiscard]] const Source& source() const { return source_; }
  [[nodiscard]] const std::optional<std::string>& name() const { return name_; }
  // Null for Myxo.
  [[nodiscard]] const Language* language() const { return language_; }

 private:
  Source source_;
  std::optional<std::string> name_;
  const Language* language_;
  std::vector<std::pair<Variant, std::unique_ptr<Program>>> programs_;
};

}  // namespace myxo
