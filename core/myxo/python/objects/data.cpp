#include "myxo/python/objects/data.h"

#include <cmath>

#include "base/number_text.h"
#include "myxo/python/objects/dicts.h"
#include "myxo/python/objects/iteration.h"
#include "myxo/python/objects/text.h"

namespace myxo::python {
namespace {

[[noreturn]] void failNotData(std::string_view what) {
  Fault fault = faultOf(Error::TypeError, {what, " can't cross to the host"});
  fault.code = "not-data";
  fault.hint = "only None, bools, numbers, strings, and lists and dicts of these can";
  throw std::move(fault);
}

}  // namespace

Value fromData(Heap& heap, Value data) {
  if (data.isList()) {
    for (Value& item : itemsOf(data)) item = fromData(heap, item);
  } else if (data.isMesh()) {
    for (Mesh::Entry& entry : data.mesh()->places()) entry.value = fromData(heap, entry.value);
  }
  const double number = data.number();
  return number == std::floor(number) && std::fabs(number) <= kLargestExactWhole
             ? makeInt(heap, static_cast<int64_t>(number))
             : data;
}

const String* keyAsText(Heap& heap, Value key) {
  if (key.isVoid()) return makeString(heap, "null");
  if (key.isBool()) return makeString(heap, key.isLive() ? "true" : "false");
  return key.isString() || isReal(key) ? strOf(heap, key) : nullptr;
}

Value toData(Heap& heap, Value value, Depth depth) {
  const Kind kind = kindOf(value);
  if (kind == Kind::Int) {
    if (std::fabs(realOf(value)) > kLargestExactWhole)
      fail(Error::OverflowError, {"an int beyond 2**53 can't cross to the host; send its `str`"});
    return realOf(value);
  }
  if (value.isPrimitive() || kind == Kind::Sealed) return value;
  if (!value.isMesh() && kind > Kind::Items) failNotData(concat({"a value of type '", typeName(value), "'"}));
  if (Opened::is(value)) failNotData("a cycle");
  const Opened opened(value);
  if (!value.isMesh()) {
    List* items = listOf(heap, value);
    heap.budget().spend(items->size);
    for (Value& item : items->view()) item = toData(heap, item, depth.deeper());
    return items;
  }
  Mesh* mesh = makeMesh(heap, value.mesh()->size);
  heap.budget().spend(value.mesh()->used);
  for (const auto& [key, item] : value.mesh()->places()) {
    if (key.isAbsent()) continue;
    const String* text = keyAsText(heap, key);
    if (!text) failNotData(concat({"a key of type '", typeName(key), "'"}));
    if (find(heap.budget(), *mesh, *text)) failNotData(concat({"a dict with two keys that read ", brief(heap, text)}));
    add(heap, *mesh, *text, toData(heap, item, depth.deeper()));
  }
  return mesh;
}

}  // namespace myxo::python
