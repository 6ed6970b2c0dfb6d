#include "myxo/vm/operators.h"
#include "myxo/syntax/habits.h"
#include "myxo/syntax/lexer.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "base/number_text.h"
#include "base/text.h"
#include "base/utf8.h"
#include "myxo/object/fault.h"
#include "myxo/object/lists.h"
#include "myxo/object/meshes.h"
#include "myxo/object/sealed.h"
#include "myxo/object/strings.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/print.h"

namespace myxo {
namespace {

constexpr std::string_view kVoidHint =
    "`void` comes from a missing key or an agent that reports nothing; give a default, as in `(m[key] or 0)`";

[[noreturn]] void raiseOperands(std::string_view needs, Value left, Value right, std::string_view hint) {
  if (left.isString() || right.isString()) hint = "turn text into a number with `num(text)`";
  raise("operand-type", concat({needs, ", but got ", describe(left), " and ", describe(right)}),
        left.isVoid() || right.isVoid() ? kVoidHint : hint);
}

Value joinText(Machine& machine, Value left, Value right) {
  if (left.isString() && right.isString()) {
    return append(machine.heap, *left.string(), right.string()->view(), right.string()->length);
  }
  const std::array parts{left, right};
  return concatenate(machine, parts);
}

// The place that `index` means among `size` items, or `size` itself if `mayAppend`.
uint32_t placeIn(Value subject, uint32_t size, Value index, bool mayAppend = false) {
  const double number = index.number();
  if (number != std::floor(number)) {
    std::string hint = index.isNumber() ? "round it first, as in `floor(i)`" : "only a mesh has keys";
    if (index.isString() && isName(index.string()->view())) hint = hintForMember(index.string()->view());
    raise(
        "index-type",
        concat({"an index into ", describe(typeOf(subject)), " must be a whole number, but this is ", describe(index)}),
        index.isVoid() ? kVoidHint : hint);
  }
  const double place = number < 0 ? number + size : number;
  if (place >= 0 && (place < size || (mayAppend && place == size))) return static_cast<uint32_t>(place);
  raise("index-range",
        concat({"index ", number, " is outside ", describe(typeOf(subject)), " of ",
                countOf(size, subject.isList() ? "item" : "character")}),
        size == 0 ? "check `len(x) > 0` first; add to a list with `push(items, value)`"
                  : concat({"indexes run from 0 to ", size - 1, ", or back from -1"}));
}

[[noreturn]] void raiseNoSlots(std::string_view needs, Value subject) {
  std::string_view hint = subject.isVoid() ? kVoidHint : "check what the value before `[` holds";
  if (subject.isString()) hint = "a string never changes; make a new one with `slice`, `replace` or `+`";
  if (subject.isCallable()) hint = "call an agent with round brackets: `f(x)`";
  raise("not-indexable", concat({needs, ", but this is ", describe(subject)}), hint);
}

}  // namespace

Value plus(Machine& machine, Value left, Value right) {
  if (left.isNumber() && right.isNumber()) return left.number() + right.number();
  if (left.isString() || right.isString()) return joinText(machine, left, right);
  if (!left.isList() || !right.isList()) {
    raiseOperands("`+` needs two numbers, two lists or a string", left, right,
                  "add one item with `push(items, x)`, and join meshes with `merge(a, b)`");
  }
  Heap& heap = machine.heap;
  List* joined = makeList(heap, uint64_t{left.list()->size} + right.list()->size);
  pushAll(heap, *joined, left.list()->view());
  pushAll(heap, *joined, right.list()->view());
  return joined;
}

Value arithmetic(Budget& budget, char op, Value left, Value right) {
  if (!left.isNumber() || !right.isNumber()) {
    raiseOperands(concat({"`", std::string_view(&op, 1), "` needs two numbers"}), left, right,
                  "check the operands with `type(x)`");
  }
  const double a = left.number();
  const double b = right.number();
  if (op == '-') return a - b;
  if (op == '*') return a * b;
  if (b == 0)
    raise("division-by-zero", concat({"cannot divide ", a, " by zero"}), "check first: `when divisor != 0 { ... }`");
  if (op == '/') return a / b;
  // `fmod` takes a turn for each bit by which the dividend is the larger.
  const auto exponent = [](Value number) { return static_cast<int>(number.bits() >> 52 & 0x7FF); };
  budget.spend(std::max(0, exponent(left) - exponent(right)) / 64);
  return std::fmod(a, b);
}

Value negate(Value operand) {
  if (operand.isNumber()) return -operand.number();
  raise("operand-type", concat({"`-` needs a number, but got ", describe(operand)}),
        operand.isVoid() ? kVoidHint : "turn text into a number with `num(text)`");
}

bool isEqual(Budget& budget, Value left, Value right) {
  refuseIfSealed(left);
  refuseIfSealed(right);
  if (left.isNumber()) return left.number() == right.number();
  if (left.is(right)) return true;
  if (!left.isString() || !right.isString() || left.string()->size != right.string()->size) return false;
  budget.spendOnBytes(left.string()->size);
  return left.string()->view() == right.string()->view();
}

std::partial_ordering compare(Budget& budget, Value left, Value right) {
  if (left.isNumber() && right.isNumber()) return left.number() <=> right.number();
  if (!left.isString() || !right.isString()) {
    raiseOperands("only two numbers or two strings can be put in order", left, right,
                  left.isBool() || right.isBool() ? "write `a < b and b < c`" : "compare sizes with `len(x)`");
  }
  budget.spendOnBytes(std::min(left.string()->size, right.string()->size));
  return left.string()->view() <=> right.string()->view();
}

Mesh::Entry* findKey(Budget& budget, const Mesh& mesh, Value key) {
  if (key.isString()) return find(budget, mesh, *key.string());
  if (key.isNumber()) return find(budget, mesh, NumberText(key.number()).view());
  raise("key-type", concat({"a mesh key must be a string or a number, but this is ", describe(key)}),
        key.isVoid() ? kVoidHint : "turn it into text with `str(key)`");
}

Value getIndex(Heap& heap, Value subject, Value index) {
  if (subject.isMesh()) {
    const Mesh::Entry* entry = findKey(heap.budget(), *subject.mesh(), index);
    return entry ? entry->value : Value();
  }
  if (subject.isList()) return subject.list()->items[placeIn(subject, subject.list()->size, index)];
  if (!subject.isString())
    raiseNoSlots(concat({"reading [", preview(index), "] needs a list, a mesh or a string"}), subject);
  const String& string = *subject.string();
  return characterAtOffset(heap, string, offsetOf(heap, string, placeIn(subject, string.length, index)));
}

void setIndex(Heap& heap, Value subject, Value index, Value value) {
  if (subject.isMesh()) {
    if (Mesh::Entry* entry = findKey(heap.budget(), *subject.mesh(), index)) {
      entry->value = value;
    } else {
      const String& key = *toText(heap, index);
      if (index.isNumber()) std::ignore = key.hash();  // The fast path finds a number by its hash alone.
      add(heap, *subject.mesh(), key, value);
    }
    return;
  }
  if (!subject.isList()) raiseNoSlots("only a list or a mesh has slots to set", subject);
  List& list = *subject.list();
  const uint32_t place = placeIn(subject, list.size, index, true);
  if (place == list.size) return push(heap, list, value);
  prepareToChange(heap, list);
  list.items[place] = value;
}

void decayIndex(Heap& heap, Value subject, Value index) {
  if (subject.isList()) {
    removeAt(heap, *subject.list(), placeIn(subject, subject.list()->size, index));
  } else if (!subject.isMesh()) {
    raiseNoSlots("only a list or a mesh has slots to decay", subject);
  } else if (Mesh::Entry* entry = findKey(heap.budget(), *subject.mesh(), index)) {
    remove(heap, *subject.mesh(), *entry);
  }
}

List* snapshotOf(Heap& heap, Value walkable) {
  if (walkable.isList()) return beginWalk(heap, *walkable.list());
  if (!walkable.isSized()) {
    raise("not-walkable",
          concat({"`for each` walks a list, a mesh, a string or a channel, but this is ", describe(walkable)}),
          walkable.isVoid() ? kVoidHint : "to count, write `for each i in range(n)` or `reinforce n times`");
  }
  List* copy = walkable.isMesh() ? keysOf(heap, *walkable.mesh()) : characters(heap, *walkable.string());
  copy->walkers = 1;
  return copy;
}

}  // namespace myxo
