#include "allocation_failure.h"

#include <cstdlib>
#include <new>

namespace {

thread_local int64_t* countdown = nullptr;

}  // namespace

namespace myxo::test {

AllocationFailure::AllocationFailure(int64_t& remaining) { countdown = &remaining; }
AllocationFailure::~AllocationFailure() { countdown = nullptr; }

}  // namespace myxo::test

// Each form that the core uses is replaced, since the sanitizer has its own and would see a mismatch.
void* operator new(size_t bytes, const std::nothrow_t&) noexcept {
  return countdown && (*countdown)-- == 0 ? nullptr : std::malloc(bytes);
}

void* operator new(size_t bytes) {
  void* block = operator new(bytes, std::nothrow);
  if (!block) throw std::bad_alloc();
  return block;
}

void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, size_t) noexcept { std::free(block); }
