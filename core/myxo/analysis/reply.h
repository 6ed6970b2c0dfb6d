// reply.h: makes Myxo of the script in a model's reply. It takes only forms that have one obvious meaning.
// The result gains no authority: the fence and the host's ceilings judge it like any other script.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace myxo {

struct ReplyHost {
  std::vector<std::string> capabilities;
  std::vector<std::string> globals;
  bool hasLengthKey = false;  // Its data may have the key `length`, so `x.length` must stay as it is.
};

// Any text will do. What can't be made Myxo comes back for `check` to explain.
std::string myxoOfReply(std::string_view reply, const ReplyHost& host);

}  // namespace myxo
