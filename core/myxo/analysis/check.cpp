#include "myxo/analysis/check.h"

#include <algorithm>
#include <set>

#include "base/sorting.h"
#include "base/spelling.h"
#include "base/text.h"
#include "myxo/analysis/survey.h"
#include "myxo/analysis/woven.h"
#include "myxo/bytecode/builtin.h"
#include "myxo/syntax/habits.h"
#include "myxo/syntax/parse.h"

namespace myxo {
namespace {

// Every word around a syntax error: any of them may have been a `seed` or a `needs`.
std::set<std::string_view> wordsIn(const Source& source, const std::vector<Span>& spans) {
  std::set<std::string_view> words{""};  // A missing name is empty.
  for (const Span span : spans) {
    for (std::string_view rest = source.text(span); !rest.empty();) {
      const std::string_view word = leadingWord(rest);
      words.insert(word);
      rest.remove_prefix(std::max<size_t>(word.size(), 1));
    }
  }
  return words;
}

class Checker {
 public:
  Checker(const Source& source, const ast::Tree& tree, const Host& host, std::vector<Diagnostic>& found)
      : source_(source),
        tree_(tree),
        host_(host),
        found_(found),
        survey_(tree),
        fence_(host.capabilities, host.fenceRules),
        doubted_(wordsIn(source, tree.broken)),
        hostGlobals_(host.globals.begin(), host.globals.end()),
        woven_(doubted_.contains("weave") ? std::nullopt : wovenNames(tree, host, found)) {
    for (const ast::Need* need : survey_.needs) authority_.declare(tree.text(need->name), need->bounds);
  }

  void run() {
    for (const Survey::Use& use : survey_.uses) {
      if (found_.size() < kMostDiagnostics && !doubted_.contains(tree_.text(use.name))) checkUse(use);
    }
    checkLostUpdates();
    for (const ast::Name& grant : survey_.grants) checkAuthority(grant, Severity::Error);
    for (const ast::Need* need : survey_.needs) {
      const std::string_view name = tree_.text(need->name);
      if (!fence_.indexOf(name) && !doubted_.contains(name) && !reportedUngranted_.contains(need->name.symbol)) {
        reportUngranted(need->name, Severity::Warning);
      }
    }
  }

 private:
  void report(Severity severity, std::string_view code, const ast::Name& at, std::string message, std::string hint) {
    if (found_.size() < kMostDiagnostics)
      found_.push_back({code, at.span, std::move(message), std::move(hint), severity});
  }

  // `seed t = t + x` in a loop makes a new `t` for that turn. If nothing reads it, an assignment was meant.
  void checkLostUpdates() {
    std::vector<bool> isRead(survey_.names.variables.size());
    std::set<std::pair<uint32_t, uint32_t>> places;  // The symbol and offset of each use.
    for (const Survey::Use& use : survey_.uses) {
      const auto& [candidates, certain] = survey_.names.references[use.name.id];
      for (const Variable* candidate : candidates) isRead[candidate->id] = true;
      if (certain) isRead[certain->id] = true;
      places.emplace(use.name.symbol, use.name.span.begin);
    }
    for (const ast::Statement* statement : survey_.seedsInLoops) {
      const ast::Name& name = std::get<ast::Seed>(statement->node).name;
      const auto next = places.lower_bound({name.symbol, name.span.end});
      const bool readsOuter = next != places.end() && next->first == name.symbol && next->second < statement->span.end;
      const Variable* local = survey_.names.references[name.id].variable;
      if (!readsOuter || !local || isRead[local->id] || !tree_.broken.empty()) continue;
      report(Severity::Error, "lost-update", name,
             concat({"this makes a new ", quote(tree_.text(name)),
                     " that nothing reads, and leaves the outer one as it was"}),
             concat({"leave out `seed`: `", tree_.text(name), " = ",
                     abbreviate(source_.text(std::get<ast::Seed>(statement->node).value.span)), "`"}));
    }
  }

  void checkUse(const Survey::Use& use) {
    const auto& [candidates, local] = survey_.names.references[use.name.id];
    if (!candidates.empty()) return;
    if (local) {
      if (!local->isRebound() && !local->isWeavable) checkCall(use, survey_.agentsOfLocals[local->id]);
      return;
    }
    const std::string_view name = tree_.text(use.name);
    if (survey_.names.weavesIntoGlobals || doubted_.contains("weave")) {
      if (!woven_ || woven_->contains(name)) return checkIfNative(use, Severity::Warning);
    }

    const Survey::GlobalFacts& facts = survey_.globals[use.name.symbol];
    const Value builtin = builtinNamed(name);
    const bool isHosts = hostGlobals_.contains(name) || fence_.indexOf(name);
    const bool isPredefined = isHosts || !builtin.isAbsent();
    // An agent may be called at any time, but the top level runs in order.
    const bool mayBeSeeded = facts.seedCount > 0 && (use.isInAgent || !survey_.mayBePredefined(use.name));
    if (!isPredefined && !mayBeSeeded) return reportUnknown(use.name, facts);
    if (facts.isChanged) return;

    if (mayBeSeeded) {
      if (facts.seedCount == 1 && !(isPredefined && survey_.mayBePredefined(use.name))) checkCall(use, facts.agent);
    } else if (isHosts) {
      checkIfNative(use, use.isCalled ? Severity::Error : Severity::Warning);
    } else if (builtin.isBuiltin() && use.isCalled && !authority_.manifest.contains(name)) {
      const Builtin& row = builtinOf(builtin);
      checkCount(use, Severity::Error, row.parameters.fewest, row.parameters.most, usageOf(row));
    }
  }

  void checkCall(const Survey::Use& use, const ast::Agent* agent) {
    if (!agent || !use.isCalled) return;
    const uint32_t most = agent->hasRest() ? kAnyCount : static_cast<uint32_t>(agent->parameters.size());
    checkCount(use, Severity::Error, agent->requiredCount, most,
               concat({"its parameters are ", quote(source_.text(agent->signature))}));
  }

  void checkCount(const Survey::Use& use, Severity severity, uint32_t fewest, uint32_t most, std::string hint) {
    if (use.argumentCount >= fewest && use.argumentCount <= most) return;
    report(severity, "argument-count", use.name, wrongCount(tree_.text(use.name), fewest, most, use.argumentCount),
           std::move(hint));
  }

  void checkIfNative(const Survey::Use& use, Severity severity) {
    const std::optional<uint32_t> index = fence_.indexOf(tree_.text(use.name));
    if (!index || !survey_.mayBePredefined(use.name)) return;
    checkAuthority(use.name, severity);
    const Capability& capability = host_.capabilities[*index];
    if (!use.isCalled) return;
    if (capability.isTool && use.argumentCount == 1 && use.mayPassMesh) return;
    checkCount(use, severity, capability.fewestArguments, capability.mostArguments,
               capability.isTool ? "pass one mesh of named arguments, or each required one in order"
                                 : "the host refuses any other number");
  }

  void checkAuthority(const ast::Name& name, Severity severity) {
    std::optional<Refusal> refusal = fence_.judgeAccess(authority_, tree_.text(name));
    if (!refusal || doubted_.contains(tree_.text(name))) return;
    report(severity, refusal->code, name, std::move(refusal->message), std::move(refusal->hint));
  }

  void reportUngranted(const ast::Name& name, Severity severity) {
    const bool isFirst = reportedUngranted_.insert(name.symbol).second;
    if (!host_.listsCapabilities && !isFirst) return;
    std::string granted;
    for (const Capability& capability : host_.capabilities) addToList(granted, capability.name);
    report(host_.listsCapabilities ? severity : Severity::Warning, "ungranted", name,
           concat({"the script declares ", quote(tree_.text(name)), ", but the host does not grant it"}),
           granted.empty() ? "the host grants no capabilities" : concat({"the host grants ", granted}));
  }

  void reportUnknown(const ast::Name& name, const Survey::GlobalFacts& facts) {
    const std::string_view text = tree_.text(name);
    if (authority_.manifest.contains(text)) return reportUngranted(name, Severity::Error);
    report(Severity::Error, "unknown-name", name, concat({"unknown pathway ", quote(text)}),
           facts.seedCount > 0 ? "it is seeded further down; move that above this line" : hintForUnknown(name));
  }

  [[nodiscard]] std::string hintForUnknown(const ast::Name& name) const {
    const std::string hint = hintForUnknownName(tree_.text(name), [&](NearMiss& nearest) {
      for (const Scope& scope : survey_.names.scopes) {
        if (!scope.span.contains(name.span.begin)) continue;
        for (const Variable* local : scope.variables) nearest.consider(tree_.symbols[local->symbol].text);
      }
      for (size_t symbol = 0; symbol < tree_.symbols.size(); ++symbol) {
        if (survey_.globals[symbol].seedCount > 0) nearest.consider(tree_.symbols[symbol].text);
      }
      for (const std::string& global : host_.globals) nearest.consider(global);
      for (const Capability& capability : host_.capabilities) nearest.consider(capability.name);
      forEachBuiltin([&](const Builtin& builtin) { nearest.consider(builtin.name); });
    });
    return hint.empty() ? concat({"seed it first, in this block or one around it: `seed ", abbreviate(tree_.text(name)),
                                  " = ...`"})
                        : hint;
  }

  const Source& source_;
  const ast::Tree& tree_;
  const Host& host_;
  std::vector<Diagnostic>& found_;
  Survey survey_;
  Fence fence_;
  Authority authority_;
  std::set<std::string_view> doubted_;
  std::set<std::string_view> hostGlobals_;
  std::optional<WovenNames> woven_;  // Without them, any global may be anything.
  std::set<uint32_t> reportedUngranted_;
};

}  // namespace

std::vector<Diagnostic> check(Script& script, const Host& host, const CompileMeter::Check& limits) {
  std::vector<Diagnostic> found;
  try {
    CompileMeter meter(limits);
    const ast::Tree tree = parse(script.source(), meter, &found);
    if (found.empty()) script.program({}, limits);  // The compiler has limits of its own.
    Checker(script.source(), tree, host, found).run();
  } catch (Diagnostic& fatal) {
    found.push_back(std::move(fatal));
  }
  sortBy(found, [](const Diagnostic& each) { return std::pair(each.span.begin, each.code); });
  return found;
}

}  // namespace myxo
