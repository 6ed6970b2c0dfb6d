#include "myxo/vm/print.h"

#include "base/number_text.h"
#include "base/text.h"
#include "base/utf8.h"
#include "myxo/builtins/builtin.h"
#include "myxo/concurrency/channels.h"
#include "myxo/concurrency/tasks.h"
#include "myxo/vm/descent.h"
#include "myxo/vm/instance.h"
#include "myxo/vm/meshes.h"

namespace myxo {
namespace {

class Printer {
 public:
  void printInside(Value value, const Descent* outer) {
    if (value.isString()) {
      append("\"");
      append(value.string()->view());
      append("\"");
    } else if (value.isContainer()) {
      printContainer(value, outer);
    } else {
      printAtom(value);
    }
  }

 protected:
  ~Printer() = default;

  virtual void append(std::string_view text) = 0;
  // Called before each item; false stops the walk.
  virtual bool admitItem() = 0;

 private:
  void printAtom(Value value) {
    if (value.isNumber()) return append(NumberText(value.number()).view());
    if (value.isVoid()) return append("void");
    if (value.isBool()) return append(value.isLive() ? "live" : "dead");
    append("<");
    if (value.isCallable()) {
      append(value.isClosure() ? "agent " : "native ");
      append(nameOfAgent(value));
    } else {
      append(nameOf(typeOf(value)));
      printDetail(value);
    }
    append(">");
  }

  void printDetail(Value handle) {
    if (typeOf(handle) != Type::Channel) {
      append(" ");
      append(typeOf(handle) == Type::Fiber ? handle.as<Fiber>()->name : handle.as<Task>()->function->prototype->name);
    } else if (const double capacity = handle.as<Channel>()->capacity; capacity != kUnbounded) {
      append(" cap ");
      append(NumberText(capacity).view());
    }
  }

  void printContainer(Value container, const Descent* outer) {
    if (container.as<Object>()->isOpen) return append(container.isList() ? "[...]" : "{...}");
    const Descent descent(container, outer);
    bool isFirst = true;
    const auto beginItem = [&] {
      if (!std::exchange(isFirst, false)) append(", ");
      return admitItem();
    };
    if (container.isList()) {
      append("[");
      for (const Value item : container.list()->view()) {
        if (!beginItem()) return;
        printInside(item, &descent);
      }
      return append("]");
    }
    append("{");
    for (const auto& [key, item] : container.mesh()->places()) {
      if (key.isAbsent()) continue;
      if (!beginItem()) return;
      append(key.string()->view());
      append(": ");
      printInside(item, &descent);
    }
    append("}");
  }
};

class WholePrinter final : public Printer {
 public:
  explicit WholePrinter(TextBuilder& out) : out_(out) {}

 private:
  void append(std::string_view text) override { out_.append(text); }
  bool admitItem() override {
    out_.heap().budget().spend(1);
    return true;
  }

  TextBuilder& out_;
};

class ShortPrinter final : public Printer {
 public:
  [[nodiscard]] std::string text() const { return isCut_ ? text_ + "..." : text_; }

 private:
  static constexpr size_t kLongest = 120;

  void append(std::string_view text) override {
    const std::string_view kept = utf8::prefix(text, kLongest - length_);
    text_ += kept;
    length_ += utf8::length(kept);
    isCut_ = isCut_ || kept.size() < text.size();
  }
  bool admitItem() override { return !isCut_; }

  std::string text_;
  size_t length_ = 0;
  bool isCut_ = false;
};

}  // namespace

void print(TextBuilder& out, Value value) {
  if (value.isString()) return out.append(value.string()->view());
  if (value.isNumber()) return out.append(NumberText(value.number()).view());
  WholePrinter(out).printInside(value, nullptr);
}

const String* toText(Heap& heap, Value value) {
  if (value.isString()) return value.string();
  TextBuilder text(heap);
  print(text, value);
  return text.finish();
}

const String* concatenate(Heap& heap, std::span<const Value> parts) {
  // A long first part is left where it is, so that `s = "{s}..."` is as cheap as `s = s + ...`.
  const bool extendsFirst = parts.front().isString() && parts.front().string()->size >= kBytesPerStep;
  TextBuilder text(heap);
  for (const Value part : parts.subspan(extendsFirst ? 1 : 0)) print(text, part);
  return extendsFirst ? append(heap, *parts.front().string(), text.view(), utf8::length(text.view())) : text.finish();
}

std::string preview(Value value) {
  ShortPrinter printer;
  printer.printInside(value, nullptr);
  return printer.text();
}

std::string_view nameOfAgent(Value agent) {
  if (agent.isClosure()) return agent.closure()->function->prototype->name;
  return agent.isBuiltin() ? builtinOf(agent).name : agent.native()->name;
}

std::string describe(Value value) {
  if (value.isNumber() || value.isString()) return concat({"the ", nameOf(typeOf(value)), " ", preview(value)});
  return value.isPrimitive() ? quote(preview(value)) : describe(typeOf(value));
}

std::string describe(Type type) {
  return type == Type::Void ? "`void`" : concat({type == Type::Agent ? "an " : "a ", nameOf(type)});
}

}  // namespace myxo
