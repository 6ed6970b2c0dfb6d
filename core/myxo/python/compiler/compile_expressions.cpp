// Python's expressions.
#include <algorithm>
#include <set>

#include "base/diagnostic.h"
#include "myxo/python/compiler/compiler.h"
#include "myxo/python/objects/operators.h"
#include "myxo/python/syntax/lexer.h"

namespace myxo::python {
namespace {

// A longer display is built in several rows, so that it needs few registers.
constexpr size_t kLongestRow = 32;

bool isSpread(const Node* argument) { return argument->form == Form::Starred || argument->form == Form::Keyword; }

}  // namespace

Register Compiler::fresh(const Node& node) {
  const Register target = code().reserve();
  into(node, target);
  return target;
}

// Any register that has its value, and keeps it for the rest of the expression.
Register Compiler::operand(const Node& node) {
  if (!isInRegister(node) || node.variable->changesInExpression) return fresh(node);
  requireBound(node, node.variable->place);
  return node.variable->place;
}

// Calls a builtin, and gives the register that then has its result.
Register Compiler::intrinsic(std::string_view name, const Node& node, std::initializer_list<Register> arguments) {
  const Register callee = code().reserve();
  const RegisterScope temporaries(code());
  code().load(callee, use(*functionNamed(name), node));
  for (const Register argument : arguments) code().move(code().reserve(), argument);
  at(node).emit(Op::PyCall, callee, static_cast<uint32_t>(arguments.size()));
  return callee;
}

void Compiler::into(const Node& node, Register target) {
  const RegisterScope temporaries(code());
  const auto constant = [&](Value value) {
    const Register holder = code().reserve();
    code().load(holder, value);
    return holder;
  };
  switch (node.form) {
    case Form::Constant: return code().load(target, node.value);
    case Form::LargeInt: return code().move(target, intrinsic("int", node, {constant(text(node.text))}));
    case Form::Text: return code().load(target, text(node.text));
    case Form::Name: return read(node, target);
    case Form::Intrinsic: return code().load(target, use(*functionNamed(node.text), node));
    case Form::Import: return import(node, target);
    case Form::List:
    case Form::Tuple:
    case Form::Set: return display(node, target);
    case Form::Dict: return dict(node, target);
    case Form::Binary: {
      const Register left = operand(node[0]);
      return binary(node, node.text, target, left, operand(node[1]));
    }
    case Form::Unary:
      return code().move(target, intrinsic("_unary", node, {operand(node[0]), constant(text(node.text))}));
    case Form::And:
    case Form::Or: return logical(node, target);
    case Form::Not:
    case Form::Comparison:
    case Form::Conditional: {
      const bool isChoice = node.form == Form::Conditional;
      const auto outcome = [&](bool isTrue) {
        const Branch maybe(*this);
        isChoice ? into(node[isTrue ? 1 : 2], target) : code().load(target, Value::fromBool(isTrue));
      };
      Label otherwise;
      Label end;
      jumpWhen(false, isChoice ? node[0] : node, otherwise);
      outcome(true);
      code().jump(Op::Jump, end);
      code().bind(otherwise);
      outcome(false);
      return code().bind(end);
    }
    case Form::Call: return call(node, target);
    case Form::Attribute:
      return code().move(target,
                         intrinsic("_attribute", node, {operand(node[0]), constant(smallInt(useMember(node)))}));
    case Form::Subscript: {
      const Register subject = operand(node[0]);
      return getItem(node, target, subject, subscript(node));
    }
    case Form::Walrus: into(node[1], target); return write(node[0], target);
    case Form::Await:
      if (unit_->isGenerator) refuse(node.span, "`await` in a generator expression", "use a list comprehension");
      into(node[0], target);
      return at(node).emit(Op::PyAwait, target);
    case Form::Yield: into(node[0], target); return at(node).emit(Op::PyYield, target);
    case Form::Function: return closure(node, target);
    case Form::Comprehension: return comprehension(node, target);
    default:
      throw Diagnostic{"unexpected-token", node.span, "`*` can't be used here",
                       "spread inside a list, a tuple or a call"};
  }
}

// `op` ends in `=` for an update in place.
void Compiler::binary(const Node& node, std::string_view op, Register target, Register left, Register right) {
  constexpr std::array kPlain{Op::PyAdd, Op::PySubtract, Op::PyMultiply, Op::PyDivide, Op::PyFloorDivide, Op::PyModulo};
  constexpr std::array kInPlace{Op::PyAddTo,  Op::PySubtractFrom, Op::PyMultiplyBy,
                                Op::PyDivide, Op::PyFloorDivide,  Op::PyModulo};
  const bool isInPlace = op.ends_with('=');
  const auto index = static_cast<uint32_t>(
      std::ranges::find(kOperatorMarks, op.substr(0, op.size() - (isInPlace ? 1 : 0))) - kOperatorMarks.begin());
  if (index < kPlain.size()) return at(node).emit((isInPlace ? kInPlace : kPlain)[index], target, left, right);
  code().move(target, left);
  at(node).emit(Op::PyOperate, target, right, 2 * index + (isInPlace ? 1 : 0));
}

void Compiler::logical(const Node& node, Register target) {
  const Branch maybe(*this);
  Label end;
  for (const Node* each : node.parts) {
    into(*each, target);
    if (each != node.parts.back()) code().jump(node.form == Form::Or ? Op::PyJumpIf : Op::PyJumpUnless, end, target);
  }
  code().bind(end);
}

void Compiler::jumpWhen(bool wanted, const Node& condition, Label& label) {
  if (condition.form == Form::Not) return jumpWhen(!wanted, condition[0], label);
  const RegisterScope temporaries(code());
  const Branch maybe(*this);
  Label past;
  if (condition.form == Form::And || condition.form == Form::Or) {
    const bool decisive = condition.form == Form::Or;
    for (const Node* each : condition.parts) {
      const bool isLast = each == condition.parts.back();
      jumpWhen(isLast ? wanted : decisive, *each, isLast || wanted == decisive ? label : past);
    }
  } else if (condition.form == Form::Comparison) {
    comparison(condition, wanted ? past : label);
    if (wanted) code().jump(Op::Jump, label);
  } else {
    code().jump(wanted ? Op::PyJumpIf : Op::PyJumpUnless, label, operand(condition));
  }
  code().bind(past);
}

void Compiler::comparison(const Node& node, Label& ifFalse) {
  Register left = operand(node[0]);
  for (const Node* comparand : std::span(node.parts).subspan(1)) {
    const Register right = operand((*comparand)[0]);
    jumpUnlessHolds(*comparand, std::exchange(left, right), right, ifFalse);
  }
}

void Compiler::jumpUnlessHolds(const Node& comparand, Register left, Register right, Label& label) {
  constexpr std::array<std::pair<std::string_view, Op>, 8> kJumps{{{"==", Op::PyJumpUnlessEqual},
                                                                   {"!=", Op::PyJumpIfEqual},
                                                                   {"<", Op::PyJumpUnlessLess},
                                                                   {"<=", Op::PyJumpUnlessAtMost},
                                                                   {">", Op::PyJumpUnlessGreater},
                                                                   {">=", Op::PyJumpUnlessAtLeast},
                                                                   {"is", Op::PyJumpUnlessIs},
                                                                   {"is not", Op::PyJumpIfIs}}};
  for (const auto& [mark, jump] : kJumps) {
    if (mark == comparand.text) return at(comparand).jump(jump, label, left, right);
  }
  const RegisterScope temporaries(code());
  const Register isIn = code().reserve();
  at(comparand).emit(Op::PyContains, isIn, left, right);
  code().jump(comparand.text == "in" ? Op::JumpUnless : Op::JumpIf, label, isIn);
}

// Makes a list. Keywords among the items are passed over.
void Compiler::sequence(std::span<Node* const> items, const Node& node, Register target) {
  bool isMade = false;
  do {
    const RegisterScope temporaries(code());
    const Register first = code().firstFree();
    for (; !items.empty() && !isSpread(items[0]) && code().firstFree() - first < kLongestRow; items = items.subspan(1))
      fresh(*items[0]);
    at(node).emit(std::exchange(isMade, true) ? Op::AddItems : Op::NewList, target, first, code().firstFree() - first);
    if (items.empty() || !isSpread(items[0])) continue;
    if (items[0]->form == Form::Starred) intrinsic("_extend", *items[0], {target, operand((*items[0])[0])});
    items = items.subspan(1);
  } while (!items.empty());
}

void Compiler::display(const Node& node, Register target) {
  if (node.form == Form::Tuple && node.parts.size() <= kLongestRow && std::ranges::none_of(node.parts, isSpread)) {
    const Register first = code().firstFree();
    for (const Node* item : node.parts) fresh(*item);
    return at(node).emit(Op::PyNewTuple, target, first, static_cast<uint32_t>(node.parts.size()));
  }
  sequence(node.parts, node, target);
  if (node.form != Form::List) code().move(target, intrinsic(node.form == Form::Set ? "set" : "tuple", node, {target}));
  // CPython copies a longer set of constants from a frozen one, which may change its order.
  const auto isConstant = [](const Node* item) { return item->form == Form::Constant; };
  if (node.form == Form::Set && node.parts.size() > 2 && std::ranges::all_of(node.parts, isConstant)) {
    code().move(target, intrinsic("list", node, {target}));
    for (int copies = 0; copies < 2; ++copies) code().move(target, intrinsic("set", node, {target}));
  }
}

void Compiler::dict(const Node& node, Register target) {
  at(node).emitWide(Op::NewMesh, target, static_cast<uint32_t>(node.parts.size() / 2));
  std::set<std::string_view> fields;
  bool hasOnlyFields = true;
  for (size_t i = 0; i < node.parts.size(); i += 2) {
    const RegisterScope temporaries(code());
    const Node* key = node.parts[i];
    hasOnlyFields = hasOnlyFields && key && key->form == Form::Text && fields.insert(key->text).second;
    if (hasOnlyFields) {
      code().emitConstant(Op::AddField, target, operand(node[i + 1]), text(key->text));
    } else if (key) {
      const Register held = operand(*key);
      const Register value = operand(node[i + 1]);
      at(*key).emit(Op::PySetItem, target, held, value);
    } else {
      intrinsic("_spread_entries", node[i + 1], {target, operand(node[i + 1])});
    }
  }
}

void Compiler::call(const Node& node, Register target) {
  const Node& callee = node[0];
  if (std::ranges::any_of(node.parts, isSpread)) return spreadCall(node, target);
  const Builtin* expected = nullptr;
  if (callee.form == Form::Attribute) {
    fresh(callee[0]);
    const uint32_t id = useMember(callee);
    expected = membersWithId(id).front();
    // The fast path knows only strings and containers, so a guess of Module always fails.
    const bool isGuessed = !expected->isAttribute && expected->name != "fromkeys" && !expected->module &&
                           (expected->receiver == Kind::Str || expected->receiver <= Kind::Dict);
    at(callee).emitConstant(Op::PyMethod, target, id, expected,
                            static_cast<uint32_t>(isGuessed ? expected->receiver : Kind::Module));
  } else {
    into(callee, target);
  }
  for (const Node* argument : std::span(node.parts).subspan(1)) fresh(*argument);
  Label done;
  if (node.parts.size() == 2 && expected && callee.text == "append")
    code().jumpConstant(Op::PyTryAppend, done, target, 0, expected);
  if (node.parts.size() == 2 && callee.form == Form::Name && callee.text == "len")
    code().jumpConstant(Op::PyTryLength, done, target, 0, functionNamed("len"));
  at(node).emit(Op::PyCall, target, code().firstFree() - target - 1);
  code().bind(done);
}

void Compiler::spreadCall(const Node& node, Register target) {
  into(node[0], target);
  const std::span<Node* const> arguments = std::span(node.parts).subspan(1);
  sequence(arguments, node, code().reserve());
  const Register keywords = code().reserve();
  code().emitWide(Op::NewMesh, keywords, 0);
  bool hasSpread = false;
  for (const Node* argument : arguments) {
    if (argument->form != Form::Keyword) continue;
    const RegisterScope temporaries(code());
    Register value = operand((*argument)[0]);
    hasSpread = hasSpread || argument->text.empty();
    if (!argument->text.empty()) {
      const Register holder = hasSpread ? code().reserve() : keywords;
      if (hasSpread) code().emitWide(Op::NewMesh, holder, 1);
      code().emitConstant(Op::AddField, holder, std::exchange(value, holder), text(argument->text));
    }
    if (hasSpread) intrinsic("_spread_keywords", *argument, {keywords, value});
  }
  at(node).emit(Op::PyCallSpread, target);
}

// Evaluates what is in the brackets. A slice takes three registers, and a constant string none.
Register Compiler::subscript(const Node& node) {
  const Node& index = node[1];
  if (index.form == Form::Text) return 0;
  if (index.form != Form::Slice) return operand(index);
  const Register first = code().firstFree();
  for (const Node* bound : index.parts) fresh(*bound);
  return first;
}

void Compiler::getItem(const Node& node, Register target, Register subject, Register key) {
  if (node[1].form == Form::Text) return at(node).emitConstant(Op::PyGetField, target, subject, text(node[1].text));
  if (node[1].form != Form::Slice) return at(node).emit(Op::PyGetItem, target, subject, key);
  const RegisterScope temporaries(code());
  code().move(target, intrinsic("_slice", node, {subject, key, key + 1, key + 2}));
}

void Compiler::setItem(const Node& node, Register subject, Register key, Register value) {
  if (node[1].form == Form::Text) return at(node).emitConstant(Op::PySetField, subject, value, text(node[1].text));
  if (node[1].form != Form::Slice) return at(node).emit(Op::PySetItem, subject, key, value);
  intrinsic("_set_slice", node, {subject, key, key + 1, key + 2, value});
}

void Compiler::comprehension(const Node& node, Register target) {
  const Register iterable = fresh(node[0]);
  const Branch inside(*this);
  openScope(*node.scope);
  write(node[1], iterable);
  code().move(target, fresh(node[2]));
  unit_->results.emplace_back(node[2].form, target);
  statement(node[3]);
  unit_->results.pop_back();
}

}  // namespace myxo::python
