#include "myxo/object/wire.h"

#include <vector>

#include "base/bytes.h"
#include "base/text.h"
#include "myxo/object/data_walk.h"
#include "myxo/object/lists.h"
#include "myxo/object/meshes.h"
#include "myxo/object/strings.h"

namespace myxo {
namespace {

// A few bytes on the wire become a whole object in the host, and the run answers for that. These are about V8's sizes.
constexpr uint64_t kContainerWeight = 56;
constexpr uint64_t kItemWeight = 8;
constexpr uint64_t kTextWeight = 16;
// A key that the message has not had before costs the host a hidden class, or a slot in a hash table.
constexpr uint64_t kNewKeyWeight = 64;
// A mesh with a key that looks like an index is a hash table.
constexpr uint64_t kSparseWeight = 96;

uint64_t weightOf(uint32_t itemCount) { return kContainerWeight + kItemWeight * itemCount; }
uint64_t weightOf(const String& key) { return key.size > 0 && isDigit(key.bytes[0]) ? kSparseWeight : 0; }

class Encoder {
 public:
  Encoder(Heap& heap, Numbers numbers, Seals* seals)
      : heap_(heap), numbers_(numbers), seals_(seals), bytes_(heap), weight_(heap) {}

  void encodeWhole(Value value, std::string_view what) {
    what_ = what;
    encode(value);
  }

  void encodeArguments(std::span<const Value> arguments, std::string_view callee) {
    what_ = callee;
    beginContainer(WireTag::List, static_cast<uint32_t>(arguments.size()));
    for (const Value argument : arguments) {
      ++argumentNumber_;
      encode(argument);
    }
  }

  [[nodiscard]] Wire finish() const { return {std::string(bytes_.view()), weight_.bytes() + bytes_.view().size()}; }

 private:
  void beginContainer(WireTag tag, uint32_t size) {
    heap_.budget().spend(size);
    weight_.add(weightOf(size));
    out_.u8(tag);
    out_.u32(size);
  }

  void encodeKey(const String& key) {
    if (!keys_) keys_ = makeMesh(heap_, 0);
    weight_.add(weightOf(key));
    if (const Mesh::Entry* known = find(heap_.budget(), *keys_, key)) {
      weight_.add(key.size);  // A host that logs the data spells every key out.
      return out_.u8(known->value.index());
    }
    if (keys_->size < kNewKey) add(heap_, *keys_, key, Value::fromIndex(keys_->size));
    weight_.add(kNewKeyWeight);
    out_.u8(kNewKey);
    out_.text(key.view());
  }

  void encode(Value whole) {
    for (begin(whole); walk_.isInside();) {
      const DataWalk::Item item = walk_.next();
      if (item.key) encodeKey(*item.key);
      if (item.value.isAbsent()) {
        walk_.leave();
      } else {
        begin(item.value);
      }
    }
  }

  void begin(Value value) {
    if (seals_ && isSealed(value)) {
      weight_.add(kItemWeight);
      seals_->push_back(value.as<Sealed>()->seq);
      value = value.as<Sealed>()->data;
    }
    if (!isPlainData(value, numbers_)) {
      raiseNotData(
          value, walk_,
          argumentNumber_ == 0 ? std::string(what_) : concat({"argument ", argumentNumber_, " of ", quote(what_)}));
    }
    if (value.isNumber()) {
      out_.u8(WireTag::Number);
      out_.f64(value.number());
    } else if (value.isString()) {
      weight_.add(kTextWeight);
      out_.u8(WireTag::String);
      out_.text(value.string()->view());
    } else if (value.isContainer()) {
      walk_.enter(value);
      beginContainer(value.isList() ? WireTag::List : WireTag::Mesh, value.as<Sized>()->size);
    } else if (value.isBool()) {
      out_.u8(value.isLive() ? WireTag::Live : WireTag::Dead);
    } else {
      out_.u8(WireTag::Void);
    }
  }

  Heap& heap_;
  Numbers numbers_;
  Seals* seals_;
  TextBuilder bytes_;
  ByteWriter<TextBuilder> out_{bytes_};
  ScopedCharge weight_;
  DataWalk walk_;
  Mesh* keys_ = nullptr;
  std::string_view what_;
  uint32_t argumentNumber_ = 0;
};

class Decoder {
 public:
  Decoder(Heap& heap, std::string_view bytes) : heap_(heap), in_(bytes), weight_(bytes.size()) {}

  Decoded run() { return {decode(), weight_}; }

 private:
  uint32_t readCount() {
    const uint32_t count = in_.u32();
    weight_ += weightOf(count);
    return count;
  }

  const String& decodeKey() {
    if (const uint8_t index = in_.u8(); index != kNewKey) return *keys_.at(index);
    weight_ += kNewKeyWeight;
    const String* key = makeString(heap_, in_.text());
    if (keys_.size() < kNewKey) keys_.push_back(key);
    return *key;
  }

  Value decode() {
    switch (in_.u8<WireTag>()) {
      case WireTag::Void: break;
      case WireTag::Dead: return Value::fromBool(false);
      case WireTag::Live: return Value::fromBool(true);
      case WireTag::Number: return Value::fromUntrusted(in_.f64());
      case WireTag::String: weight_ += kTextWeight; return makeString(heap_, in_.text());
      case WireTag::List: {
        List* list = makeList(heap_, readCount());
        while (list->size < list->capacity) push(heap_, *list, decode());
        return list;
      }
      case WireTag::Mesh: {
        const uint32_t count = readCount();
        Mesh* mesh = makeMesh(heap_, count);
        for (uint32_t i = 0; i < count; ++i) {
          const String& key = decodeKey();
          weight_ += weightOf(key);
          set(heap_, *mesh, key, decode());
        }
        return mesh;
      }
    }
    return {};
  }

  Heap& heap_;
  ByteReader in_;
  uint64_t weight_;
  std::vector<const String*> keys_;
};

}  // namespace

Wire encodeData(Heap& heap, Value value, std::string_view what, Numbers numbers, Seals* seals) {
  Encoder encoder(heap, numbers, seals);
  encoder.encodeWhole(value, what);
  return encoder.finish();
}

Wire encodeArguments(Heap& heap, std::span<const Value> arguments, std::string_view callee, Numbers numbers,
                     Seals* seals) {
  Encoder encoder(heap, numbers, seals);
  encoder.encodeArguments(arguments, callee);
  return encoder.finish();
}

Decoded decodeData(Heap& heap, std::string_view bytes) { return Decoder(heap, bytes).run(); }

}  // namespace myxo
