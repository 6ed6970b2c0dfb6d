#include "lc/runtime/interpreter.h"

#include <cmath>
#include <utility>

#include "base/text.h"

namespace myxo::lc {
namespace {

using Kind = Node::Kind;

constexpr uint32_t kMostSteps = 10'000;

bool isStatement(const Node& node) { return node.kind >= Kind::Assign; }

bool isLoop(const Node& node) { return node.kind == Kind::While || node.kind == Kind::For; }

const std::vector<Value>& itemsOfList(const Value& list) {
  if (!isList(list.type)) throw Blocked{concat({describe(list.type), " has no items"})};
  return list.items();
}

Value itemAt(const Value& list, const Value& index) {
  const std::vector<Value>& items = itemsOfList(list);
  if (index.type != Type::Number)
    throw Blocked{concat({"an index must be a number, but this is ", describe(index.type)})};
  if (index.number < 0 || index.number >= static_cast<double>(items.size()) || index.number != std::floor(index.number))
    throw Blocked{concat({"there is no item ", index.number, " in a list of ", items.size(), "; the first is 0"})};
  return items[static_cast<size_t>(index.number)];
}

double calculate(char op, double left, double right) {
  if (op == '+') return left + right;
  if (op == '-') return left - right;
  if (op == '*') return left * right;
  if (right == 0) throw Blocked{"division by zero"};
  return op == '/' ? left / right : std::fmod(left, right);
}

Value applyBinary(std::string_view op, const Value& left, const Value& right) {
  if (op == "==" || op == "!=") return Value::fromBool(isEqual(left, right) == (op == "=="));
  if (!binaryType(op, left.type, right.type)) {
    throw Blocked{concat({quote(op), " can't take ", describe(left.type), " and ", describe(right.type)})};
  }
  if (left.type == Type::String) return Value::fromText(left.text() + right.text());
  if (op[0] == '<' || op[0] == '>') {
    return Value::fromBool(left.number == right.number ? op.ends_with('=')
                                                       : (left.number < right.number) == (op[0] == '<'));
  }
  const double result = calculate(op[0], left.number, right.number);
  if (!std::isfinite(result)) throw Blocked{"a number grew too large"};
  return {left.type, result};
}

Value applyUnary(std::string_view op, const Value& operand) {
  if (!unaryType(op, operand.type)) throw Blocked{concat({quote(op), " can't take ", describe(operand.type)})};
  if (op == "!") return Value::fromBool(operand.number == 0);
  return {operand.type, op == "-" ? -operand.number : operand.number};
}

[[noreturn]] void failArgument(const Signature& signature, Type wanted, Type given) {
  throw Blocked{concat({quote(signature.name()), " needs ", describe(wanted), ", but got ", describe(given)})};
}

}  // namespace

std::string Call::textOr(std::string_view name, std::string_view otherwise) const {
  const auto found = named.find(name);
  return found == named.end() ? std::string(otherwise) : found->second.text();
}

Interpreter::Interpreter(const Module& module, Hooks hooks)
    : module_(module), hooks_(std::move(hooks)), places_{{&module.flow.body}} {}

std::optional<Call> Interpreter::nextCall() {
  while (!places_.empty()) {
    const Node& node = *places_.back().node;
    const uint32_t turn = places_.back().turn++;
    if (isStatement(node)) {
      stepStatement(node, turn);
    } else if (node.kind != Kind::Call) {
      stepExpression(node, turn);
    } else if (std::optional<Call> call = stepCall(node, turn)) {
      return call;
    }
  }
  return std::nullopt;
}

void Interpreter::takeStep() {
  if (++steps_ > kMostSteps) throw Exhausted{concat({"the flow used all of its ", kMostSteps, " steps"})};
}

void Interpreter::enter(const Node& node) {
  places_.push_back({&node});
  if (node.kind == Kind::Block) return;
  if (isStatement(node)) {
    statement_ = node.kind == Kind::If || isLoop(node) ? node.span.through(node.children[0].span) : node.span;
    hooks_.onStatement();
  }
  takeStep();
}

void Interpreter::yield(Value value) {
  leave();
  values_.push_back(std::move(value));
}

Value Interpreter::pop() {
  Value top = std::move(values_.back());
  values_.pop_back();
  return top;
}

bool Interpreter::popBoolean() {
  const Value value = pop();
  if (value.type != Type::Boolean)
    throw Blocked{concat({"a condition must be a boolean, but this is ", describe(value.type)})};
  return value.number != 0;
}

void Interpreter::stepStatement(const Node& node, uint32_t turn) {
  const std::vector<Node>& parts = node.children;
  switch (node.kind) {
    case Kind::Block: return turn < parts.size() ? enter(parts[turn]) : leave();
    case Kind::While: return stepLoop(node, turn);
    case Kind::For: return stepForEach(node, turn);
    case Kind::Continue:
      while (!isLoop(*places_.back().node)) leave();
      return;
    case Kind::Limit:
    case Kind::Policy: return leave();
    default: break;
  }
  // A Return never comes back for its second turn: its terminal action ends the run.
  if (turn == 0) return enter(parts[0]);
  leave();
  if (node.kind == Kind::If) {
    if (const size_t arm = popBoolean() ? 1 : 2; arm < parts.size()) enter(parts[arm]);
  } else if (Value value = pop(); node.kind == Kind::Assign) {
    variables_[node.text] = std::move(value);
  }
}

void Interpreter::stepLoop(const Node& node, uint32_t turn) {
  statement_ = node.span.through(node.children[0].span);
  if (turn % 2 == 0) return enter(node.children[0]);
  popBoolean() ? enterBody(node) : leave();
}

void Interpreter::stepForEach(const Node& node, uint32_t turn) {
  statement_ = node.span.through(node.children[0].span);
  if (turn == 0) return enter(node.children[0]);
  if (turn == 1) places_.back().list = pop();
  const std::vector<Value>& items = itemsOfList(places_.back().list);
  if (turn > items.size()) return leave();
  variables_[node.text] = items[turn - 1];
  enterBody(node);
}

void Interpreter::enterBody(const Node& loop) {
  if (iteration_ == module_.iterationLimit)
    throw Exhausted{concat({"the flow used all of its ", countOf(iteration_, "iteration")})};
  takeStep();
  ++iteration_;
  hooks_.onIteration();
  enter(loop.children[1]);
}

void Interpreter::stepExpression(const Node& node, uint32_t turn) {
  if (node.kind == Kind::Binary && (node.text == "&&" || node.text == "||")) return stepLogical(node, turn);
  if (turn < node.children.size()) return enter(node.children[turn]);
  switch (node.kind) {
    case Kind::Literal:
      return yield(node.type == Type::String ? Value::fromText(node.text) : Value{node.type, node.number});
    case Kind::Name: return yield(read(node.text));
    case Kind::Member: return yield(field(pop(), node.text));
    case Kind::Index: {
      const Value index = pop();
      return yield(itemAt(pop(), index));
    }
    case Kind::Unary: return yield(applyUnary(node.text, pop()));
    case Kind::Binary: {
      const Value right = pop();
      return yield(applyBinary(node.text, pop(), right));
    }
    case Kind::Array: {
      std::vector<Value> items(values_.end() - turn, values_.end());
      values_.resize(values_.size() - turn);
      return yield(Value::of(Type::Array, {.items = std::move(items)}));
    }
    default: return leave();  // An Await's operand has left its value.
  }
}

void Interpreter::stepLogical(const Node& node, uint32_t turn) {
  if (turn == 0) return enter(node.children[0]);
  const bool truth = popBoolean();
  return turn == 1 && truth == (node.text == "&&") ? enter(node.children[1]) : yield(Value::fromBool(truth));
}

std::optional<Call> Interpreter::stepCall(const Node& node, uint32_t turn) {
  const Node& callee = node.children[0];
  const Signature& signature = *signatureOf(callee);
  if (turn < node.children.size()) {
    if (turn > 0 || signature.isMethod()) enter(turn > 0 ? node.children[turn] : callee.children[0]);
    return std::nullopt;
  }

  Call call{&signature};
  const size_t first = values_.size() - (turn - 1);
  for (size_t i = 1; i < node.children.size(); ++i) {
    const Value& value = values_[first + i - 1];
    if (const std::string& label = node.children[i].label.text; !label.empty()) {
      if (value.type != signature.find(label)->type) failArgument(signature, signature.find(label)->type, value.type);
      call.named[label] = value;
    } else {
      if (!signature.accepts(i - 1, value.type)) failArgument(signature, signature.positional(i - 1), value.type);
      call.arguments.push_back(value);
    }
  }
  values_.resize(first);
  if (signature.isMethod()) call.role = pop();
  if (signature.isMethod() && call.role.type != Type::Role) failArgument(signature, Type::Role, call.role.type);
  leave();
  return call;
}

// The checker has made sure that the name is a variable, a status or the module.
Value Interpreter::read(std::string_view name) const {
  if (const auto found = variables_.find(name); found != variables_.end()) return found->second;
  return isStatusName(name) ? Value::fromText(std::string(name), Type::Status) : Value{Type::Module};
}

Value Interpreter::field(const Value& subject, std::string_view name) const {
  const std::optional<Type> type = fieldType(subject.type, name);
  if (!type) throw Blocked{concat({describe(subject.type), " has no field ", quote(name)})};
  if (subject.type == Type::Module) return {Type::SpecReference};
  if (subject.type == Type::Candidate) return hooks_.candidateField(name);
  if (subject.type == Type::FrozenSpec) {
    Value::Contents paths;
    for (const Label& artifact : module_.contract.artifacts) paths.items.push_back(Value::fromText(artifact.text));
    return Value::of(Type::Array, std::move(paths));
  }
  if (subject.type == Type::Failure) {
    const GateResult& gate = subject.contents->evidence.gates.front();
    if (name == "file") return Value::fromText(subject.text());
    return Value::fromText(name == "gate" ? gate.name : gate.message);
  }
  if (name == "failures") {
    std::vector<Value> failures = subject.items();
    std::erase_if(failures, [](const Value& each) { return each.type != Type::Failure; });
    return Value::of(Type::Failures, {.items = std::move(failures)});
  }
  if (name == "length") return {Type::Number, static_cast<double>(subject.items().size())};
  if (name == "status") return Value::fromText(subject.text(), Type::Status);
  if (name == "notes") return Value::of(Type::Feedback, {.items = {Value::fromText(subject.text())}});
  if (name == "violations") return Value::of(Type::Feedback, {.items = subject.items()});
  const ModelInfo& model = subject.contents->model;
  if (name == "sizeBytes") return {Type::Bytes, model.sizeBytes};
  if (name == "id") return Value::fromText(model.id);
  return Value::fromText(name == "displayName" ? model.displayName : model.providerId);
}

}  // namespace myxo::lc
