#include "myxo/python/syntax/scopes.h"

#include "base/diagnostic.h"
#include "base/text.h"

namespace myxo::python {
namespace {

constexpr uint64_t kScopeBytes = 96;

// A name is local if its function binds it anywhere, so the uses are resolved only once all have been seen.
class Resolver {
 public:
  Resolver(Scopes& scopes, CompileMeter& meter) : scopes_(scopes), meter_(meter) {}

  void run(Node& body) {
    visit(body, scopes_.all.emplace_back(), nullptr);
    for (const Use& use : uses_) {
      if (use.name->isTarget && use.binder->outer && !use.binder->declarations.contains(use.name->text)) {
        meter_.add(kScopeBytes);
        use.binder->variables[use.name->text].frame = use.binder->frame;
      }
    }
    for (const Use& use : uses_) settle(use);
  }

 private:
  struct Use {
    Node* name;
    const Node* within;
    Scope* scope;
    Scope* binder;  // Where it is bound, if it is a target.
    bool isUnbound;
  };

  Scope& open(Node& node, Scope& outer) {
    meter_.add(kScopeBytes);
    Scope& scope = *(node.scope = &scopes_.all.emplace_back());
    scope.outer = &outer;
    scope.isComprehension = node.form == Form::Comprehension || node.isLoose;
    if (node.form == Form::Comprehension) scope.frame = outer.frame;
    return scope;
  }

  void visit(Node& node, Scope& scope, const Node* within, bool unbinds = false) {
    if (node.form == Form::Function) {
      Scope& inner = open(node, scope);
      for (size_t i = 1; i < node.parts.size(); ++i) {
        visit(node[i][0], inner, &node);
        if (node[i].parts[1]) visit(node[i][1], scope, &node);
      }
      return visit(node[0], inner, &node);
    }
    if (node.form == Form::Global || node.form == Form::Nonlocal) scope.declarations[node.text] = &node;
    if (node.form == Form::Name || node.form == Form::Nonlocal) {
      Scope* binder = &scope;
      while (within->form == Form::Walrus && binder->isComprehension) binder = binder->outer;
      uses_.push_back({&node, within, &scope, binder, unbinds && node.isTarget});
    }
    Scope& inner = node.form == Form::Comprehension ? open(node, scope) : scope;
    for (size_t i = 0; i < node.parts.size(); ++i) {
      if (node.parts[i])
        visit(node[i], i == 0 ? scope : inner, &node,
              unbinds || node.form == Form::Delete || node.form == Form::Unbind);
    }
  }

  static Variable* find(Scope* scope, std::string_view name) {
    for (; scope; scope = scope->outer) {
      if (const auto found = scope->variables.find(name); found != scope->variables.end()) return &found->second;
      const auto declared = scope->declarations.find(name);
      if (declared != scope->declarations.end() && declared->second->form == Form::Global) break;
    }
    return nullptr;
  }

  void settle(const Use& use) {
    Node& name = *use.name;
    meter_.add(1);
    Variable* const variable = name.variable = find(use.scope, name.text);
    if (variable) {
      variable->isCaptured = variable->isCaptured || variable->frame != use.scope->frame;
      variable->isEverUnbound = variable->isEverUnbound || use.isUnbound;
      variable->changesInExpression =
          variable->changesInExpression || (name.isTarget && use.within->form == Form::Walrus);
    } else if (name.form == Form::Nonlocal) {
      throw Diagnostic{"unknown-name", name.span, concat({"no function around this one has ", quote(name.text)}),
                       "for a name of the top level, write `global`"};
    } else if (name.isTarget && use.within->form != Form::Update) {
      scopes_.boundGlobals.insert(name.text);
    } else {
      const bool isCalled = use.within->form == Form::Call && use.within->parts[0] == &name;
      scopes_.globalReads.push_back({&name, isCalled ? use.within : nullptr});
    }
  }

  Scopes& scopes_;
  CompileMeter& meter_;
  std::vector<Use> uses_;
};

}  // namespace

void resolve(Node& body, Scopes& scopes, CompileMeter& meter) { Resolver(scopes, meter).run(body); }

}  // namespace myxo::python
