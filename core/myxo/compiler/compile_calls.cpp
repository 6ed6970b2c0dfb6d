// The compiler's calls and pipelines. A call takes its callee and arguments from the topmost registers, which then
// become the callee's frame.
#include "myxo/bytecode/builtin.h"
#include "myxo/compiler/compiler.h"

namespace myxo {
namespace {

bool mayBeAgent(const ast::Expression& expression) {
  const auto* chain = expression.as<ast::Chain>();
  if (chain)
    return chain->kind() == TokenKind::Pipe || chain->kind() == TokenKind::And || chain->kind() == TokenKind::Or;
  return !expression.as<ast::Literal>() && !expression.as<ast::Unary>();
}

}  // namespace

// Where to build a call whose result `target` wants: there if no register is above it, and otherwise in a new one.
Register Compiler::topmostFor(Register target) { return target + 1 == code().firstFree() ? target : code().reserve(); }

// The value of the base with its first `count` suffixes. With any suffix at all, that is in `scratch`.
Register Compiler::postfix(const ast::Postfix& postfix, size_t count, Register scratch) {
  if (count == 0) return operand(*postfix.base, scratch);
  const RegisterScope temporaries(code());
  const Register top = topmostFor(scratch);
  const ast::Suffix& first = postfix.suffixes.front();
  const Span firstSpan = postfix.base->span.through(first.span);
  const bool isDirect = first.isCall && callDirectly(*postfix.base, first.arguments, false, firstSpan, top);

  Register subject = isDirect ? top : operand(*postfix.base, top);
  for (size_t i = isDirect ? 1 : 0; i < count; ++i, subject = top) {
    const ast::Suffix& suffix = postfix.suffixes[i];
    const Span span = i == 0 ? firstSpan : suffix.span;
    if (suffix.isCall) {
      code().move(top, subject);
      inRow(suffix.arguments);
      code().at(span).emit(Op::Call, top, static_cast<uint32_t>(suffix.arguments.size()));
      code().freeFrom(top + 1);
    } else {
      getIndex(subject, suffix.arguments.front(), span, top);
    }
  }
  if (top != scratch) code().moveResult(scratch, top);
  return scratch;
}

// A call that no name of the script's can redirect.
void Compiler::callBuiltin(Value builtin, std::initializer_list<Register> arguments, Span span, Register target) {
  const RegisterScope temporaries(code());
  const Register callee = code().at(span).reserve();
  code().load(callee, builtin);
  for (const Register argument : arguments) code().move(code().reserve(), argument);
  code().emit(Op::Call, callee, static_cast<uint32_t>(arguments.size()));
  code().move(target, callee);
}

// `x in items` is `contains(items, x)`, with `x` evaluated first.
void Compiler::membership(const ast::Chain& chain, Register target) {
  Register item = operand(chain.operands.front(), target);
  for (size_t i = 0; i < chain.operators.size(); ++i, item = target) {
    const RegisterScope temporaries(code());
    callBuiltin(builtinNamed("contains"), {operand(chain.operands[i + 1]), item}, chain.operators[i].span, target);
    if (chain.operators[i].kind == TokenKind::In) continue;
    Label ifFound;
    code().jump(Op::JumpIf, ifFound, target);
    booleanFrom(ifFound, target);
  }
}

void Compiler::pipeline(const ast::Chain& chain, Register target) {
  const Register top = topmostFor(target);
  into(chain.operands.front(), top);
  for (const ast::Expression& stage : Expressions(chain.operands).subspan(1)) {
    const RegisterScope temporaries(code());
    const auto* call = stage.as<ast::Postfix>();
    if (call && !call->suffixes.back().isCall) call = nullptr;
    const Expressions arguments = call ? Expressions(call->suffixes.back().arguments) : Expressions();
    const ast::Expression& callee = call && call->suffixes.size() == 1 ? *call->base : stage;
    if (callDirectly(callee, arguments, true, stage.span, top)) continue;

    code().move(code().reserve(), top);
    code().move(top, call ? postfix(*call, call->suffixes.size() - 1, top) : operand(stage, top));
    inRow(arguments);
    code().at(stage.span).emit(Op::Call, top, static_cast<uint32_t>(arguments.size()) + 1);
  }
  code().move(target, top);
}

// `spawn` and `dispatch` evaluate a call's callee and arguments, and leave the call itself for later.
void Compiler::deferredCall(const ast::Unary& unary, Span span, Register target) {
  const auto& call = std::get<ast::Postfix>(unary.operand->node);
  const Register top = topmostFor(target);
  code().move(top, postfix(call, call.suffixes.size() - 1, top));
  code().freeFrom(top + 1);
  inRow(call.suffixes.back().arguments);
  const auto count = static_cast<uint32_t>(call.suffixes.back().arguments.size());
  if (unary.op == TokenKind::Spawn) {
    code().at(span).emitWide(Op::Spawn, top, fiberStarter(count, span), count);
  } else {
    code().at(span).emit(Op::Dispatch, top, count);
  }
  code().move(target, top);
}

// The bottom frame of a fiber. It is script code at the `spawn`, so that errors and the fence know where the call is
// from.
uint32_t Compiler::fiberStarter(uint32_t argumentCount, Span span) {
  Assembler starter(program_->codeSize, meter_);
  const Register callee = starter.at(span).reserve(1 + argumentCount);
  starter.emit(Op::Call, callee, argumentCount);
  starter.emit(Op::Return, callee);
  starter.prototype().name = unit_->name;
  program_->prototypes.push_back(std::move(starter.prototype()));
  return static_cast<uint32_t>(program_->prototypes.size() - 1);
}

// Calls a builtin with no lookup and no frame, if the callee can be nothing else. `target` is the topmost register,
// and holds the first argument if `isPiped`.
bool Compiler::callDirectly(const ast::Expression& callee, Expressions arguments, bool isPiped, Span span,
                            Register target) {
  const Value trusted = trustedBuiltin(callee);
  if (!trusted.isBuiltin() || !builtinOf(trusted).call) return false;
  const Builtin& builtin = builtinOf(trusted);
  const auto count = static_cast<uint32_t>(arguments.size() + (isPiped ? 1 : 0));
  if (builtin.step && count == 1) return false;
  const RegisterScope temporaries(code());
  const Expressions afterFirst = isPiped || arguments.empty() ? arguments : arguments.subspan(1);
  const Register first = isPiped || arguments.empty() ? target : operand(arguments.front(), target);

  if (builtin.instruction != Op::CallBuiltin && count == argumentCountOf(builtin.instruction)) {
    const Register second = afterFirst.empty() ? 0 : operand(afterFirst.front());
    Label done;
    if (builtin.step && mayBeAgent(afterFirst.front())) {
      Label plain;
      code().at(span).jump(Op::JumpUnlessLongList, plain, first);
      callBuiltin(trusted, {first, second}, span, target);
      code().jump(Op::Jump, done);
      code().bind(plain);
    }
    code().at(span).emit(builtin.instruction, target, first, second);
    if (!done.jumps.empty()) code().bind(done);
  } else {
    code().move(target, first);
    inRow(afterFirst);
    code().at(span).emit(Op::CallBuiltin, target, count, trusted.builtinIndex());
  }
  return true;
}

}  // namespace myxo
