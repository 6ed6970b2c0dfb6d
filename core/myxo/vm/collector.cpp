// The mark-and-sweep collector of object/heap.h. It is in the VM because it must know fibers, channels and tasks too.
#include <utility>

#include "myxo/object/heap.h"
#include "myxo/object/sealed.h"
#include "myxo/vm/channels.h"
#include "myxo/vm/fiber.h"
#include "myxo/vm/tasks.h"

namespace myxo {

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
    case ObjectKind::CaughtFault:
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
    case ObjectKind::Sealed: mark(static_cast<Sealed&>(object).data); break;
    case ObjectKind::Cell: mark(static_cast<Cell&>(object).value); break;
    case ObjectKind::Closure: {
      auto& closure = static_cast<Closure&>(object);
      mark({closure.captures(), closure.captureCount});
      break;
    }
    case ObjectKind::Fiber: static_cast<Fiber&>(object).trace(*this); break;
  }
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
    case ObjectKind::Sealed: return destroyAs(static_cast<Sealed*>(object), 0);
    case ObjectKind::Cell: return destroyAs(static_cast<Cell*>(object), 0);
    case ObjectKind::Closure: {
      auto* closure = static_cast<Closure*>(object);
      return destroyAs(closure, closure->captureCount * sizeof(Value));
    }
    case ObjectKind::CaughtFault:
      used_ -= static_cast<CaughtFault*>(object)->textBytes;
      return destroyAs(static_cast<CaughtFault*>(object), 0);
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
