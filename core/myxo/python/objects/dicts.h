// dicts.h: Python's dicts. They have a mesh's layout, and hash strings as it does, so the host's meshes need no
// copying.
#pragma once

#include "myxo/object/meshes.h"
#include "myxo/python/objects/values.h"

namespace myxo::python {

// A defaultdict keeps its `factory` as the value of a first entry that has no key.
Value makeDict(Heap& heap, Kind kind = Kind::Dict, Value factory = {});
inline Value factoryOf(Value dict) { return isA(dict, Kind::DefaultDict) ? dict.mesh()->entries[0].value : Value(); }
void swapContents(Mesh& a, Mesh& b);
Value copyOfDict(Heap& heap, Value dict);

// It is good until the dict next changes.
Mesh::Entry* findEntry(Heap& heap, const Mesh& dict, Value key);
void setEntry(Heap& heap, Mesh& dict, Value key, Value value);
void removeEntry(Heap& heap, Mesh& dict, Mesh::Entry& entry);
// From a dict, or from pairs.
void updateDict(Heap& heap, Mesh& dict, Value source);

[[noreturn]] void failMissingKey(Heap& heap, Value key);

}  // namespace myxo::python
