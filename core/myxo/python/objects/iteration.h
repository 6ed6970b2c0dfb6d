// iteration.h: going through the items of anything iterable.
//
// A cursor is three values: what is walked, a place in it, and for a dict or a set a stamp that it must keep. Over a
// range of small ints it is the stop, the next item and the step.
//
// C++ can't run a generator, since no script state may sit on its stack. So the machine runs it first, which leaves its
// items waiting inside it, and then repeats the instruction that wants them: see generators.h.
#pragma once

#include <array>

#include "myxo/python/objects/values.h"

namespace myxo::python {

inline constexpr uint32_t kCursorSize = 3;

// `cursor[0]` is the iterable. Raises a TypeError if it is none.
void beginCursor(Value* cursor);
// Absent at the end.
Value advanceCursor(Heap& heap, Value* cursor);
bool isIterable(Value value);

inline bool isUnfinished(Value value) { return isA(value, Kind::Generator) && stateOf(value) != State::Finished; }
// Whether it must be run before it can say what comes next.
inline bool isStarved(Value value) {
  return isUnfinished(value) && field(value, kTaken).index() == field(value, kItems).list()->size;
}

// Each item costs a step.
class Iteration {
 public:
  Iteration(Heap& heap, Value iterable) : heap_(heap), cursor_{iterable} { beginCursor(cursor_.data()); }

  bool next() {
    heap_.budget().spend(1);
    return !(item_ = advanceCursor(heap_, cursor_.data())).isAbsent();
  }
  Value operator*() const { return item_; }

 private:
  Heap& heap_;
  std::array<Value, kCursorSize> cursor_;
  Value item_;
};

// The items that a generator has given and no one has taken, as a list.
Value takeWaiting(Heap& heap, Value generator);

void extend(Heap& heap, List& list, Value iterable);
List* listOf(Heap& heap, Value iterable);
// The same, but a list or a tuple is itself.
inline Value sequenceOf(Heap& heap, Value iterable) {
  return isListOrTuple(iterable) ? iterable : listOf(heap, iterable);
}

uint64_t lengthOf(Value value);
bool contains(Heap& heap, Value container, Value item, Depth depth = {});

}  // namespace myxo::python
