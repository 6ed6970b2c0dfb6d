#include "host/data.h"

#include "base/bytes.h"

namespace myxo::test {
namespace {

void write(ByteWriter<std::string>& out, const Data& data) {
  out.u8(data.tag);
  if (data.tag == WireTag::Number) out.f64(data.number);
  if (data.tag == WireTag::String) out.text(data.text);
  if (data.tag == WireTag::List || data.tag == WireTag::Mesh) out.u32(data.items.size());
  for (size_t i = 0; i < data.items.size(); ++i) {
    if (data.tag == WireTag::Mesh) {
      out.u8(kNewKey);
      out.text(data.keys[i]);
    }
    write(out, data.items[i]);
  }
}

std::string_view readKey(ByteReader& in, std::vector<std::string_view>& keys) {
  const uint8_t index = in.u8();
  return index == kNewKey ? keys.emplace_back(in.text()) : keys.at(index);
}

Data read(ByteReader& in, std::vector<std::string_view>& keys) {
  Data data{.tag = in.u8<WireTag>()};
  if (data.tag == WireTag::Number) data.number = in.f64();
  if (data.tag == WireTag::String) data.text = in.text();
  if (data.tag != WireTag::List && data.tag != WireTag::Mesh) return data;
  for (uint32_t count = in.u32(); count > 0; --count) {
    if (data.tag == WireTag::Mesh) data.keys.emplace_back(readKey(in, keys));
    data.items.push_back(read(in, keys));
  }
  return data;
}

}  // namespace

Data numberData(double number) { return {.tag = WireTag::Number, .number = number}; }
Data textData(std::string_view text) { return {.tag = WireTag::String, .text = std::string(text)}; }
Data listData(std::vector<Data> items) { return {.tag = WireTag::List, .items = std::move(items)}; }

std::string toWire(const Data& data) {
  std::string bytes;
  ByteWriter out(bytes);
  write(out, data);
  return bytes;
}

Data fromWire(std::string_view bytes) {
  ByteReader in(bytes);
  std::vector<std::string_view> keys;
  return read(in, keys);
}

}  // namespace myxo::test
