// The compiler's statements.
#include <algorithm>
#include <utility>

#include "base/sorting.h"
#include "myxo/bytecode/builtin.h"
#include "myxo/compiler/compiler.h"

namespace myxo {

// `bound` are names that the block starts with. Their values are in the registers from `values`, which they may keep.
void Compiler::block(const ast::Block& block, std::span<const ast::Name> bound, Register values) {
  const RegisterScope variables(code());
  const Scope* const outer = scope_;
  openScope(block);
  for (const ast::Name& name : bound) seed(name, values++);
  statements(block);
  scope_ = outer;
}

void Compiler::statements(const ast::Block& block) {
  const Register outerKept = keptBelow_;
  for (const ast::Statement& each : block.statements) {
    keptBelow_ = code().at(each.span).firstFree();
    std::visit([&](const auto& node) { statement(node, each.span); }, each.node);
    code().freeFrom(keptBelow_);
  }
  keptBelow_ = outerKept;
}

void Compiler::chargeForLength(uint32_t start) {
  if (const uint32_t steps = code().stepsForCodeSince(start); steps > 0) code().emitWide(Op::Charge, 0, steps);
}

void Compiler::statement(const ast::Expression& expression, Span) { operand(expression); }

void Compiler::statement(const ast::Seed& seed, Span span) {
  const Register value = placeForSeed(seed.name);
  into(seed.value, value);
  code().at(span);
  checkType(value, seed.type, Boundary::Seed, tree_.text(seed.name));
  this->seed(seed.name, value, seed.type);
}

void Compiler::statement(const ast::SeedPattern& seed, Span span) {
  for (const ast::Name& name : seed.target.names) {
    placeForSeed(name);
    code().freeFrom(keptBelow_);
  }
  const Register subject = operand(seed.value);
  Label mismatch;
  Label done;
  Register value = test(seed.target, subject, mismatch);
  for (const ast::Name& name : seed.target.names) this->seed(name, value++);
  code().jump(Op::Jump, done);
  code().bind(mismatch);
  code().at(span).emit(Op::FailPattern, subject);
  code().bind(done);
}

void Compiler::statement(const ast::AgentDeclaration& declaration, Span span) {
  const Register closure = placeForSeed(declaration.name);
  agent(declaration.agent, tree_.text(declaration.name), span, closure);
  seed(declaration.name, closure);
}

// `x += y` reads `x` before it evaluates `y`, and evaluates the parts of a slot once.
void Compiler::update(const ast::Assign& assign) {
  const Token op{.kind = operatorOf(assign.op.kind), .span = assign.op.span};
  if (const std::optional<Register> variable = registerOf(assign.target))
    return operation(op, *variable, assign.value, *variable);
  const Register value = code().reserve();
  if (const auto* name = assign.target.as<ast::Name>()) {
    read(*name, value);
    operation(op, value, assign.value, value);
    return this->assign(*name, value);
  }
  const auto& slot = std::get<ast::Postfix>(assign.target.node);
  const Register subject = postfix(slot, slot.suffixes.size() - 1, code().reserve());
  const ast::Expression& index = slot.suffixes.back().arguments.front();
  const Span span = assign.target.span;
  if (constantOf(index)) {
    getIndex(subject, index, span, value);
    operation(op, value, assign.value, value);
    return setIndex(subject, index, value, span);
  }
  const Register key = operand(index);
  code().at(span).emit(Op::GetIndex, value, subject, key);
  operation(op, value, assign.value, value);
  code().at(span).emit(Op::SetIndex, subject, key, value);
}

void Compiler::statement(const ast::Assign& assign, Span) {
  if (assign.op.kind != TokenKind::Assign) return update(assign);
  if (const std::optional<Register> variable = registerOf(assign.target)) {
    const Register value = code().reserve();
    into(assign.value, value);
    return code().moveResult(*variable, value);
  }
  const Register value = operand(assign.value);
  if (const auto* name = assign.target.as<ast::Name>()) return this->assign(*name, value);
  const auto& slot = std::get<ast::Postfix>(assign.target.node);
  const Register subject = postfix(slot, slot.suffixes.size() - 1, code().reserve());
  setIndex(subject, slot.suffixes.back().arguments.front(), value, assign.target.span);
}

void Compiler::statement(const ast::Decay& decay, Span span) {
  if (const auto* name = decay.target.as<ast::Name>()) return this->decay(*name);
  const auto& slot = std::get<ast::Postfix>(decay.target.node);
  const Register subject = postfix(slot, slot.suffixes.size() - 1, code().reserve());
  const Register index = operand(slot.suffixes.back().arguments.front());
  code().at(span).emit(Op::DecayIndex, subject, index);
}

void Compiler::statement(const ast::Emit& emit, Span span) {
  const Register first = textsInRow(emit.values);
  code().at(span).emit(Op::Emit, first, static_cast<uint32_t>(emit.values.size()));
}

void Compiler::statement(const ast::When& when, Span) {
  Label done;
  for (const ast::Branch& branch : when.branches) {
    Label next;
    if (branch.condition) jumpIf(*branch.condition, false, next);
    block(branch.body);
    if (&branch != &when.branches.back()) code().jump(Op::Jump, done);
    code().bind(next);
  }
  code().bind(done);
}

void Compiler::loopBody(Loop& loop, const ast::Block& body, std::span<const ast::Name> bound, Register values) {
  Loop* const outer = std::exchange(unit_->loop, &loop);
  block(body, bound, values);
  unit_->loop = outer;
  code().bind(loop.next);
}

void Compiler::statement(const ast::Break&, Span) { code().jump(Op::Jump, unit_->loop->done); }
void Compiler::statement(const ast::Continue&, Span) { code().jump(Op::Jump, unit_->loop->next); }

void Compiler::statement(const ast::Reinforce& reinforce, Span span) {
  const Span header = span.through(reinforce.subject.span);
  Label ahead;
  Register count = 0;
  if (reinforce.isCounted) {
    count = inRow({&reinforce.subject, 1});
    code().at(reinforce.subject.span).jump(Op::RepeatBegin, ahead, count);
  }
  const uint32_t start = code().mark();
  if (!reinforce.isCounted) jumpIf(reinforce.subject, false, ahead);
  Loop loop;
  loopBody(loop, reinforce.body);
  code().at(header);
  chargeForLength(start);
  if (reinforce.isCounted) code().bind(ahead);
  code().jumpBack(reinforce.isCounted ? Op::RepeatNext : Op::Loop, start, count);
  code().bind(ahead);
  code().bind(loop.done);
}

// Empty unless the subject is a call of the builtin `range`, which a loop can count through with no list.
Compiler::Expressions Compiler::rangeArguments(const ast::Expression& subject) {
  const auto* call = subject.as<ast::Postfix>();
  if (!call || call->suffixes.size() != 1 || !call->suffixes[0].isCall) return {};
  const Expressions arguments = call->suffixes[0].arguments;
  return trustedBuiltin(*call->base).is(builtinNamed("range")) && arguments.size() <= 2 ? arguments : Expressions();
}

// Into two new registers. Returns the first.
Register Compiler::unpackPair(Register pair, Span span) {
  Label mismatch;
  Label done;
  code().at(span).jump(Op::JumpUnlessList, mismatch, pair, 2);
  const Register first = code().reserve(2);
  code().emit(Op::GetItem, first, pair, 0);
  code().emit(Op::GetItem, first + 1, pair, 1);
  code().jump(Op::Jump, done);
  code().bind(mismatch);
  code().emit(Op::FailPattern, pair, 1);
  code().bind(done);
  return first;
}

void Compiler::statement(const ast::ForEach& forEach, Span span) {
  const Register state = code().firstFree();
  const Expressions range = rangeArguments(forEach.subject);
  const bool isWalk = range.empty();
  if (range.size() == 1) code().load(code().reserve(), 0.0);
  inRow(isWalk ? Expressions(&forEach.subject, 1) : range);
  code().reserve();
  const Register item = code().reserve();
  const bool takesPairs = forEach.names.size() == 2;
  if (takesPairs && isWalk) {
    Label other;
    code().at(forEach.subject.span).jump(Op::JumpUnlessMesh, other, state);
    code().emit(Op::CallBuiltin, state, 1, builtinNamed("entries").builtinIndex());
    code().bind(other);
  }
  Label next;
  code().at(forEach.subject.span).jump(isWalk ? Op::WalkBegin : Op::RangeBegin, next, state);

  const uint32_t start = code().mark();
  if (isWalk) unit_->walks.push_back(state);
  Loop loop;
  loopBody(loop, forEach.body, forEach.names,
           takesPairs ? unpackPair(item, forEach.names[0].span.through(forEach.names[1].span)) : item);
  if (isWalk) unit_->walks.pop_back();
  code().at(span.through(forEach.subject.span));
  chargeForLength(start);
  code().bind(next);
  code().jumpBack(isWalk ? Op::WalkNext : Op::RangeNext, start, state, item);
  code().bind(loop.done);
  if (isWalk) code().emit(Op::WalkEnd, state);
}

void Compiler::statement(const ast::Report& report, Span span) {
  unit_->hasReport = true;
  this->report(report.value, span);
}

void Compiler::statement(const ast::Fail& fail, Span span) {
  const Register value = fail.value ? operand(*fail.value) : code().reserve();
  if (!fail.value) code().load(value, text("failed"));
  code().at(span).emit(Op::Fail, value);
}

void Compiler::statement(const ast::Attempt& attempt, Span) {
  Label done;
  const uint32_t handler = code().beginGuard();
  block(attempt.body);
  code().jump(Op::Jump, done);
  code().endGuard();

  code().bindHandler(handler);
  const Register error = code().reserve();
  code().at(attempt.error.span).emit(Op::Rescue, error);
  block(attempt.rescue, {&attempt.error, 1}, error);
  code().bind(done);
}

void Compiler::statement(const ast::Match& match, Span) {
  const Register subject = operand(match.subject);
  Label done;
  for (const ast::Arm& arm : match.arms) {
    const RegisterScope bound(code());
    Label next;
    block(arm.body, arm.target.names, test(arm.target, subject, next));
    if (&arm != &match.arms.back()) code().jump(Op::Jump, done);
    code().bind(next);
  }
  code().bind(done);
}

void Compiler::statement(const ast::Weave& weave, Span span) {
  std::vector<std::string_view> grant;
  grant.reserve(weave.grants.size());
  for (const ast::Name& name : weave.grants) grant.push_back(tree_.text(name));
  sortBy(grant);
  grant.erase(std::ranges::unique(grant).begin(), grant.end());
  program_->grants.push_back(std::move(grant));

  const Register exposed = weave.alias ? placeForSeed(*weave.alias) : code().reserve();
  into(weave.path, exposed);
  code().at(span).emitWide(Op::Weave, exposed, static_cast<uint32_t>(program_->grants.size() - 1));
  if (weave.alias) {
    seed(*weave.alias, exposed);
  } else if (scope_->woven) {
    code().emit(Op::ImportCells, exposed, registers_[scope_->woven->id]);
  } else {
    code().emit(Op::ImportGlobals, exposed);
  }
}

void Compiler::statement(const ast::Expose& expose, Span) {
  code().at(expose.name.span).emitWide(Op::Expose, 0, globalSlot(expose.name));
}

void Compiler::statement(const ast::Needs& needs, Span) {
  for (const ast::Need& need : needs.needs) program_->needs.push_back({tree_.text(need.name), need.bounds});
}

void Compiler::statement(const ast::Give& give, Span span) {
  const Register item = operand(give.item);
  const Register channel = operand(give.channel);
  code().at(span).emit(Op::Give, item, channel);
}

void Compiler::statement(const ast::Take& take, Span span) {
  const Register item = placeForSeed(take.name);
  const Register channel = operand(take.channel);
  code().at(span).emit(Op::Take, item, channel);
  seed(take.name, item);
}

void Compiler::statement(const ast::Yield&, Span) { code().emit(Op::Yield); }

void Compiler::statement(const ast::Test& test, Span span) {
  if (!variant_.includesTests) return;
  const Span header = span.through(test.title.span);
  if (unit_->depth == 0) program_->tests.push_back({header, test.title.span});
  const Register title = inRow({&test.title, 1});
  code().reserve();
  code().at(header).emit(Op::TestBegin, title);

  Label done;
  const uint32_t handler = code().beginGuard();
  const bool wasInTest = std::exchange(unit_->isInTest, true);
  block(test.body);
  unit_->isInTest = wasInTest;
  code().at(header).emit(Op::TestEnd, title);
  code().jump(Op::Jump, done);
  code().endGuard();

  code().bindHandler(handler);
  code().emit(Op::TestFailed, title);
  code().bind(done);
}

void Compiler::statement(const ast::Expect& expect, Span span) {
  using enum ast::Expect::Form;
  if (expect.form == ToFail) return expectFailure(expect, span);
  if (expect.form == Live) {
    const Register value = operand(expect.subject);
    return code().at(span).emit(Op::Expect, value, static_cast<uint32_t>(Expectation::Live));
  }
  // Comparing can take long, so it is a call of `same`, on copies: a call uses up its arguments.
  const Register verdict = code().reserve();
  inRow({&expect.subject, 1});
  inRow({expect.other.get(), 1});
  const Register call = code().at(span).reserve(3);
  code().load(call, builtinNamed("same"));
  code().move(call + 1, verdict + 1);
  code().move(call + 2, verdict + 2);
  code().emit(Op::Call, call, 2);
  code().move(verdict, call);
  code().emit(Op::Expect, verdict, static_cast<uint32_t>(expect.form == Is ? Expectation::Is : Expectation::IsNot));
}

void Compiler::expectFailure(const ast::Expect& expect, Span span) {
  const Register message = code().reserve();
  Label check;
  const uint32_t handler = code().beginGuard();
  into(expect.subject, message);
  code().load(message, Value());
  code().jump(Op::Jump, check);
  code().endGuard();

  code().bindHandler(handler);
  code().at(span).emit(Op::CatchFailure, message);
  code().bind(check);
  if (expect.other) inRow({expect.other.get(), 1});
  const Expectation expectation = expect.other ? Expectation::FailedWith : Expectation::Failed;
  code().at(span).emit(Op::Expect, message, static_cast<uint32_t>(expectation));
}

}  // namespace myxo
