// compile_meter.h: counts the memory that parsing and compiling take, so that a run's limits can stop them.
// The sizes are fixed estimates rather than `sizeof`, so that every platform counts alike.
#pragma once

#include <cstdint>
#include <functional>
#include <utility>

namespace myxo {

class CompileMeter {
 public:
  // Is told the total from time to time, and throws to stop the work.
  using Check = std::function<void(uint64_t bytes)>;

  explicit CompileMeter(Check check = nullptr) : check_(std::move(check)) {}

  void add(uint64_t bytes) {
    bytes_ += bytes;
    if (bytes_ < nextCheck_ || !check_) return;
    nextCheck_ = bytes_ + kBytesBetweenChecks;
    check_(bytes_);
  }
  [[nodiscard]] uint64_t bytes() const { return bytes_; }

 private:
  static constexpr uint64_t kBytesBetweenChecks = 64 << 10;

  Check check_;
  uint64_t bytes_ = 0;
  uint64_t nextCheck_ = kBytesBetweenChecks;
};

}  // namespace myxo
