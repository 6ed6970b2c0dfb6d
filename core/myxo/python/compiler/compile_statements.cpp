// Python's statements.
#include <algorithm>
#include <ranges>

#include "base/diagnostic.h"
#include "myxo/python/compiler/compiler.h"
#include "myxo/python/objects/iteration.h"
#include "myxo/python/syntax/lexer.h"

namespace myxo::python {
namespace {

bool isPattern(const Node& node) { return node.form == Form::Tuple || node.form == Form::List; }

// -1 if there is none.
int64_t placeOfStarred(const Node& pattern) {
  const auto found = std::ranges::find(pattern.parts, Form::Starred, &Node::form);
  return found == pattern.parts.end() ? -1 : found - pattern.parts.begin();
}

}  // namespace

void Compiler::statement(const Node& node) {
  const RegisterScope temporaries(code());
  switch (node.form) {
    case Form::Block:
      for (const Node* each : node.parts) statement(*each);
      return;
    case Form::Assign: return assignment(node);
    case Form::Update: return update(node);
    case Form::Delete: return remove(node[0]);
    case Form::Unbind: {
      const Register nothing = code().reserve();
      code().emit(Op::PyClear, nothing, 1);
      return write(node[0], nothing);
    }
    case Form::Collect: return collect(node);
    case Form::If: return conditional(node);
    case Form::While: return whileLoop(node);
    case Form::For: return forLoop(node);
    case Form::Break: return leave(Leaving::Break, node);
    case Form::Continue: return leave(Leaving::Continue, node);
    case Form::Return: return leave(Leaving::Return, node, operand(node[0]));
    case Form::Raise:
      if (!node.parts[0] && unit_->exceptions.empty())
        refuse(node.span, "a bare `raise` outside its `except`", "name the exception");
      intrinsic("_raise", node, {node.parts[0] ? operand(node[0]) : unit_->exceptions.back()});
      return;
    case Form::Try: return attempt(node);
    case Form::Finally: return finally(node);
    case Form::Global:
    case Form::Nonlocal: return;
    default: fresh(node);
  }
}

void Compiler::branch(const Node* block) {
  const Branch maybe(*this);
  if (block) statement(*block);
}

void Compiler::assign(const Node& target, Register value, bool isTemporary) {
  if (target.form == Form::Name) return write(target, value, isTemporary);
  if (target.form == Form::Starred) return assign(target[0], value);
  const RegisterScope temporaries(code());
  if (isPattern(target)) return unpack(target, value);
  const Register subject = operand(target[0]);
  setItem(target, subject, subscript(target), value);
}

// All the items are taken before any is assigned, since assigning may change what they come from.
void Compiler::unpack(const Node& target, Register value) {
  const auto count = static_cast<uint32_t>(target.parts.size());
  const Register first = code().reserve(count);
  const Register items = code().reserve(3);
  code().move(items, value);
  Label fits;
  if (placeOfStarred(target) < 0) code().jump(Op::PyJumpIfSized, fits, items, count);
  code().load(items + 1, smallInt(count));
  code().load(items + 2, smallInt(placeOfStarred(target)));
  code().move(items, intrinsic("_unpack", target, {items, items + 1, items + 2}));
  code().bind(fits);
  for (uint32_t i = 0; i < count; ++i) code().emit(Op::GetItem, first + i, items, i);
  for (uint32_t i = 0; i < count; ++i) assign(target[i], first + i);
}

void Compiler::assignment(const Node& node) {
  const Node& value = node[0];
  const bool hasOneTarget = node.parts.size() == 2;
  const bool isSwap = hasOneTarget && value.form == Form::Tuple && isPattern(node[1]) &&
                      value.parts.size() == node[1].parts.size() && placeOfStarred(value) < 0 &&
                      placeOfStarred(node[1]) < 0;
  if (isSwap) {
    Register held = code().firstFree();
    for (const Node* each : value.parts) fresh(*each);
    for (const Node* each : node[1].parts) assign(*each, held++);
  } else if (hasOneTarget && node[1].form == Form::Subscript) {
    assign(node[1], operand(value));
  } else {
    const Register held = fresh(value);
    for (const Node* target : std::span(node.parts).subspan(1)) assign(*target, held, hasOneTarget);
  }
}

void Compiler::update(const Node& node) {
  const Node& target = node[0];
  if (target.form == Form::Name) {
    const Register current = operand(target);
    binary(node, node.text, current, current, operand(node[1]));
    return write(target, current);
  }
  const Register subject = operand(target[0]);
  const Register key = subscript(target);
  const Register current = code().reserve();
  getItem(target, current, subject, key);
  binary(node, node.text, current, current, operand(node[1]));
  setItem(target, subject, key, current);
}

void Compiler::remove(const Node& target) {
  const RegisterScope temporaries(code());
  if (target.form == Form::Name) {
    const Register value = fresh(target);
    code().emit(Op::PyClear, value, 1);
    write(target, value);
  } else if (target.form != Form::Subscript) {
    for (const Node* each : target.parts) remove(*each);
  } else if (const Register subject = operand(target[0]); target[1].form == Form::Slice) {
    const Register bounds = subscript(target);
    intrinsic("_set_slice", target, {subject, bounds, bounds + 1, bounds + 2});
  } else {
    intrinsic("_delete_item", target, {subject, operand(target[1])});
  }
}

void Compiler::collect(const Node& node) {
  const auto [form, result] = unit_->results.back();
  const Register first = operand(node[0]);
  if (form == Form::Set) {
    intrinsic("_add", node, {result, first});
  } else if (form == Form::List) {
    code().emit(Op::Push, code().reserve(), result, first);
  } else {
    const Register value = operand(node[1]);
    at(node).emit(Op::PySetItem, result, first, value);
  }
}

void Compiler::conditional(const Node& node) {
  Label end;
  size_t i = 0;
  for (; i + 1 < node.parts.size(); i += 2) {
    Label next;
    jumpWhen(false, node[i], next);
    branch(node.parts[i + 1]);
    if (i + 2 < node.parts.size()) code().jump(Op::Jump, end);
    code().bind(next);
  }
  if (i < node.parts.size()) branch(node.parts[i]);
  code().bind(end);
}

void Compiler::loopBody(const Node& block, Enclosure& loop) {
  unit_->enclosures.push_back(&loop);
  branch(&block);
  unit_->enclosures.pop_back();
  code().bind(loop.next);
}

void Compiler::whileLoop(const Node& node) {
  Enclosure loop{.isLoop = true};
  Label ended;
  const uint32_t start = code().mark();
  jumpWhen(false, node[0], ended);
  loopBody(node[1], loop);
  if (const uint32_t steps = code().stepsForCodeSince(start)) at(node).emitWide(Op::Charge, 0, steps);
  at(node).jumpBack(Op::Loop, start);
  code().bind(ended);
  branch(node.parts[2]);
  code().bind(loop.exit);
}

void Compiler::forLoop(const Node& node) {
  Enclosure loop{.isLoop = true};
  const Node& target = node[1];
  const Register cursor = fresh(node[0]);
  code().reserve(kCursorSize - 1);
  const Register item = isInRegister(target) ? target.variable->place : code().reserve();
  Label first;
  at(node).jump(Op::PyIterate, first, cursor);
  const uint32_t start = code().mark();
  {
    const Branch maybe(*this);
    assign(target, item);
    loopBody(node[2], loop);
  }
  if (const uint32_t steps = code().stepsForCodeSince(start)) at(node).emitWide(Op::Charge, 0, steps);
  code().bind(first);
  at(node).jumpBack(Op::PyNext, start, cursor, item);
  branch(node.parts[3]);
  code().bind(loop.exit);
}

void Compiler::leave(Leaving how, const Node& node, Register value) {
  for (Enclosure* enclosure : std::views::reverse(unit_->enclosures)) {
    if (enclosure->isLoop && how == Leaving::Return) continue;
    if (!enclosure->isLoop) {
      enclosure->isLeftBy[static_cast<size_t>(how)] = true;
      if (how == Leaving::Return) code().move(enclosure->reason + 1, value);
      code().load(enclosure->reason, static_cast<double>(how));
    }
    return code().jump(Op::Jump, enclosure->isLoop && how == Leaving::Continue ? enclosure->next : enclosure->exit);
  }
  if (how != Leaving::Return)
    throw Diagnostic{"unexpected-token", node.span, "this is outside any loop",
                     "`break` and `continue` go inside `for` or `while`"};
  at(node).emit(unit_->isGenerator ? Op::PyFinish : Op::Return, value);
}

void Compiler::attempt(const Node& node) {
  Label end;
  const Register exception = code().reserve();
  const uint32_t guard = code().beginGuard();
  branch(node.parts[0]);
  code().endGuard();
  branch(node.parts[1]);
  code().jump(Op::Jump, end);

  code().bindHandler(guard);
  at(node).emit(Op::PyCatch, exception);
  unit_->exceptions.push_back(exception);
  for (const Node* handler : std::span(node.parts).subspan(2)) {
    const RegisterScope temporaries(code());
    const Branch maybe(*this);
    Label next;
    if (handler->parts[0])
      code().jump(Op::JumpUnless, next, intrinsic("_is_caught_by", *handler, {exception, operand((*handler)[0])}));
    if (handler->parts[1]) write((*handler)[1], exception);
    statement((*handler)[2]);
    code().jump(Op::Jump, end);
    code().bind(next);
  }
  unit_->exceptions.pop_back();
  intrinsic("_raise", node, {exception});
  code().bind(end);
}

// There is one copy of the `finally`. Each way into it says how to go on afterwards.
void Compiler::finally(const Node& node) {
  Enclosure enclosure{.reason = code().reserve(2)};
  const Register value = enclosure.reason + 1;
  unit_->enclosures.push_back(&enclosure);
  const uint32_t guard = code().beginGuard();
  branch(node.parts[0]);
  code().endGuard();
  leave(Leaving::Normally, node);
  code().bindHandler(guard);
  at(node).emit(Op::PyCatch, value);
  leave(Leaving::Raise, node);
  unit_->enclosures.pop_back();

  code().bind(enclosure.exit);
  statement(node[1]);
  for (const Leaving how : {Leaving::Raise, Leaving::Return, Leaving::Break, Leaving::Continue}) {
    if (!enclosure.isLeftBy[static_cast<size_t>(how)]) continue;
    Label next;
    code().jumpConstant(Op::JumpUnlessEqualK, next, enclosure.reason, 0, static_cast<double>(how));
    how == Leaving::Raise ? void(intrinsic("_raise", node, {value})) : leave(how, node, value);
    code().bind(next);
  }
}

}  // namespace myxo::python
