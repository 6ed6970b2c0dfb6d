// The methods of `str` that go through its characters.
#include <algorithm>
#include <tuple>
#include <utility>

#include "base/letter_case.h"
#include "base/unicode_classes.h"
#include "base/utf8.h"
#include "myxo/python/builtins/row.h"
#include "myxo/python/objects/format_spec.h"
#include "myxo/python/objects/formatting.h"
#include "myxo/python/objects/iteration.h"

namespace myxo::python {
namespace {

bool isOfClasses(char32_t point, std::initializer_list<CharacterClass> classes) {
  return std::ranges::any_of(classes, [&](CharacterClass each) { return isIn(point, each); });
}

// Calls `visit(point, offset)` until it gives false, and says whether it never did.
template <typename Visitor>
bool everyCharacter(const Call& call, Visitor visit) {
  const std::string_view text = call.text(0);
  call.spend(text.size() / 4);
  for (size_t next = 0; next < text.size();) {
    const size_t offset = next;
    if (!visit(utf8::decode(text, next), offset)) return false;
  }
  return true;
}

template <CharacterClass... kClasses>
Value isAllOf(const Call& call) {
  return Value::fromBool(!call.text(0).empty() && everyCharacter(call, [](char32_t point, size_t) {
    return isOfClasses(point, {kClasses...});
  }));
}

enum class Casing : uint8_t { Lower, Upper, Title, Capitalized, Swapped, Folded };

template <Casing kCasing>
Value hasCasing(const Call& call) {
  bool hasCased = false;
  bool followsCased = false;
  const bool fits = everyCharacter(call, [&](char32_t point, size_t) {
    const bool wantsUpper = kCasing == Casing::Upper || (kCasing == Casing::Title && !followsCased);
    followsCased = isOfClasses(point, {CharacterClass::Lower, CharacterClass::Upper});
    hasCased = hasCased || followsCased;
    return !isIn(point, wantsUpper ? CharacterClass::Lower : CharacterClass::Upper);
  });
  return Value::fromBool(fits && hasCased);
}

// Appends `text` in lower case, a character at a time, so that none depends on its neighbours.
void appendLowered(std::string& out, std::string_view text) {
  for (size_t offset = 0; !text.empty(); text.remove_prefix(std::exchange(offset, 0)))
    appendInCase(out, text, offset, LetterCase::Lower);
}

template <Casing kCasing>
Value inCasing(const Call& call) {
  if (const String& text = *call[0].string(); text.isAscii() && kCasing <= Casing::Upper) {
    constexpr char kFirst = kCasing == Casing::Upper ? 'a' : 'A';
    char* bytes = nullptr;
    call.spend(text.size / 32);
    const String* changed = makeBlankString(call.heap, text.size, text.size, bytes);
    for (const char c : text.view()) *bytes++ = c >= kFirst && c < kFirst + 26 ? static_cast<char>(c ^ 0x20) : c;
    return changed;
  }
  TextBuilder out(call.heap);
  bool followsCased = false;
  everyCharacter(call, [&](char32_t point, size_t offset) {
    const bool isInitial = kCasing == Casing::Title ? !followsCased : kCasing == Casing::Capitalized && offset == 0;
    const bool isRaised = isInitial || kCasing == Casing::Upper || kCasing == Casing::Folded ||
                          (kCasing == Casing::Swapped && !isIn(point, CharacterClass::Upper));
    followsCased = kCasing == Casing::Title && isOfClasses(point, {CharacterClass::Lower, CharacterClass::Upper});
    std::string changed;
    appendInCase(changed, call.text(0), offset, isRaised ? LetterCase::Upper : LetterCase::Lower);
    // A letter may become several, as ß becomes Ss.
    size_t kept = isInitial ? utf8::width(changed[0]) : changed.size();
    if (kCasing == Casing::Folded) kept = 0;
    std::string piece = changed.substr(0, kept);
    appendLowered(piece, std::string_view(changed).substr(kept));
    out.append(piece);
    return true;
  });
  return out.finish();
}

template <bool kFromStart, bool kFromEnd>
Value stripped(const Call& call) {
  std::string_view text = call.text(0);
  const auto isDropped = [&](std::string_view character) {
    call.spend(1);
    size_t offset = 0;
    if (!call.hasValue(1)) return isIn(utf8::decode(character, offset), CharacterClass::Space);
    return search(call.machine.budget, call.text(1), character, 0) != std::string_view::npos;
  };
  if (call.hasValue(1)) std::ignore = call.text(1);
  while (kFromStart && !text.empty() && isDropped(utf8::prefix(text, 1))) text.remove_prefix(utf8::width(text[0]));
  while (kFromEnd && !text.empty() && isDropped(utf8::suffix(text, 1)))
    text.remove_suffix(utf8::suffix(text, 1).size());
  return text.size() == call.text(0).size() ? call[0] : call.string(text);
}

template <char kAlignment>
Value aligned(const Call& call) {
  Layout layout{.fill = call.has(2) ? call.text(2) : " ",
                .alignment = kAlignment,
                .width = std::clamp<int64_t>(intOf(call[1]), 0, INT32_MAX)};
  if (call.has(2) && call[2].string()->length != 1)
    fail(Error::TypeError, {"The fill character must be exactly one character long"});
  TextBuilder out(call.heap);
  // `center` puts the odd one on the left if the width is odd.
  const int64_t room = layout.width - call[0].string()->length;
  if (kAlignment == '^' && room > 0 && (room & layout.width & 1) == 1) {
    out.append(layout.fill);
    --layout.width;
  }
  layOutText(out, call.text(0), layout);
  return out.finish();
}

Value joined(const Call& call) {
  if (!isIterable(call[1])) fail(Error::TypeError, {"can only join an iterable"});
  TextBuilder out(call.heap);
  uint32_t place = 0;
  for (Iteration items(call.heap, call[1]); items.next(); ++place) {
    if (!(*items).isString())
      fail(Error::TypeError, {"sequence item ", place, ": expected str instance, ", typeName(*items), " found"});
    if (place > 0) out.append(call.text(0));
    out.append((*items).string()->view());
  }
  return out.finish();
}

Value filledIn(const Call& call) {
  TextBuilder out(call.heap);
  writeTemplate(out, call.text(0), call.from(1), call.keywords);
  return out.finish();
}

Value linesOf(const Call& call) {
  const std::string_view text = call.text(0);
  const bool keepsEnds = call.has(1) && intOf(call[1]) != 0;
  List* lines = makeList(call.heap, 0);
  size_t start = 0;
  everyCharacter(call, [&](char32_t point, size_t offset) {
    if (offset < start ||
        std::u32string_view(U"\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029").find(point) == std::u32string_view::npos)
      return true;
    const size_t end = offset + (text.substr(offset).starts_with("\r\n") ? 2 : utf8::width(text[offset]));
    call.spend(1);
    push(call.heap, *lines, call.string(text.substr(start, (keepsEnds ? end : offset) - start)));
    start = end;
    return true;
  });
  if (start < text.size()) push(call.heap, *lines, call.string(text.substr(start)));
  return lines;
}

constexpr std::array kStrRows{
    Row{"lower", "", inCasing<Casing::Lower>},
    Row{"upper", "", inCasing<Casing::Upper>},
    Row{"title", "", inCasing<Casing::Title>},
    Row{"capitalize", "", inCasing<Casing::Capitalized>},
    Row{"swapcase", "", inCasing<Casing::Swapped>},
    Row{"casefold", "", inCasing<Casing::Folded>},
    Row{"islower", "", hasCasing<Casing::Lower>},
    Row{"isupper", "", hasCasing<Casing::Upper>},
    Row{"istitle", "", hasCasing<Casing::Title>},
    Row{"isalpha", "", isAllOf<CharacterClass::Letter>},
    Row{"isalnum", "", isAllOf<CharacterClass::Letter, CharacterClass::Numeric>},
    Row{"isdecimal", "", isAllOf<CharacterClass::Decimal>},
    Row{"isdigit", "", isAllOf<CharacterClass::Digit>},
    Row{"isnumeric", "", isAllOf<CharacterClass::Numeric>},
    Row{"isspace", "", isAllOf<CharacterClass::Space>},
    Row{"isascii", "", [](const Call& call) { return Value::fromBool(call[0].string()->isAscii()); }},
    Row{"strip", "characters?", stripped<true, true>},
    Row{"lstrip", "characters?", stripped<true, false>},
    Row{"rstrip", "characters?", stripped<false, true>},
    Row{"ljust", "width fill?", aligned<'<'>},
    Row{"rjust", "width fill?", aligned<'>'>},
    Row{"center", "width fill?", aligned<'^'>},
    inPython("zfill", R"(
def zfill(text, width, /):
    signs = int(text.startswith(("+", "-")))
    return text[:signs] + text[signs:].rjust(_index(width) - signs, "0"))"),
    Row{"join", "items @", joined},
    Row{"format", "* ; **", filledIn},
    Row{"splitlines", "keepends=", linesOf},
};

}  // namespace

constinit const Group kStrMethods{"str", kStrRows};

}  // namespace myxo::python
