// data.h: a value as the test host holds it, with the host's end of the wire format.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "myxo/object/wire.h"

namespace myxo::test {

struct Data {
  WireTag tag = WireTag::Void;
  double number = 0;
  std::string text;
  std::vector<Data> items;        // A list's items, or a mesh's values.
  std::vector<std::string> keys;  // A mesh's keys, in the order of `items`.

  [[nodiscard]] bool isLive() const { return tag == WireTag::Live; }
};

Data numberData(double number);
Data textData(std::string_view text);
Data listData(std::vector<Data> items);

std::string toWire(const Data& data);
Data fromWire(std::string_view bytes);

}  // namespace myxo::test
