#include "myxo/vm/print.h"

#include <algorithm>
#include <array>

#include "base/number_text.h"
#include "base/text.h"
#include "base/utf8.h"
#include "myxo/bytecode/builtin.h"
#include "myxo/object/data_walk.h"
#include "myxo/object/meshes.h"
#include "myxo/object/sealed.h"
#include "myxo/vm/channels.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/tasks.h"

namespace myxo {
namespace {

class Printer {
 public:
  // Prints a value as it shows inside a list. Of a container that is only the opening, and `advance` does the rest.
  void begin(Value value) {
    if (value.isString()) {
      append("\"");
      append(value.string()->view());
      append("\"");
    } else if (!value.isContainer()) {
      printOther(value);
    } else if (value.as<Object>()->isOpen) {
      append(value.isList() ? "[...]" : "{...}");
    } else {
      walk_.enter(value);
      append(value.isList() ? "[" : "{");
    }
  }

  [[nodiscard]] bool hasMore() const { return walk_.isInside(); }

  // Prints the next item, or else closes a container and gives false.
  bool advance() {
    const auto [value, key, isFirst] = walk_.next();
    if (value.isAbsent()) {
      append(walk_.leave().isList() ? "]" : "}");
      return false;
    }
    if (!isFirst) append(", ");
    if (key) {
      append(key->view());
      append(": ");
    }
    begin(value);
    return true;
  }

 protected:
  ~Printer() = default;
  virtual void append(std::string_view text) = 0;
  virtual void printSealed(Value) { append("<sealed>"); }

 private:
  void printOther(Value value) {
    if (value.isNumber()) return append(NumberText(value.number()).view());
    if (value.isVoid()) return append("void");
    if (value.isBool()) return append(value.isLive() ? "live" : "dead");
    if (isSealed(value)) return printSealed(value);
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

  DataWalk walk_;
};

class WholePrinter final : public Printer {
 public:
  explicit WholePrinter(TextBuilder& out) : out_(out) {}

 private:
  void append(std::string_view text) override { out_.append(text); }
  void printSealed(Value value) override { refuseIfSealed(value); }
  TextBuilder& out_;
};

class ShortPrinter final : public Printer {
 public:
  [[nodiscard]] std::string text() const { return isCut_ ? text_ + "..." : text_; }
  [[nodiscard]] bool isCut() const { return isCut_; }

 private:
  static constexpr size_t kLongest = 120;

  void append(std::string_view text) override {
    const std::string_view kept = utf8::prefix(text, kLongest - length_);
    text_ += kept;
    length_ += utf8::length(kept);
    isCut_ = isCut_ || kept.size() < text.size();
  }

  std::string text_;
  size_t length_ = 0;
  bool isCut_ = false;
};

Value finishPrinting(Machine& machine, const Printing& printing, TextBuilder& text) {
  return printing.finish ? printing.finish(machine, printing.subject, text) : text.finish();
}

class PrintOperation final : public LongOperation {
 public:
  PrintOperation(Machine& machine, const Printing& printing)
      : machine_(machine), printing_(printing), text_(machine.heap) {
    if (printing.parts.size() > copies_.size()) return;
    std::ranges::copy(printing.parts, copies_.begin());
    printing_.parts = std::span(copies_).first(printing.parts.size());
  }

  Value advance() override {
    if (printer_.hasMore()) {
      if (printer_.advance()) machine_.budget.spend(1);
      return Value::absent();
    }
    if (place_ == printing_.parts.size()) return finishPrinting(machine_, printing_, text_);
    if (place_ >= kMostFreeParts) machine_.budget.spend(1);
    if (place_ > 0) text_.append(printing_.separator);
    const Value part = printing_.parts[place_++];
    part.isContainer() ? printer_.begin(part) : printAtom(text_, part);
    return Value::absent();
  }

 private:
  Machine& machine_;
  Printing printing_;
  std::array<Value, 2> copies_;
  size_t place_ = 0;
  TextBuilder text_;
  WholePrinter printer_{text_};
};

}  // namespace

void printAtom(TextBuilder& out, Value value) {
  if (value.isString()) return out.append(value.string()->view());
  if (value.isNumber()) return out.append(NumberText(value.number()).view());
  WholePrinter(out).begin(value);
}

const String* toText(Heap& heap, Value value) {
  if (value.isString()) return value.string();
  TextBuilder text(heap);
  WholePrinter printer(text);
  for (printer.begin(value); printer.hasMore(); printer.advance()) heap.budget().spend(1);
  return text.finish();
}

Value printAll(Machine& machine, const Printing& printing) {
  if (printing.parts.size() > kMostFreeParts || std::ranges::any_of(printing.parts, &Value::isContainer)) {
    return machine.operation.begin<PrintOperation>(machine, printing);
  }
  TextBuilder text(machine.heap);
  for (const Value& part : printing.parts) {
    if (&part != printing.parts.data()) text.append(printing.separator);
    printAtom(text, part);
  }
  return finishPrinting(machine, printing, text);
}

Value concatenate(Machine& machine, std::span<const Value> parts) {
  const Value first = parts.front();
  if (!first.isString() || first.string()->size < kBytesPerStep) return printAll(machine, {parts});
  // A long first part is left where it is, so that `s = "{s}..."` is as cheap as `s = s + ...`.
  const auto appendRest = [](Machine& machine, Value start, TextBuilder& rest) -> Value {
    return append(machine.heap, *start.string(), rest.view(), utf8::length(rest.view()));
  };
  return printAll(machine, {.parts = parts.subspan(1), .finish = appendRest, .subject = first});
}

std::string preview(Value value) {
  ShortPrinter printer;
  printer.begin(value);
  while (printer.hasMore() && !printer.isCut()) printer.advance();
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
  if (type == Type::Sealed) return "a sealed value, which `reveal` opens";
  return type == Type::Void ? "`void`" : concat({type == Type::Agent ? "an " : "a ", nameOf(type)});
}

}  // namespace myxo
