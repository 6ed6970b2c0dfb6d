#include "myxo/vm/difference.h"

#include <algorithm>
#include <optional>

#include "base/text.h"
#include "base/utf8.h"
#include "myxo/object/describe.h"
#include "myxo/object/meshes.h"
#include "myxo/vm/operators.h"

namespace myxo {
namespace {

class DifferenceFinder {
 public:
  explicit DifferenceFinder(Budget& budget) : budget_(budget) {}

  // Either may be absent. Gives the rest of the path, and what is there.
  std::optional<std::string> find(Value got, Value expected, uint32_t depth) {
    budget_.spend(1);
    if (got.is(expected) || visitsLeft_ == 0 || depth == kDeepest) return std::nullopt;
    --visitsLeft_;
    if (got.isList() && expected.isList()) return inLists(*got.list(), *expected.list(), depth + 1);
    if (got.isMesh() && expected.isMesh()) return inMeshes(*got.mesh(), *expected.mesh(), depth + 1);
    if (!got.isAbsent() && !expected.isAbsent() && isEqual(budget_, got, expected)) return std::nullopt;
    if (got.isString() && expected.isString() && got.string()->size + expected.string()->size > kShortText)
      return inTexts(got.string()->view(), expected.string()->view());
    const auto shown = [](Value value) { return value.isAbsent() ? "nothing" : preview(value); };
    return depth == 0 ? std::nullopt
                      : std::optional(concat({", expected ", shown(expected), ", but got ", shown(got)}));
  }

 private:
  static constexpr uint32_t kDeepest = 20;
  static constexpr uint32_t kShortText = 40;

  std::optional<std::string> inLists(const List& got, const List& expected, uint32_t depth) {
    const auto item = [](const List& list, uint32_t i) { return i < list.size ? list.items[i] : Value::absent(); };
    for (uint32_t i = 0; i < std::max(got.size, expected.size) && visitsLeft_ > 0; ++i) {
      if (const auto rest = find(item(got, i), item(expected, i), depth)) return concat({"[", i, "]", *rest});
    }
    return std::nullopt;
  }

  std::optional<std::string> inMeshes(const Mesh& got, const Mesh& expected, uint32_t depth) {
    for (const Mesh* side : {&expected, &got}) {
      for (const auto& [key, value] : side->places()) {
        if (key.isAbsent() || visitsLeft_ == 0) continue;
        const Mesh::Entry* other = myxo::find(budget_, side == &got ? expected : got, *key.string());
        if (side == &got && other) continue;
        const auto rest = side == &got ? find(value, Value::absent(), depth)
                                       : find(other ? other->value : Value::absent(), value, depth);
        if (rest) return concat({"[", preview(key), "]", *rest});
      }
    }
    return std::nullopt;
  }

  std::string inTexts(std::string_view got, std::string_view expected) {
    budget_.spend(std::min(got.size(), expected.size()) / 16);
    auto offset = static_cast<size_t>(std::ranges::mismatch(got, expected).in1 - got.begin());
    while (offset > 0 && offset < got.size() && utf8::isContinuation(got[offset])) --offset;
    const auto shown = [&](std::string_view text) {
      return offset == text.size() ? "the end" : quote(utf8::prefix(text.substr(offset), 16));
    };
    return concat(
        {"[", utf8::length(got.substr(0, offset)), "], expected ", shown(expected), ", but got ", shown(got)});
  }

  Budget& budget_;
  uint32_t visitsLeft_ = 100'000;
};

}  // namespace

std::string whereTheyDiffer(Budget& budget, Value got, Value expected) {
  const std::optional<std::string> found = DifferenceFinder(budget).find(got, expected, 0);
  return found ? "; at " + *found : "";
}

}  // namespace myxo
