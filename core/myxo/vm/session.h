// session.h: lets a finished run go on with more source, an entry at a time, which is what a REPL is.
//
// Each entry is a file of its own that keeps its globals in the main script's, so an agent from an earlier entry sees
// what a later one seeds. Fibers outlive their entry, unless it is stopped or reaches a limit.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "myxo/compiler/script.h"

namespace myxo {

struct Machine;

class Session {
 public:
  explicit Session(Machine& machine) : machine_(machine) {}

  // `wasCutShort` is about the entry before.
  void queue(std::shared_ptr<Script> entry, bool wasCutShort);
  [[nodiscard]] bool hasBegun() const { return !entries_.empty(); }
  [[nodiscard]] bool hasNextEntry() const { return hasNextEntry_; }
  void startNextEntry();
  // The entry's value as text, or void, in wire format.
  std::string concludeEntry();

 private:
  Machine& machine_;
  std::vector<std::shared_ptr<Script>> entries_;  // Their agents, names and manifests point into them.
  bool hasNextEntry_ = false;
  uint64_t bytesHeldBack_ = 0;
};

}  // namespace myxo
