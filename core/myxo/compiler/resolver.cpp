#include "myxo/compiler/resolver.h"

#include <algorithm>
#include <span>
#include <utility>

#include "base/diagnostic.h"
#include "base/overloaded.h"
#include "myxo/bytecode/builtin.h"

namespace myxo {
namespace {

// Each use of a name can have a candidate in every scope around it, which hostile source could multiply up.
constexpr size_t kMaxCandidates = 1'000'000;
constexpr uint64_t kBytesPerCandidate = 8;

// The top level needs most of its registers for itself.
constexpr size_t kMostHiddenGlobals = 256;

bool readsGlobalsByName(const ast::Symbol& symbol) {
  return std::ranges::count(kLivingMeshBuiltins.builtins, symbol.text, &Builtin::name) > 0;
}

enum class Use : uint8_t { Read, Assign, Decay };

class Resolver {
 public:
  Resolver(const ast::Tree& tree, Variant variant, CompileMeter& meter)
      : tree_(tree), variant_(variant), meter_(meter), innermost_(tree.symbols.size()), globals_(tree.symbols.size()) {
    result_.references.resize(tree.nameCount);
    result_.scopes.resize(tree.blockCount);
    result_.isGlobalRebound.resize(tree.symbols.size());
  }

  Resolution run() {
    visitAll(tree_.body.statements);
    if (variant_.hidesGlobals && !weaves_ && std::ranges::none_of(tree_.symbols, readsGlobalsByName)) hideGlobals();
    return std::move(result_);
  }

 private:
  struct Global {
    bool isSeeded = false;  // By the top-level statements passed so far.
    bool mustStay = false;
    Variable* hiddenAs = nullptr;
  };

  // Before its first `seed` the name still means a global, which may be the host's.
  void hideGlobals() {
    Scope& scope = result_.scopes[tree_.body.id];
    for (const auto& [id, symbol] : seededGlobalUses_) {
      Global& global = globals_[symbol];
      if (global.mustStay || tree_.symbols[symbol].isDecayed) continue;
      if (!global.hiddenAs && scope.variables.size() < kMostHiddenGlobals) {
        Variable* none = nullptr;
        scope.variables.push_back(global.hiddenAs = &newVariable(none));
        global.hiddenAs->symbol = symbol;
      }
      result_.references[id].variable = global.hiddenAs;
    }
    scope.span = {0, UINT32_MAX};
  }

  Variable& newVariable(Variable*& innermost) {
    Variable& variable = result_.variables.emplace_back();
    variable.id = static_cast<uint32_t>(result_.variables.size() - 1);
    variable.functionDepth = functionDepth_;
    variable.scopeDepth = scopeDepth_;
    variable.shadowed = std::exchange(innermost, &variable);
    return variable;
  }

  void declare(Scope& scope, const ast::Name& name) {
    Variable*& innermost = innermost_[name.symbol];
    if (innermost && innermost->scopeDepth == scopeDepth_) return;
    scope.variables.push_back(&newVariable(innermost));
    innermost->symbol = name.symbol;
  }

  void declareSeeds(Scope& scope, const ast::Statement& statement) {
    if (const auto* seed = std::get_if<ast::Seed>(&statement.node)) declare(scope, seed->name);
    if (const auto* agent = std::get_if<ast::AgentDeclaration>(&statement.node)) declare(scope, agent->name);
    if (const auto* take = std::get_if<ast::Take>(&statement.node)) declare(scope, take->name);
    if (const auto* seed = std::get_if<ast::SeedPattern>(&statement.node)) {
      for (const ast::Name& name : seed->target.names) declare(scope, name);
    }
    if (const auto* weave = std::get_if<ast::Weave>(&statement.node)) {
      if (weave->alias) {
        declare(scope, *weave->alias);
      } else if (!scope.woven) {
        scope.woven = &newVariable(innermostWoven_);
        scope.woven->holdsWoven = true;
      }
    }
  }

  void open(const ast::Block& block, std::span<const ast::Name> bound) {
    ++scopeDepth_;
    Scope& scope = result_.scopes[block.id];
    scope.span = block.span;
    for (const ast::Name& name : bound) declare(scope, name);
    for (const ast::Statement& statement : block.statements) declareSeeds(scope, statement);
    for (Variable* variable : scope.variables) variable->isWeavable = scope.woven != nullptr;
  }

  void close(const ast::Block& block) {
    const Scope& scope = result_.scopes[block.id];
    for (const Variable* variable : scope.variables) innermost_[variable->symbol] = variable->shadowed;
    if (scope.woven) innermostWoven_ = scope.woven->shadowed;
    --scopeDepth_;
  }

  void visitBlock(const ast::Block& block, std::span<const ast::Name> bound = {}) {
    open(block, bound);
    for (const ast::Name& name : bound) seed(name);
    visitAll(block.statements);
    close(block);
  }

  void seed(const ast::Name& name, Type type = Type::Any) {
    if (scopeDepth_ == 0) {
      result_.isGlobalRebound[name.symbol] = true;
      globals_[name.symbol].isSeeded = true;
      if (type != Type::Any) globals_[name.symbol].mustStay = true;
      seededGlobalUses_.emplace_back(name.id, name.symbol);
      return;
    }
    Variable& variable = *innermost_[name.symbol];
    ++variable.seedCount;
    variable.isTyped = variable.isTyped || type != Type::Any;
    result_.references[name.id].variable = &variable;
  }

  void use(const ast::Name& name, Use use) {
    Reference& reference = result_.references[name.id];
    const auto reach = [&](Variable& variable) {
      variable.isCaptured = variable.isCaptured || variable.functionDepth != functionDepth_;
      variable.isAssigned = variable.isAssigned || use == Use::Assign;
    };
    const auto addCandidate = [&](Variable& variable) {
      if (++candidateCount_ > kMaxCandidates) {
        throw Diagnostic{"too-large", name.span, "too many names here can only be looked up while running",
                         "seed names before using them, and weave modules at the top level"};
      }
      meter_.add(kBytesPerCandidate);
      reach(variable);
      variable.isUncertain = true;
      reference.candidates.push_back(&variable);
    };

    Variable* variable = innermost_[name.symbol];
    Variable* woven = innermostWoven_;
    while (variable || woven) {
      if (woven && (!variable || woven->scopeDepth > variable->scopeDepth)) {
        addCandidate(*std::exchange(woven, woven->shadowed));
        continue;
      }
      if (variable->isWeavable && woven) woven = woven->shadowed;
      const bool isSeeded = variable->seedCount > 0;
      if (isSeeded && !tree_.symbols[name.symbol].isDecayed) {
        reach(*variable);
        reference.variable = variable;
        return;
      }
      if (isSeeded || variable->isWeavable || variable->functionDepth != functionDepth_) addCandidate(*variable);
      variable = variable->shadowed;
    }
    if (use != Use::Read) result_.isGlobalRebound[name.symbol] = true;
    if (functionDepth_ > 0) globals_[name.symbol].mustStay = true;
    if (globals_[name.symbol].isSeeded) seededGlobalUses_.emplace_back(name.id, name.symbol);
  }

  void visitTarget(const ast::Expression& target, Use how) {
    if (const auto* name = target.as<ast::Name>()) {
      use(*name, how);
    } else {
      visit(target);
    }
  }

  template <typename Node>
  void visitAll(const std::vector<Node>& nodes) {
    for (const Node& node : nodes) visit(node);
  }

  void visit(const ast::Operand& operand) {
    if (operand) visit(*operand);
  }

  void visit(const ast::Agent& agent) {
    std::vector<ast::Name> names;
    names.reserve(agent.parameters.size());
    for (const ast::Parameter& parameter : agent.parameters) names.push_back(parameter.name);
    ++functionDepth_;
    open(agent.body, names);
    for (const ast::Parameter& parameter : agent.parameters) {
      visit(parameter.fallback);
      seed(parameter.name, parameter.type);
    }
    visitAll(agent.body.statements);
    close(agent.body);
    --functionDepth_;
  }

  void visit(const ast::Expression& expression) {
    std::visit(Overloaded{
                   [](const ast::Literal&) {},
                   [](const ast::Invalid&) {},
                   [&](const ast::Name& name) { use(name, Use::Read); },
                   [&](const ast::Interpolation& text) { visitAll(text.parts); },
                   [&](const ast::ListLiteral& list) { visitAll(list.items); },
                   [&](const ast::MeshLiteral& mesh) {
                     visitAll(mesh.keys);
                     visitAll(mesh.values);
                   },
                   [&](const ast::Agent& agent) { visit(agent); },
                   [&](const ast::Unary& unary) { visit(unary.operand); },
                   [&](const ast::Chain& chain) { visitAll(chain.operands); },
                   [&](const ast::Postfix& postfix) {
                     visit(postfix.base);
                     for (const ast::Suffix& suffix : postfix.suffixes) visitAll(suffix.arguments);
                   },
               },
               expression.node);
  }

  void visit(const ast::Statement& statement) {
    std::visit([this](const auto& node) { visit(node); }, statement.node);
  }

  void visit(const ast::Seed& statement) {
    // An agent can't run before it is bound, so its own name is certain inside it.
    const bool isAgent = statement.value.as<ast::Agent>() != nullptr;
    if (isAgent) seed(statement.name, statement.type);
    visit(statement.value);
    if (!isAgent) seed(statement.name, statement.type);
  }

  void visit(const ast::SeedPattern& statement) {
    visit(statement.value);
    for (const ast::Name& name : statement.target.names) seed(name);
  }

  void visit(const ast::AgentDeclaration& statement) {
    seed(statement.name);
    visit(statement.agent);
  }

  void visit(const ast::Assign& statement) {
    visit(statement.value);
    visitTarget(statement.target, Use::Assign);
  }

  void visit(const ast::Decay& statement) { visitTarget(statement.target, Use::Decay); }
  void visit(const ast::Emit& statement) { visitAll(statement.values); }
  void visit(const ast::Report& statement) { visit(statement.value); }
  void visit(const ast::Fail& statement) { visit(statement.value); }
  void visit(const ast::Expose& statement) {
    result_.isGlobalRebound[statement.name.symbol] = true;
    globals_[statement.name.symbol].mustStay = true;
  }
  void visit(const ast::Needs&) {}
  void visit(const ast::Yield&) {}
  void visit(const ast::Break&) {}
  void visit(const ast::Continue&) {}

  void visit(const ast::Give& statement) {
    visit(statement.item);
    visit(statement.channel);
  }

  void visit(const ast::Take& statement) {
    visit(statement.channel);
    seed(statement.name);
  }

  void visit(const ast::When& statement) {
    for (const ast::Branch& branch : statement.branches) {
      visit(branch.condition);
      visitBlock(branch.body);
    }
  }

  void visit(const ast::Reinforce& statement) {
    visit(statement.subject);
    visitBlock(statement.body);
  }

  void visit(const ast::ForEach& statement) {
    visit(statement.subject);
    visitBlock(statement.body, statement.names);
  }

  void visit(const ast::Attempt& statement) {
    visitBlock(statement.body);
    visitBlock(statement.rescue, {&statement.error, 1});
  }

  void visit(const ast::Match& statement) {
    visit(statement.subject);
    for (const ast::Arm& arm : statement.arms) visitBlock(arm.body, arm.target.names);
  }

  void visit(const ast::Weave& statement) {
    weaves_ = true;
    visit(statement.path);
    if (statement.alias) seed(*statement.alias);
    if (!statement.alias && scopeDepth_ == 0) result_.weavesIntoGlobals = true;
  }

  void visit(const ast::Test& statement) {
    if (!variant_.includesTests) return;
    visit(statement.title);
    visitBlock(statement.body);
  }

  void visit(const ast::Expect& statement) {
    visit(statement.subject);
    visit(statement.other);
  }

  const ast::Tree& tree_;
  Variant variant_;
  CompileMeter& meter_;
  Resolution result_;
  std::vector<Variable*> innermost_;  // By symbol.
  Variable* innermostWoven_ = nullptr;
  std::vector<Global> globals_;                                  // By symbol.
  std::vector<std::pair<uint32_t, uint32_t>> seededGlobalUses_;  // Each name's id and symbol, in order.
  bool weaves_ = false;
  uint32_t functionDepth_ = 0;
  uint32_t scopeDepth_ = 0;  // The top level's names are globals, not variables.
  size_t candidateCount_ = 0;
};

}  // namespace

Resolution resolve(const ast::Tree& tree, Variant variant, CompileMeter& meter) {
  return Resolver(tree, variant, meter).run();
}

}  // namespace myxo
