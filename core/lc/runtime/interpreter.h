// interpreter.h: walks a checked flow up to its next call, and goes on from there once it has the result. It keeps its
// place as data, so the call can take as long as it likes. What calls do is flow_run.h's job.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "lc/checker/module.h"
#include "lc/checker/signatures.h"
#include "lc/runtime/values.h"

namespace myxo::lc {

// Ends a run as Unresolved.
struct Exhausted {
  std::string reason;
};

// Its arguments have the types that its signature asks for.
struct Call {
  const Signature* signature = nullptr;
  Value role;
  std::vector<Value> arguments;
  std::map<std::string_view, Value> named;

  [[nodiscard]] std::string textOr(std::string_view name, std::string_view otherwise) const;
};

class Interpreter {
 public:
  struct Hooks {
    std::function<void()> onStatement;
    std::function<void()> onIteration;
    std::function<Value(std::string_view field)> candidateField;
  };

  Interpreter(const Module& module, Hooks hooks);

  // Nothing if the flow ran off its end. Throws Blocked or Exhausted.
  std::optional<Call> nextCall();
  void supply(Value result) { values_.push_back(std::move(result)); }

  [[nodiscard]] Span statement() const { return statement_; }
  [[nodiscard]] uint32_t iteration() const { return iteration_; }

 private:
  struct Place {
    const Node* node;
    uint32_t turn = 0;  // How often the walk has come back to it.
    Value list;         // Of a For.
  };

  void enter(const Node& node);
  void leave() { places_.pop_back(); }
  void yield(Value value);
  void takeStep();
  Value pop();
  bool popBoolean();

  void stepStatement(const Node& node, uint32_t turn);
  void stepLoop(const Node& node, uint32_t turn);
  void stepForEach(const Node& node, uint32_t turn);
  void enterBody(const Node& loop);
  void stepExpression(const Node& node, uint32_t turn);
  void stepLogical(const Node& node, uint32_t turn);
  std::optional<Call> stepCall(const Node& node, uint32_t turn);
  [[nodiscard]] Value read(std::string_view name) const;
  [[nodiscard]] Value field(const Value& subject, std::string_view name) const;

  const Module& module_;
  Hooks hooks_;
  std::vector<Place> places_;
  std::vector<Value> values_;
  std::map<std::string_view, Value> variables_;
  Span statement_;
  uint32_t steps_ = 0;
  uint32_t iteration_ = 0;
};

}  // namespace myxo::lc
