#include "myxo/analysis/plan.h"

#include <algorithm>
#include <cmath>

#include "base/decimal.h"
#include "myxo/analysis/survey.h"
#include "myxo/bytecode/builtin.h"
#include "myxo/syntax/parse.h"

namespace myxo {
namespace {

constexpr std::string_view kNoCapabilitiesGiven =
    "No capabilities were given, so any unknown name that is called is taken for one.";

// The most that `count` amounts of at most `each` can add up to.
double mostSum(double each, double count) {
  if (each == 0 || count == 0) return 0;
  if (each == kUnbounded || count > DecimalSum::kMostTimes) return each * count * (1 + 0x1p-50);
  DecimalSum sum;
  sum.add(each, static_cast<int32_t>(count));
  const double nearest = sum.toNumber();
  return sum.exceeds(nearest) ? std::nextafter(nearest, kUnbounded) : nearest;
}

CapabilityBound boundFor(const Capability& capability, Bounds script) {
  const Bounds& host = capability.bounds;
  Bounds both = script;
  both.tighten(host);
  CapabilityBound bound{.calls = std::floor(both.perRun)};

  if (capability.meter == Meter::Count) {
    bound.calls = both.max < 1 || both.total < 1 ? 0 : std::min(bound.calls, std::floor(host.total));
    bound.worstValue = bound.calls;
    bound.value = std::min(bound.calls, std::floor(script.total));
  } else if (capability.isMetered() || script.max != kUnbounded) {
    bound.worstValue = std::min(host.total, mostSum(std::min(both.max, both.total), bound.calls));
    bound.value = std::min(bound.worstValue, script.total);
  } else if (bound.calls > 0) {
    bound.value = bound.worstValue = kUnbounded;
    bound.notes.emplace_back(
        "The host sets no meter, so a call can carry its value in something other than a number. The script's budget "
        "then only counts it as 1.");
  }

  if (bound.calls == kUnbounded)
    bound.notes.emplace_back("Neither `per_run` nor the host's `perRun` bounds the calls.");
  if (bound.value != kUnbounded && bound.worstValue == kUnbounded) {
    bound.notes.emplace_back(
        "A call that throws gives its amount back to the script's `total`, and the host sets none.");
  }
  if (capability.isUnsafe) bound.notes.emplace_back("It is unsafe: one call can do anything that the host can.");
  return bound;
}

class Planner {
 public:
  Planner(const ast::Tree& tree, const Host& host)
      : tree_(tree), host_(host), survey_(tree), fence_(host.capabilities, host.fenceRules) {}

  Plan run() {
    for (const ast::Need* need : survey_.needs) {
      plan_.declared.insert(tree_.text(need->name));
      declaredBounds_[tree_.text(need->name)].tighten(need->bounds);
    }
    findReferences();
    for (const std::string_view name : plan_.referenced) {
      if (!plan_.declared.contains(name)) plan_.undeclared.insert(name);
    }
    for (const std::string_view name : plan_.declared) {
      if (!plan_.referenced.contains(name)) plan_.unused.insert(name);
      if (host_.listsCapabilities && !fence_.indexOf(name)) plan_.ungranted.insert(name);
      // With no word from the host, the script's own terms are all that is known.
      if (!host_.listsCapabilities) addBound(name, {});
    }
    for (const Capability& capability : host_.capabilities) {
      const bool isWanted = plan_.declared.contains(capability.name) || plan_.referenced.contains(capability.name);
      if (capability.isUnsafe && (isWanted || mayCall(capability))) plan_.unsafe.insert(capability.name);
      if (mayCall(capability)) addBound(capability.name, capability);
    }
    noteBlindSpots();
    return std::move(plan_);
  }

 private:
  void findReferences() {
    const Plan::Names hostGlobals(host_.globals.begin(), host_.globals.end());
    for (const Survey::Use& use : survey_.uses) {
      const std::string_view name = tree_.text(use.name);
      if (!survey_.mayBePredefined(use.name) || hostGlobals.contains(name)) continue;
      const bool isCapability = fence_.indexOf(name) || plan_.declared.contains(name);
      const bool isStranger = use.isCalled && survey_.mustBeGlobal(use.name) && !survey_.names.weavesIntoGlobals &&
                              survey_.globals[use.name.symbol].seedCount == 0 && builtinNamed(name).isAbsent();
      if (isCapability || isStranger) plan_.referenced.insert(name);
      passesOneOn_ = passesOneOn_ || (isCapability && !use.isCalled);
    }
    for (const ast::Name& grant : survey_.grants) plan_.referenced.insert(tree_.text(grant));
  }

  [[nodiscard]] bool mayCall(const Capability& capability) const {
    if (capability.isUnsafe && !host_.fenceRules.allowsUnsafe) return false;
    if (plan_.declared.contains(capability.name)) return true;
    const bool needsDeclaring = host_.fenceRules.requiresManifest || capability.isUnsafe || !survey_.needs.empty();
    return !needsDeclaring && plan_.referenced.contains(capability.name);
  }

  void addBound(std::string_view name, const Capability& capability) {
    plan_.bounds[name] = boundFor(capability, declaredBounds_[name]);
  }

  void noteBlindSpots() {
    if (survey_.weaves) plan_.blindSpots.emplace_back("The modules that the script weaves were not read.");
    if (passesOneOn_) plan_.blindSpots.emplace_back("A capability is used as a value, so its calls may be anywhere.");
    if (!host_.listsCapabilities) plan_.blindSpots.push_back(kNoCapabilitiesGiven);
  }

  const ast::Tree& tree_;
  const Host& host_;
  Survey survey_;
  Fence fence_;
  Plan plan_;
  std::map<std::string_view, Bounds> declaredBounds_;
  bool passesOneOn_ = false;
};

}  // namespace

Plan planOfNames(const Plan::Names& named, const Host& host) {
  Plan found{.declared = named, .referenced = named};
  for (const std::string_view name : named) {
    const auto granted = std::ranges::find(host.capabilities, name, &Capability::name);
    if (granted == host.capabilities.end()) {
      if (host.listsCapabilities) found.ungranted.insert(name);
      if (!host.listsCapabilities) found.bounds[name] = boundFor({}, {});
      continue;
    }
    if (granted->isUnsafe) found.unsafe.insert(name);
    if (!granted->isUnsafe || host.fenceRules.allowsUnsafe) found.bounds[name] = boundFor(*granted, {});
  }
  if (!host.listsCapabilities) found.blindSpots.push_back(kNoCapabilitiesGiven);
  return found;
}

Plan plan(const Script& script, const Host& host) {
  const ast::Tree tree = parse(script.source());
  return Planner(tree, host).run();
}

}  // namespace myxo
