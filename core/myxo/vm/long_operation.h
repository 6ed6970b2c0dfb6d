// long_operation.h: work on data that may be as large as the run's memory, done a piece at a time so that a slice can
// end in the middle of it and the host's thread is never held for long.
//
// Nothing else happens in the run until it is done: no fiber runs, and the heap reaches no safe point. So its operands
// stay as they are, and whatever it has made stays rooted.
#pragma once

#include <memory>
#include <utility>

#include "myxo/object/budget.h"
#include "myxo/object/value.h"

namespace myxo {

class LongOperation {
 public:
  LongOperation() = default;
  LongOperation(const LongOperation&) = delete;
  LongOperation& operator=(const LongOperation&) = delete;
  virtual ~LongOperation() = default;

  // Does one piece, and pays for it in steps. Gives the result after the last piece, and absent before.
  virtual Value advance() = 0;
};

// Holds the operation that a slice ended in, if there is one.
class PendingOperation {
 public:
  explicit PendingOperation(Budget& budget) : budget_(budget) {}

  [[nodiscard]] bool exists() const { return operation_ != nullptr; }

  // Gives the result; or absent, if the slice ended first.
  template <typename Operation, typename... Arguments>
  Value begin(Arguments&&... arguments) {
    target_ = nullptr;
    return work(std::make_unique<Operation>(std::forward<Arguments>(arguments)...));
  }
  // Stores what `begin` gave in a register: now, or when the operation is done.
  void deliver(Value result, Value& target) {
    if (result.isAbsent()) {
      target_ = &target;
    } else {
      target = result;
    }
  }
  // False if this slice has ended too.
  bool resume() {
    const Value result = work(std::move(operation_));
    if (target_) deliver(result, *target_);
    return !result.isAbsent();
  }
  void drop() { operation_.reset(); }

 private:
  Value work(std::unique_ptr<LongOperation> operation) {
    Value result = operation->advance();
    while (result.isAbsent() && budget_.hasFuel()) result = operation->advance();
    if (result.isAbsent()) operation_ = std::move(operation);
    return result;
  }

  Budget& budget_;
  std::unique_ptr<LongOperation> operation_;
  Value* target_ = nullptr;
};

}  // namespace myxo
