// allocation_failure.h: makes one allocation fail. Linking this replaces the program's `operator new`.
#pragma once

#include <cstdint>

namespace myxo::test {

// While one exists, each allocation on its thread counts `remaining` down, and the one that finds it at 0 throws.
// So it is negative once that has happened.
class AllocationFailure {
 public:
  explicit AllocationFailure(int64_t& remaining);
  AllocationFailure(const AllocationFailure&) = delete;
  AllocationFailure& operator=(const AllocationFailure&) = delete;
  ~AllocationFailure();
};

}  // namespace myxo::test
