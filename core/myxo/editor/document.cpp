#include "myxo/editor/document.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "base/text.h"

namespace myxo::editor {
namespace {

std::optional<Meaning> find(const Meanings& meanings, std::string_view name) {
  const auto found = meanings.find(name);
  return found == meanings.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

Document::Document(std::string_view source, const Surroundings& surroundings, uint32_t caret)
    : surroundings_(surroundings), symbols_(editor::symbolsOf(source, caret)) {}

std::optional<Meaning> Document::meaningOf(uint32_t word) const {
  const auto& [token, role, index] = symbols_.words[word];
  const std::string_view text = symbols_.text(token.span);
  if (role == Role::Key) return find(membersAt(word), text);
  if (role == Role::Type) return Meaning{describeType(text)};
  if (role == Role::Keyword || isKeyword(token.kind)) return Meaning{describeKeyword(text)};
  if (token.kind == TokenKind::Text) return meaningOfString(word);
  if (role == Role::Plain) return std::nullopt;
  if (role == Role::Grants) return find(capabilities(), text);
  if (index == kNone) return find(predefined(), text);
  const Declaration& declaration = symbols_.declarations[index];
  if (declaration.kind == Kind::Capability) return find(capabilities(), text);
  return Meaning{describe(symbols_, declaration), Definition{nullptr, declaration.name}};
}

std::optional<Meaning> Document::meaningOfString(uint32_t word) const {
  const auto weave = std::ranges::find(symbols_.weaves, word, &Weave::pathWord);
  if (weave == symbols_.weaves.end()) {
    const std::string_view quoted = symbols_.text(symbols_.words[word]);
    return find(membersAt(word), quoted.substr(1, quoted.size() - 2));
  }
  const WovenFile* file = fileOf(*weave);
  if (!file) return std::nullopt;
  std::string names;
  for (const auto& [name, meaning] : exportsOf(*file)) addToList(names, quote(name));
  return Meaning{{weave->path, Kind::Module, concat({"weave ", symbols_.text(symbols_.words[word])}),
                  concat({"It exposes ", names.empty() ? "nothing" : names, "."})},
                 Definition{file, {}}};
}

Meanings Document::predefined() const {
  Meanings meanings;
  std::set<const WovenFile*> seen{nullptr};
  for (const auto& weave : std::views::reverse(symbols_.weaves)) {
    const WovenFile* file = weave.alias == kNone ? fileOf(weave) : nullptr;
    if (seen.insert(file).second) meanings.merge(exportsOf(*file));
  }
  meanings.merge(capabilities());
  for (const std::string_view name : surroundings_.globals) meanings.emplace(name, Meaning{describeHostData(name)});
  forEachBuiltin([&](const Builtin& builtin) { meanings.emplace(builtin.name, Meaning{describe(builtin)}); });
  return meanings;
}

Meanings Document::capabilities() const {
  std::map<std::string_view, const Grant*> grants;
  for (const Grant& grant : surroundings_.grants) grants.emplace(grant.name, &grant);
  Meanings meanings;
  for (const Declaration& need : symbols_.declarations) {
    const std::string_view name = symbols_.text(need.name);
    if (need.kind != Kind::Capability || meanings.contains(name)) continue;
    meanings.emplace(
        name, Meaning{describeCapability(name, grants[name], headOf(symbols_, need)), Definition{nullptr, need.name}});
  }
  for (const Grant& grant : surroundings_.grants) {
    meanings.emplace(grant.name, Meaning{describeCapability(grant.name, &grant, "")});
  }
  return meanings;
}

Meanings Document::membersAt(uint32_t word) const {
  const TokenKind before = word < 2 ? TokenKind::End : symbols_.words[word - 1].token.kind;
  if (before != TokenKind::LeftBracket && before != TokenKind::Dot) return {};
  const uint32_t alias = symbols_.words[word - 2].declaration;
  const auto weave = std::ranges::find(symbols_.weaves, alias, &Weave::alias);
  const WovenFile* file = alias == kNone || weave == symbols_.weaves.end() ? nullptr : fileOf(*weave);
  return file ? exportsOf(*file) : Meanings{};
}

const WovenFile* Document::fileOf(const Weave& weave) const {
  const auto found = std::ranges::find(surroundings_.modules, weave.path, &WovenFile::path);
  return found == surroundings_.modules.end() ? nullptr : &*found;
}

// A name that the module only passes on, from a module of its own, is defined where it is exposed.
Meanings Document::exportsOf(const WovenFile& file) {
  const SymbolTable module = editor::symbolsOf(file.source);
  Meanings meanings;
  for (const uint32_t index : module.exposed) {
    const Word& word = module.words[index];
    if (meanings.contains(module.text(word))) continue;
    const Declaration exposed = word.declaration == kNone
                                    ? Declaration{.name = word.token.span, .head = word.token.span}
                                    : module.declarations[word.declaration];
    meanings.emplace(module.text(word), Meaning{describe(module, exposed), Definition{&file, exposed.name}});
  }
  return meanings;
}

}  // namespace myxo::editor
