// Where the compiler keeps each pathway, and the code that reads, assigns, seeds and decays one.
#include "myxo/bytecode/builtin.h"
#include "myxo/compiler/compiler.h"

namespace myxo {

// A captured variable that never changes needs no cell: each closure takes a copy.
bool Compiler::isCell(const Variable& variable) const {
  if (variable.holdsWoven) return false;
  const bool hasContract = variant_.isStrict && variable.isTyped && variable.isAssigned;
  return variable.isUncertain || variable.isWeavable || hasContract || (variable.isCaptured && variable.isRebound());
}

std::optional<Register> Compiler::registerOf(const ast::Expression& expression) const {
  const auto* name = expression.as<ast::Name>();
  if (!name) return std::nullopt;
  const auto& [candidates, variable] = referenceOf(*name);
  if (!candidates.empty() || !variable || !isOwn(*variable) || isCell(*variable)) return std::nullopt;
  return registers_[variable->id];
}

// Absent unless the expression is a name that can only mean its builtin.
Value Compiler::trustedBuiltin(const ast::Expression& expression) const {
  const auto* name = expression.as<ast::Name>();
  if (!name || referenceOf(*name).variable || !referenceOf(*name).candidates.empty()) return Value::absent();
  return trustedBuiltins_[name->symbol];
}

uint32_t Compiler::globalSlot(const ast::Name& name) {
  uint32_t& slot = globalSlots_[name.symbol];
  if (slot == kNone) {
    slot = static_cast<uint32_t>(program_->globals.size());
    program_->globals.push_back({tree_.text(name), builtinNamed(tree_.text(name))});
    program_->globalSlots.emplace(tree_.text(name), slot);
  }
  return slot;
}

uint32_t Compiler::captureIndex(Unit& unit, const Variable& variable) {
  std::vector<Capture>& captures = unit.code.prototype().captures;
  const auto [found, isNew] = unit.captures.try_emplace(variable.id, captures.size());
  if (isNew) {
    const bool isRegister = variable.functionDepth == unit.outer->depth;
    const uint32_t index = isRegister ? registers_[variable.id] : captureIndex(*unit.outer, variable);
    code().countWord();
    captures.push_back({isRegister, code().narrow(index)});
  }
  return found->second;
}

// Cells exist from the start of their scope, since a closure may capture one before it is seeded.
void Compiler::openScope(const ast::Block& block) {
  scope_ = &names_.scopes[block.id];
  code().at(block.span);
  if (scope_->woven) {
    registers_[scope_->woven->id] = code().reserve();
    code().emitWide(Op::NewMesh, registers_[scope_->woven->id], static_cast<uint32_t>(scope_->variables.size()));
  }
  for (const Variable* variable : scope_->variables) {
    const std::string_view name = tree_.symbols[variable->symbol].text;
    program_->locals.push_back({name, scope_->span});
    if (variable->scopeDepth == 0) program_->hiddenGlobals.push_back(name);
    if (!isCell(*variable)) continue;
    const Register cell = registers_[variable->id] = code().reserve();
    code().emit(Op::NewCell, cell);
    if (scope_->woven) code().emitConstant(Op::AddField, registers_[scope_->woven->id], cell, text(name));
  }
}

// A register with the variable's value, or its cell if it has one.
Register Compiler::holderOf(const Variable& variable) {
  if (isOwn(variable)) return registers_[variable.id];
  const Register holder = code().reserve();
  code().emit(Op::GetCapture, holder, captureIndex(*unit_, variable));
  return holder;
}

// Runs `onCell`'s code on the first candidate that is seeded, and `otherwise`'s if none is.
template <typename OnCell, typename Otherwise>
void Compiler::withNearest(const ast::Name& name, OnCell onCell, Otherwise otherwise) {
  const RegisterScope temporaries(code());
  const Reference& reference = referenceOf(name);
  code().at(name.span);
  if (reference.candidates.empty()) return otherwise(reference.variable);

  const Register cell = code().reserve();
  Label found;
  for (const Variable* candidate : reference.candidates) {
    if (isOwn(*candidate)) {
      code().move(cell, registers_[candidate->id]);
    } else {
      code().emit(Op::GetCapture, cell, captureIndex(*unit_, *candidate));
    }
    if (candidate->holdsWoven) code().emitConstant(Op::GetField, cell, cell, text(tree_.text(name)));
    code().jump(Op::JumpIfSeeded, found, cell);
  }
  otherwise(reference.variable);
  Label done;
  code().jump(Op::Jump, done);
  code().bind(found);
  onCell(cell);
  code().bind(done);
}

void Compiler::read(const ast::Name& name, Register target) {
  withNearest(
      name, [&](Register cell) { code().emit(Op::GetCell, target, cell, 1); },
      [&](const Variable* variable) {
        if (!variable) {
          code().emitWide(Op::GetGlobal, target, globalSlot(name));
        } else if (!isOwn(*variable)) {
          code().emit(isCell(*variable) ? Op::GetCapturedCell : Op::GetCapture, target,
                      captureIndex(*unit_, *variable));
        } else {
          code().emit(isCell(*variable) ? Op::GetCell : Op::Move, target, registers_[variable->id]);
        }
      });
}

void Compiler::assign(const ast::Name& name, Register value) {
  withNearest(
      name, [&](Register cell) { code().emit(Op::SetCell, value, cell, 1); },
      [&](const Variable* variable) {
        if (!variable) {
          code().emitWide(Op::SetGlobal, value, globalSlot(name));
        } else if (isCell(*variable)) {
          code().emit(Op::SetCell, value, holderOf(*variable), isOwn(*variable) ? 0 : 1);
        } else {
          code().move(registers_[variable->id], value);
        }
      });
}

// A name that is decayed anywhere is never certain, so what is left after its candidates is the global.
void Compiler::decay(const ast::Name& name) {
  withNearest(
      name, [&](Register cell) { code().emit(Op::DecayCell, cell); },
      [&](const Variable*) { code().emitWide(Op::DecayGlobal, 0, globalSlot(name)); });
}

// Where to compute a value that `name` is about to be seeded with. For a new variable that is its own register, which
// then outlasts the statement. So a statement must ask this before it reserves any temporary.
Register Compiler::placeForSeed(const ast::Name& name) {
  const Variable* variable = referenceOf(name).variable;
  const Register place = code().reserve();
  if (variable && registers_[variable->id] == kNone) {
    registers_[variable->id] = place;
    keptBelow_ = place + 1;
  }
  return place;
}

void Compiler::seed(const ast::Name& name, Register value, Type type) {
  const Variable* variable = referenceOf(name).variable;
  const auto contract = static_cast<uint32_t>(variant_.isStrict ? type : Type::Any);
  code().at(name.span);
  if (!variable) {
    code().emitWide(Op::SeedGlobal, value, globalSlot(name), contract);
  } else if (isCell(*variable)) {
    code().emit(Op::SeedCell, value, registers_[variable->id], contract);
  } else if (registers_[variable->id] == kNone) {
    registers_[variable->id] = value;
  } else {
    code().move(registers_[variable->id], value);
  }
}

}  // namespace myxo
