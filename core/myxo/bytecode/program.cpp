#include "myxo/bytecode/program.h"

#include "base/utf8.h"
#include "myxo/object/strings.h"

namespace myxo {

const String* StringPool::intern(std::string_view text) {
  const auto [found, isNew] = constants_.try_emplace(std::string(text));
  auto& [string, landmarks] = found->second;
  if (!isNew) return &string;
  string.bytes = found->first.data();
  string.size = static_cast<uint32_t>(text.size());
  string.length = utf8::length(text);
  // Runs share a constant, so what they would work out lazily is worked out now.
  string.knownHash = hashOfKey(text);
  if (!string.isAscii()) {
    landmarks.resize(string.landmarkCount());
    string.landmarks = landmarks.data();
    fillLandmarks(string, string.landmarks);
  }
  return &string;
}

}  // namespace myxo
