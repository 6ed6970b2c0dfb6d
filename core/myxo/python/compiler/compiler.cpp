#include "myxo/python/compiler/compiler.h"

#include <algorithm>
#include <set>

#include "myxo/bytecode/builtin.h"
#include "myxo/python/compiler/omissions.h"
#include "myxo/python/syntax/lexer.h"
#include "myxo/syntax/parse.h"

namespace myxo::python {
namespace {

constexpr uint64_t kNameBytes = 96;

}  // namespace

Analysis::Analysis(std::string_view source, Author author, CompileMeter& meter) {
  parse(source, author, tree, meter);
  resolve(*tree.body, scopes, meter);
}

std::unique_ptr<Program> compile(const Source& source, CompileMeter& meter) {
  requireReadable(source);
  return Compiler(meter).run(Analysis(source.text(), Author::Script, meter));
}

std::unique_ptr<Program> Compiler::run(const Analysis& script) {
  Unit unit{.code = Assembler(program_->codeSize, meter_), .scope = &script.scopes.all.front()};
  unit_ = &unit;
  program_->prototypes.emplace_back();
  // The host may have given the name a meaning, which is not known yet.
  std::set<std::string_view> seen;
  for (const auto& [name, call] : script.scopes.globalReads) {
    if (seen.insert(name->text).second && !script.scopes.boundGlobals.contains(name->text) &&
        !insteadOfBuiltin(name->text).empty())
      at(*name).emitWide(Op::PyRequireGiven, 0, globalSlot(name->text));
  }

  const std::vector<Node*>& statements = script.tree.body->parts;
  const bool endsInValue = !statements.empty() && statements.back()->form < Form::Block;
  for (const Node* each : std::span(statements).first(statements.size() - (endsInValue ? 1 : 0))) statement(*each);
  const Register result = endsInValue ? fresh(*statements.back()) : code().reserve();
  if (!endsInValue) code().load(result, {});
  if (!statements.empty()) at(*statements.back());
  code().emit(Op::Return, result);

  for (; !wanted_.empty(); wanted_.pop_front()) {
    const auto [builtin, span] = wanted_.front();
    builtinSpan_ = span;
    const Analysis own(builtin->row.source, Author::Engine, meter_);
    const Node& definition = (*own.tree.body)[0][0];
    program_->builtinPrototypes[builtin] = function(definition, 0);
  }
  program_->prototypes.front() = std::move(code().prototype());
  unit_ = nullptr;
  program_->compileBytes = meter_.bytes();
  return std::move(program_);
}

Value Compiler::use(const Builtin& builtin, const Node& node) {
  if (!builtin.row.source.empty() && program_->builtinPrototypes.emplace(&builtin, 0).second)
    wanted_.emplace_back(&builtin, spanOf(node));
  return builtin.value();
}

uint32_t Compiler::useMember(const Node& attribute) {
  const std::optional<uint32_t> id = memberId(attribute.text);
  if (!id) {
    refuse(
        attribute.span, concat({"the attribute ", quote(attribute.text)}),
        concat({"for a key of a dict, write `[\"", attribute.text, "\"]`; otherwise write it out with other methods"}));
  }
  for (const Builtin* member : membersWithId(*id)) use(*member, attribute);
  return *id;
}

// The builtins' own source sees every function, the members of modules, and Myxo's builtins as `myxo_NAME`.
Value Compiler::valueInBuiltins(const Node& name) {
  constexpr std::string_view kPrefix = "myxo_";
  if (name.text.starts_with(kPrefix)) return builtinNamed(name.text.substr(kPrefix.size()));
  if (const Builtin* function = functionNamed(name.text)) return use(*function, name);
  return use(*membersWithId(useMember(name)).back(), name);
}

uint32_t Compiler::globalSlot(std::string_view name) {
  const auto [found, isNew] = program_->globalSlots.try_emplace(name, program_->globals.size());
  if (isNew) {
    meter_.add(kNameBytes);
    code().countWord();
    const Builtin* builtin = visibleBuiltin(name);
    program_->globals.push_back({name, builtin ? builtin->value() : Value::absent()});
  }
  return found->second;
}

uint32_t Compiler::captureIndex(Unit& unit, const Variable& variable) {
  std::vector<Capture>& captures = unit.code.prototype().captures;
  const auto [found, isNew] = unit.captures.try_emplace(&variable, captures.size());
  if (isNew) {
    meter_.add(kNameBytes);
    const bool isOuters = variable.frame == unit.outer->scope;
    captures.push_back({isOuters, unit.code.narrow(isOuters ? variable.place : captureIndex(*unit.outer, variable))});
  }
  return found->second;
}

void Compiler::noteBound(Variable& variable) {
  if (!variable.isEverUnbound && !std::exchange(variable.isSurelyBound, true)) surelyBound_.push_back(&variable);
}

void Compiler::requireBound(const Node& name, Register value) {
  if (name.variable->isSurelyBound) return;
  at(name).emit(Op::PyCheckBound, value);
  noteBound(*name.variable);
}

void Compiler::read(const Node& name, Register target) {
  const Variable* variable = name.variable;
  if (!variable && builtinSpan_) return code().load(target, valueInBuiltins(name));
  if (!variable) {
    if (const Builtin* builtin = visibleBuiltin(name.text)) use(*builtin, name);
    return at(name).emitWide(Op::PyGetGlobal, target, globalSlot(name.text));
  }
  if (!variable->isCaptured) {
    requireBound(name, variable->place);
    return code().move(target, variable->place);
  }
  const bool isOwn = variable->frame == unit_->scope;
  code().emit(isOwn ? Op::GetCell : Op::GetCapturedCell, target,
              isOwn ? variable->place : captureIndex(*unit_, *variable));
  requireBound(name, target);
}

void Compiler::write(const Node& name, Register value, bool isTemporary) {
  Variable* variable = name.variable;
  if (!variable) return code().emitWide(Op::PySetGlobal, value, globalSlot(name.text));
  const RegisterScope temporaries(code());
  if (!variable->isCaptured) {
    isTemporary ? code().moveResult(variable->place, value) : code().move(variable->place, value);
  } else if (variable->frame == unit_->scope) {
    code().emit(Op::SetCell, value, variable->place);
  } else {
    const Register cell = code().reserve();
    code().emit(Op::GetCapture, cell, captureIndex(*unit_, *variable));
    code().emit(Op::SetCell, value, cell);
  }
  noteBound(*variable);
}

// A parameter already has its register.
void Compiler::openScope(Scope& scope) {
  const Register first = code().firstFree();
  for (auto& [name, variable] : scope.variables) {
    if (!variable.isParameter) variable.place = code().reserve();
  }
  if (code().firstFree() > first) code().emit(Op::PyClear, first, code().firstFree() - first);
  for (auto& [name, variable] : scope.variables) {
    if (!variable.isCaptured) continue;
    const RegisterScope temporaries(code());
    const Register cell = code().reserve();
    code().emit(Op::NewCell, cell);
    if (variable.isParameter) code().emit(Op::SetCell, variable.place, cell);
    code().move(variable.place, cell);
  }
}

// The defaults are evaluated by the maker, from register `defaults` on, and captured. A builtin's are constants.
uint32_t Compiler::function(const Node& node, Register defaults) {
  // On the heap, because functions nest and the stack is small.
  const auto unit =
      std::make_unique<Unit>(Unit{Assembler(program_->codeSize, meter_), unit_, node.scope, node.isGenerator});
  unit_ = unit.get();
  const Branch inside(*this);
  Prototype& prototype = at(node).prototype();
  prototype.name = node.text;
  prototype.span = prototype.signature = spanOf(node);
  prototype.isHidden = builtinSpan_.has_value();

  std::vector<const Node*> parameters;
  for (const bool isRest : {false, true}) {
    for (const Node* each : std::span(node.parts).subspan(1)) {
      if ((static_cast<Formal::Passing>(each->passing) >= Formal::Passing::Rest) == isRest) parameters.push_back(each);
    }
  }
  Register passed = code().reserve(static_cast<uint32_t>(parameters.size()));
  for (const Node* each : parameters) {
    const Node& name = (*each)[0];
    const Node* fallback = each->parts[1];
    const Formal& formal =
        prototype.formals.emplace_back(name.text, static_cast<Formal::Passing>(each->passing), fallback != nullptr);
    prototype.hasRest = prototype.hasRest || formal.passing > Formal::Passing::Either;
    name.variable->isParameter = true;
    name.variable->place = passed++;
    noteBound(*name.variable);
    if (!fallback) continue;
    Label given;
    code().jump(Op::JumpIfPassed, given, name.variable->place);
    if (builtinSpan_) {
      const RegisterScope temporaries(code());
      code().move(name.variable->place, fresh(*fallback));
    } else {
      code().emit(Op::GetCapture, name.variable->place, static_cast<uint32_t>(prototype.captures.size()));
      prototype.captures.push_back({true, code().narrow(defaults++)});
    }
    code().bind(given);
  }
  prototype.requiredCount = prototype.parameterCount = code().narrow(parameters.size());
  openScope(*node.scope);
  body(node);
  prototype.extraSteps = code().stepsForCodeSince(0) + prototype.registerCount / 512;
  unit_ = unit->outer;
  program_->prototypes.push_back(std::move(prototype));
  return static_cast<uint32_t>(program_->prototypes.size() - 1);
}

void Compiler::body(const Node& node) {
  if (node.isGenerator || node.isAsync)
    code().emit(Op::PySuspend, 0, static_cast<uint32_t>(node.isAsync ? Kind::Coroutine : Kind::Generator));
  const uint32_t guard = node.isGenerator ? code().beginGuard() : 0;
  statement(node[0]);
  if (node.isGenerator) code().endGuard();
  const Register result = at(node).reserve();
  code().load(result, {});
  leave(Leaving::Return, node, result);
  if (!node.isGenerator) return;
  code().bindHandler(guard);
  code().emit(Op::PyCatch, result);
  code().emit(Op::PyFinish, result, 1);
  intrinsic("_raise", node, {result});
}

void Compiler::closure(const Node& node, Register target) {
  const RegisterScope temporaries(code());
  const Register defaults = code().firstFree();
  for (const Node* each : std::span(node.parts).subspan(1)) {
    if (each->parts[1] && !builtinSpan_) fresh((*each)[1]);
  }
  const uint32_t prototype = function(node, defaults);
  at(node).emitWide(Op::Closure, target, prototype);
}

// Annotations are dropped, so what is imported for them needs little meaning.
void Compiler::import(const Node& node, Register target) {
  if (node.text == "typing" || node.text == "__future__")
    return code().load(target, functionNamed(node.parts[0] && node[0].text == "cast" ? "_cast" : "_typing"));
  const Builtin* module = moduleNamed(node.text);
  if (!module) refuse(node.span, concat({"the module ", quote(node.text)}), insteadOfModule(node.text));
  if (!node.parts[0]) return code().load(target, module);
  const std::optional<uint32_t> id = node[0].text.starts_with('_') ? std::nullopt : memberId(node[0].text);
  const std::span<const Builtin* const> members = id ? membersWithId(*id) : std::span<const Builtin* const>();
  const auto found = std::ranges::find(members, module, &Builtin::module);
  if (found == members.end())
    refuse(node[0].span, quote(concat({node.text, ".", node[0].text})), "write it out with lists, dicts and loops");
  code().load(target, use(**found, node));
}

}  // namespace myxo::python
