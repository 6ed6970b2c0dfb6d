// The methods of `str` that look for another string in it.
#include <algorithm>
#include <optional>

#include "base/unicode_classes.h"
#include "base/utf8.h"
#include "myxo/python/builtins/row.h"
#include "myxo/python/objects/items.h"

namespace myxo::python {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

enum class Direction : uint8_t { Forward, Backward };

template <Direction kDirection>
size_t searchIn(const Call& call, std::string_view text, std::string_view needle) {
  if (kDirection == Direction::Forward) return search(call.machine.budget, text, needle, 0);
  for (size_t end = text.size(); end >= needle.size(); --end) {
    const size_t start = end - needle.size();
    const bool isClose = needle.empty() || text[start] == needle[0];
    call.spend((isClose ? needle.size() / kBytesPerStep : 0) + (end % 16 == 0 ? 1 : 0));
    if (isClose && text.substr(start, needle.size()) == needle) return start;
  }
  return kNowhere;
}

// The part between the optional arguments 2 and 3. There is none if they cross.
std::optional<std::string_view> windowOf(const Call& call) {
  const String& text = *call[0].string();
  const auto from = static_cast<uint32_t>(clampedPlace(call[2], text.length, 0));
  const auto to = static_cast<uint32_t>(clampedPlace(call[3], text.length, text.length));
  if (from > to || (call.hasValue(2) && intOf(call[2]) > text.length)) return std::nullopt;
  const uint32_t start = offsetOf(call.heap, text, from);
  return text.view().substr(start, offsetOf(call.heap, text, to) - start);
}

template <Direction kDirection, bool kRaises>
Value placeOfText(const Call& call) {
  const std::string_view needle = call.text(1);
  const std::optional<std::string_view> window = windowOf(call);
  const size_t found = window ? searchIn<kDirection>(call, *window, needle) : kNowhere;
  if (found == kNowhere && kRaises) fail(Error::ValueError, {"substring not found"});
  if (!window || found == kNowhere) return smallInt(-1);
  const String& text = *call[0].string();
  if (!text.isAscii()) call.machine.budget.spendOnBytes(found);
  return smallInt(clampedPlace(call[2], text.length, 0) +
                  (text.isAscii() ? static_cast<uint32_t>(found) : utf8::length(window->substr(0, found))));
}

// Calls `visit(before)` for each of the first `most` occurrences, and gives what follows the last.
template <typename Visitor>
std::string_view forEachOccurrence(const Call& call, std::string_view text, std::string_view needle, int64_t most,
                                   Visitor visit) {
  for (int64_t count = 0; count != most; ++count) {
    call.spend(1);
    // The empty string is found before each character, and at the end.
    if (needle.empty() && count > 0 && text.empty()) break;
    size_t found = needle.empty() ? 0 : search(call.machine.budget, text, needle, 0);
    if (needle.empty() && count > 0) found = utf8::width(text[0]);
    if (found == kNowhere) break;
    visit(text.substr(0, found));
    text.remove_prefix(found + needle.size());
  }
  return text;
}

Value countOfText(const Call& call) {
  const std::string_view needle = call.text(1);
  int64_t count = 0;
  if (const auto window = windowOf(call))
    forEachOccurrence(call, *window, needle, -1, [&](std::string_view) { ++count; });
  return smallInt(count);
}

Value replaced(const Call& call) {
  const std::string_view replacement = call.text(2);
  TextBuilder out(call.heap);
  out.append(forEachOccurrence(call, call.text(0), call.text(1), intOf(call.orElse(3, smallInt(-1))),
                               [&](std::string_view before) {
                                 out.append(before);
                                 out.append(replacement);
                               }));
  return out.finish();
}

// Takes characters from one end of `text` for as long as they are white space, or are not.
template <Direction kDirection>
std::string_view takeRun(std::string_view& text, bool ofSpace) {
  const std::string_view whole = text;
  while (!text.empty()) {
    const std::string_view character = kDirection == Direction::Forward ? utf8::prefix(text, 1) : utf8::suffix(text, 1);
    size_t offset = 0;
    const bool isPlain = character[0] > ' ' && static_cast<uint8_t>(character[0]) < 0x80;
    if ((!isPlain && isIn(utf8::decode(character, offset), CharacterClass::Space)) != ofSpace) break;
    kDirection == Direction::Forward ? text.remove_prefix(character.size()) : text.remove_suffix(character.size());
  }
  return kDirection == Direction::Forward ? whole.substr(0, whole.size() - text.size()) : whole.substr(text.size());
}

template <Direction kDirection>
Value partsOf(const Call& call) {
  constexpr bool kIsForward = kDirection == Direction::Forward;
  std::string_view rest = call.text(0);
  int64_t left = std::max<int64_t>(-1, intOf(call.orElse(2, smallInt(-1))));
  List* parts = makeList(call.heap, 0);
  const auto keep = [&](std::string_view part) {
    call.spend(1);
    push(call.heap, *parts, call.string(part));
  };
  if (call.hasValue(1)) {
    const std::string_view separator = call.text(1);
    if (separator.empty()) fail(Error::ValueError, {"empty separator"});
    for (size_t found = 0; left-- != 0 && (found = searchIn<kDirection>(call, rest, separator)) != kNowhere;) {
      const std::string_view before = rest.substr(0, found);
      const std::string_view after = rest.substr(found + separator.size());
      keep(kIsForward ? before : after);
      rest = kIsForward ? after : before;
    }
  } else {
    call.spend(rest.size() / 8);
    for (takeRun<kDirection>(rest, true); left-- != 0 && !rest.empty(); takeRun<kDirection>(rest, true))
      keep(takeRun<kDirection>(rest, false));
  }
  if (call.hasValue(1) || !rest.empty()) keep(rest);
  if (!kIsForward) std::ranges::reverse(parts->view());
  return parts;
}

template <Direction kDirection>
Value hasAffix(const Call& call) {
  const std::optional<std::string_view> window = windowOf(call);
  return Value::fromBool(
      std::ranges::any_of(isA(call[1], Kind::Tuple) ? itemsOf(call[1]) : call.from(1).first(1), [&](Value each) {
        const std::string_view affix = call.textOf(each);
        call.spend(1 + affix.size() / kBytesPerStep);
        return window && (kDirection == Direction::Forward ? window->starts_with(affix) : window->ends_with(affix));
      }));
}

constexpr std::array kSearchRows{
    Row{"find", "part start? end?", placeOfText<Direction::Forward, false>},
    Row{"rfind", "part start? end?", placeOfText<Direction::Backward, false>},
    Row{"index", "part start? end?", placeOfText<Direction::Forward, true>},
    Row{"rindex", "part start? end?", placeOfText<Direction::Backward, true>},
    Row{"count", "part start? end?", countOfText},
    Row{"replace", "old new count=", replaced},
    Row{"split", "sep= maxsplit=", partsOf<Direction::Forward>},
    Row{"rsplit", "sep= maxsplit=", partsOf<Direction::Backward>},
    Row{"startswith", "prefix start? end?", hasAffix<Direction::Forward>},
    Row{"endswith", "suffix start? end?", hasAffix<Direction::Backward>},
    inPython("removeprefix",
             R"(def removeprefix(text, part, /): return text[len(part):] if text.startswith("" + part) else text)"),
    inPython(
        "removesuffix",
        R"(def removesuffix(text, part, /): return text[:len(text) - len(part)] if text.endswith("" + part) else text)"),
    inPython("partition", R"(
def partition(text, separator, /):
    parts = text.split("" + separator, 1)
    return (parts[0], separator, parts[1]) if len(parts) == 2 else (text, "", ""))"),
    inPython("rpartition", R"(
def rpartition(text, separator, /):
    parts = text.rsplit("" + separator, 1)
    return (parts[0], separator, parts[1]) if len(parts) == 2 else ("", "", text))"),
};

}  // namespace

constinit const Group kStrSearches{"str", kSearchRows};

}  // namespace myxo::python
