// The builtins for meshes.
#include "myxo/object/meshes.h"

#include "base/text.h"
#include "myxo/bytecode/builtin.h"
#include "myxo/object/lists.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/operators.h"
#include "myxo/vm/print.h"

namespace myxo {
namespace {

Value keys(Machine& machine, Arguments arguments) { return keysOf(machine.heap, *arguments[0].mesh()); }

Value values(Machine& machine, Arguments arguments) {
  List* list = makeList(machine.heap, arguments[0].mesh()->size);
  forEachEntry(*arguments[0].mesh(), [&](const String&, Value value) { push(machine.heap, *list, value); });
  return list;
}

Value entries(Machine& machine, Arguments arguments) {
  List* list = makeList(machine.heap, arguments[0].mesh()->size);
  forEachEntry(*arguments[0].mesh(), [&](const String& key, Value value) {
    machine.budget.spend(1);
    push(machine.heap, *list, makeList(machine.heap, std::array{Value(&key), value}));
  });
  return list;
}

Value has(Machine& machine, Arguments arguments) {
  refuseIfSealed(arguments[0]);
  if (arguments[0].isList() || arguments[0].isString()) {
    raise("argument-type", concat({"`has` looks for a key of a mesh, but got ", describe(arguments[0])}),
          "write `contains(items, x)` to look in a list or a string");
  }
  return Value::fromBool(arguments[0].isMesh() && findKey(machine.budget, *arguments[0].mesh(), arguments[1]));
}

Value merge(Machine& machine, Arguments arguments) {
  Mesh* merged = makeMesh(machine.heap, arguments[0].mesh()->size);
  for (const Value from : arguments) setAll(machine.heap, *merged, *from.mesh());
  return merged;
}

constexpr Parameter kSubject{"mesh", kMesh};

constexpr std::array kMeshRows{
    Builtin{.name = "keys",
            .parameters = {kSubject},
            .summary = "A list of its keys, oldest first.",
            .example = R"(keys({ "a": 1, "b": 2 }))",
            .exampleResult = R"(["a", "b"])",
            .call = keys},
    Builtin{.name = "values",
            .parameters = {kSubject},
            .summary = "A list of its values.",
            .example = R"(values({ "a": 1, "b": 2 }))",
            .exampleResult = "[1, 2]",
            .call = values},
    Builtin{.name = "entries",
            .parameters = {kSubject},
            .summary = "A list of `[key, value]` pairs.",
            .example = R"(entries({ "a": 1 }))",
            .exampleResult = R"([["a", 1]])",
            .call = entries},
    Builtin{.name = "has",
            .parameters = {{"mesh", kAnyValue}, {"key", kAnyValue}},
            .summary = "Whether it is a mesh with that key. For a list or a string, use `contains`.",
            .example = R"(has({ "a": void }, "a"))",
            .exampleResult = "live",
            .call = has},
    Builtin{.name = "merge",
            .parameters = {{"a", kMesh}, {"b", kMesh}},
            .summary = "A new mesh with the keys of both. Where both have a key, `b` wins.",
            .example = R"(merge({ "a": 1 }, { "a": 2, "b": 3 }))",
            .exampleResult = "{a: 2, b: 3}",
            .call = merge},
};

}  // namespace

constinit const BuiltinGroup kMeshBuiltins{"Meshes", kMeshRows};

}  // namespace myxo
