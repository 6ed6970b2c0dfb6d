// data.h: between Python's values and the data that crosses to a host, which is JSON's.
#pragma once

#include "myxo/python/objects/values.h"

namespace myxo::python {

// A whole number becomes an int. It works in place, on data that nothing else has seen.
Value fromData(Heap& heap, Value data);
// A copy. Tuples, sets, ranges and views become lists, and a key becomes its text as in JSON.
Value toData(Heap& heap, Value value, Depth depth = {});

// Null if JSON has no such key.
const String* keyAsText(Heap& heap, Value key);

}  // namespace myxo::python
