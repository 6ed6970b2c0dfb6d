#include "myxo/vm/heap.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "myxo/concurrency/channels.h"
#include "myxo/concurrency/tasks.h"
#include "myxo/vm/fault.h"
#include "myxo/vm/fiber.h"

namespace myxo {
namespace {

constexpr uint64_t kSmallestCollected = 256 << 10;

// A recycled block would hide a use after free from the sanitizer.
#ifdef MYXO_SANITIZE
constexpr bool kRecycles = false;
#else
constexpr bool kRecycles = true;
#endif

[[noreturn]] void raiseMemoryLimit(std::string_view what, uint64_t limit) {
  raise(FaultKind::Limit, "max-memory", concat({what, " would take more than ", limit, " bytes of memory"}),
        "keep less data at once; the ledger counts too. The host sets `maxMemory`");
}

}  // namespace

void Tracer::mark(std::span<const Value> values) {
  for (const Value value : values) mark(value);
}

void Tracer::mark(Object* object) {
  if (!object || object->isMarked) return;
  object->isMarked = true;
  if (object->kind != ObjectKind::String) {
    unvisited_.push_back(object);
  } else if (TextBuffer* buffer = static_cast<String*>(object)->buffer) {
    buffer->isMarked = true;
  }
}

void Tracer::finish() {
  while (!unvisited_.empty()) {
    Object* object = unvisited_.back();
    unvisited_.pop_back();
    markChildren(*object);
  }
}

void Tracer::markChildren(Object& object) {
  switch (object.kind) {
    case ObjectKind::String:
    case ObjectKind::TextBuffer:
    case ObjectKind::Task: break;
    case ObjectKind::Channel: mark(static_cast<Object*>(static_cast<Channel&>(object).buffer)); break;
    case ObjectKind::List: {
      const auto& list = static_cast<List&>(object);
      mark(list.twin);
      if (list.capacity > 0) mark(list.view());
      break;
    }
    case ObjectKind::Mesh:
      for (const auto& [key, value] : static_cast<Mesh&>(object).places()) {
        mark(key);
        mark(value);
      }
      break;
    case ObjectKind::Cell: mark(static_cast<Cell&>(object).value); break;
    case ObjectKind::Closure: {
      auto& closure = static_cast<Closure&>(object);
      mark({closure.captures(), closure.captureCount});
      break;
    }
    case ObjectKind::Fiber: static_cast<Fiber&>(object).trace(*this); break;
  }
}

Heap::Heap(Roots& roots, Budget& budget, uint64_t limit, bool collectsAlways)
    : nextCollection_(collectsAlways ? 0 : std::min(limit, kSmallestCollected)),
      roots_(roots),
      budget_(budget),
      limit_(limit),
      collectsAlways_(collectsAlways) {}

Heap::~Heap() {
  while (objects_) destroy(std::exchange(objects_, objects_->next));
  freeRecycled();
}

void Heap::refund(uint64_t bytes) {
  peak_ = peak();
  used_ -= bytes;
}

bool Heap::chargeIfSpare(uint64_t bytes) {
  if (used_ + bytes > limit_ / 2) return false;
  used_ += bytes;
  return true;
}

void* Heap::obtainNew(uint64_t bytes, uint64_t bytesCharged, uint64_t bytesToFill) {
  try {
    if (bytes > kLargestBlock) raiseMemoryLimit("one value", kLargestBlock);
    budget_.spendOnBytes(bytesToFill);
    return ::operator new(std::max<size_t>(grainsIn(bytes), 1) * kGrain);
  } catch (...) {
    refund(bytesCharged);  // A session goes on after a limit.
    throw;
  }
}

void Heap::recycle(void* block, size_t bytes) {
  if (!kRecycles || bytes > kLargestRecycled) {
    ::operator delete(block);
  } else if (block) {
    FreeBlock*& first = recycled_[grainsIn(bytes)];
    first = new (block) FreeBlock{first};
  }
}

void Heap::freeRecycled() {
  for (FreeBlock*& first : recycled_) {
    while (first) ::operator delete(std::exchange(first, first->next));
  }
}

void Heap::raiseLimit() const { raiseMemoryLimit("the run", limit_); }

void Heap::notePeakElsewhere(uint64_t bytes) { peak_ = std::max(peak_, std::min(limit_, used_ + bytes)); }

void Heap::collectForRoom() {
  budget_.spendOnBytes(used_ / 2);
  roots_.shed();
  collect();
}

void Heap::makeRoom(uint64_t bytes) {
  if (bytes > limit_) raiseLimit();
  // Near the limit, collections come ever closer together. They cost steps there, so they can't stall the host.
  if (used_ + bytes > limit_) budget_.spendOnBytes(used_ / 2);
  collect();
  if (used_ + bytes > limit_ - limit_ / 4) {
    roots_.shed();
    if (used_ + bytes > limit_) collect();
  }
  if (used_ + bytes > limit_) raiseLimit();
  if (!collectsAlways_) nextCollection_ = std::min(limit_, std::max(kSmallestCollected, 2 * used_ + bytes));
}

void Heap::collect() {
  roots_.trace(tracer_);
  Object* recent = objects_;
  for (uint32_t i = 0; i < recentCount_; ++i, recent = recent->next) tracer_.mark(recent);
  tracer_.finish();

  freeRecycled();
  peak_ = peak();
  for (Object** link = &objects_; *link;) {
    Object* object = *link;
    if (std::exchange(object->isMarked, false)) {
      link = &object->next;
    } else {
      *link = object->next;
      destroy(object);
    }
  }
}

template <typename Kind>
void Heap::destroyAs(Kind* object, size_t trailingBytes) {
  object->~Kind();
  used_ -= Kind::kBytes + trailingBytes;
  recycle(object, sizeof(Kind) + trailingBytes);
}

void Heap::destroy(Object* object) {
  const auto releaseOwned = [this](void* block, size_t bytes) {
    used_ -= bytes;
    recycle(block, bytes);
  };
  switch (object->kind) {
    case ObjectKind::String: {
      auto* string = static_cast<String*>(object);
      if (string->landmarks) releaseOwned(string->landmarks, string->landmarkCount() * sizeof(uint32_t));
      return destroyAs(string, string->buffer ? 0 : string->size);
    }
    case ObjectKind::TextBuffer: {
      auto* buffer = static_cast<TextBuffer*>(object);
      return destroyAs(buffer, buffer->capacity);
    }
    case ObjectKind::List: {
      auto* list = static_cast<List*>(object);
      const size_t places = size_t{list->front} + list->capacity;
      if (places > 0) releaseOwned(list->items - list->front, places * sizeof(Value));
      return destroyAs(list, 0);
    }
    case ObjectKind::Mesh: {
      auto* mesh = static_cast<Mesh*>(object);
      releaseOwned(mesh->entries, Mesh::blockBytes(mesh->capacity));
      return destroyAs(mesh, 0);
    }
    case ObjectKind::Cell: return destroyAs(static_cast<Cell*>(object), 0);
    case ObjectKind::Closure: {
      auto* closure = static_cast<Closure*>(object);
      return destroyAs(closure, closure->captureCount * sizeof(Value));
    }
    case ObjectKind::Channel: return destroyAs(static_cast<Channel*>(object), 0);
    case ObjectKind::Task: {
      auto* task = static_cast<Task*>(object);
      return destroyAs(task, task->argumentBytes);
    }
    case ObjectKind::Fiber: {
      auto* fiber = static_cast<Fiber*>(object);
      fiber->releaseStack(*this);
      used_ -= fiber->faultBytes;
      return destroyAs(fiber, 0);
    }
  }
}

}  // namespace myxo
