// document.h: what the names in a file mean, given its host and the modules that it weaves.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "myxo/editor/describe.h"
#include "myxo/editor/symbols.h"

namespace myxo::editor {

struct WovenFile {
  std::string_view path;  // As it is written in the `weave`.
  std::string_view key;
  std::string_view source;
};

struct Surroundings {
  std::vector<Grant> grants;
  std::vector<std::string_view> globals;
  std::vector<WovenFile> modules;
};

struct Definition {
  const WovenFile* file = nullptr;  // Null for the document itself.
  Span span;
};

struct Meaning {
  Description description;
  std::optional<Definition> definition;
};

// By name. Whatever is added first hides the rest.
using Meanings = std::map<std::string_view, Meaning>;

class Document {
 public:
  Document(std::string_view source, const Surroundings& surroundings, uint32_t caret = kNone);

  [[nodiscard]] const SymbolTable& symbols() const { return symbols_; }
  [[nodiscard]] std::optional<Meaning> meaningOf(uint32_t word) const;

  // What a name can mean that no scope of the file has: woven names, capabilities, the host's data and builtins.
  [[nodiscard]] Meanings predefined() const;
  [[nodiscard]] Meanings capabilities() const;
  // What the module exposes, if the word is the string in `alias["..."]`.
  [[nodiscard]] Meanings membersAt(uint32_t word) const;

 private:
  [[nodiscard]] const WovenFile* fileOf(const Weave& weave) const;
  [[nodiscard]] static Meanings exportsOf(const WovenFile& file);
  [[nodiscard]] std::optional<Meaning> meaningOfString(uint32_t word) const;

  const Surroundings& surroundings_;
  SymbolTable symbols_;
};

}  // namespace myxo::editor
