#include "myxo/fence/fence.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "base/text.h"
#include "myxo/object/describe.h"
#include "myxo/object/meshes.h"
#include "myxo/object/sealed.h"

namespace myxo {
namespace {

std::string nameOf(const Authority& file) {
  return file.isModule ? concat({"the module ", quote(file.moduleKey)}) : "the script";
}

Refusal refuse(std::string_view code, std::string_view name, std::string_view reason, std::string hint) {
  return {code, concat({quote(name), " is refused: ", reason}), std::move(hint)};
}

std::optional<Refusal> checkBudget(const Account& account, const Verdict& verdict, bool hasAmount,
                                   std::string_view name, bool isHosts) {
  const Bounds& bounds = account.bounds;
  const std::string_view whose = isHosts ? "the host's" : "the declared";
  const double amount = verdict.charge;
  if (account.calls() + 1 > bounds.perRun) {
    return refuse("over-per-run", name, concat({whose, " limit is ", bounds.perRun, " per run, and it is used up"}),
                  "make fewer calls, or handle the refusal with `attempt`");
  }
  if (hasAmount && amount > bounds.max) {
    return refuse("over-max", name, concat({amount, " is over ", whose, " max of ", bounds.max, " a call"}),
                  concat({"an amount of up to ", bounds.max, " is allowed"}));
  }
  if (bounds.total == kUnbounded) return std::nullopt;
  DecimalSum after = account.spent();
  after.add(amount);
  if (!after.exceeds(bounds.total)) return std::nullopt;
  return refuse("over-total", name,
                concat({amount, " more would pass ", whose, " total of ", bounds.total, ", with ",
                        account.spent().toNumber(), " spent"}),
                concat({account.spent().shortOf(bounds.total), " is left"}));
}

}  // namespace

void Account::reserve(double amount) {
  spent_.add(amount);
  ++calls_;
}

void Account::settle(double amount, bool keepsAmount, bool keepsCall) {
  if (!keepsAmount) spent_.add(amount, -1);
  if (!keepsCall) --calls_;
}

Fence::Fence(std::span<const Capability> capabilities, FenceRules rules)
    : capabilities_(capabilities), hostAccounts_(capabilities.size()), rules_(rules) {
  for (size_t i = 0; i < capabilities.size(); ++i) {
    hostAccounts_[i].bounds = capabilities[i].bounds;
    indexes_.emplace(capabilities[i].name, i);
  }
}

std::optional<uint32_t> Fence::indexOf(std::string_view name) const {
  const auto found = indexes_.find(name);
  return found == indexes_.end() ? std::nullopt : std::optional(found->second);
}

// Follows the chain of weavers up to the main script, gathering the accounts that a call would draw on.
std::optional<Refusal> Fence::authorize(Authority& file, std::string_view name, bool isUnsafe,
                                        std::vector<Account*>& accounts) const {
  if (isUnsafe && !rules_.allowsUnsafe) {
    return refuse("unsafe", name, "it is unsafe, and the host has not allowed unsafe natives",
                  "only the host can, with `allowUnsafe`");
  }
  for (Authority* link = &file; link; link = link->weaver) {
    if (const auto declared = link->manifest.find(name); declared != link->manifest.end()) {
      accounts.push_back(&declared->second);
    } else if (link->isModule || !link->manifest.empty() || rules_.requiresManifest || isUnsafe) {
      return refuse(
          "undeclared", name, concat({nameOf(*link), " does not declare it"}),
          concat({"add `needs ", abbreviate(name), "` at the top of ", link->isModule ? "that module" : "the script"}));
    }
    if (link->isModule && !std::ranges::binary_search(link->grant, name)) {
      return refuse("not-granted", name, concat({nameOf(*link), " was not granted it"}),
                    concat({"its weaver must write `weave \"...\" granting ", abbreviate(name), "`"}));
    }
  }
  return std::nullopt;
}

std::optional<Refusal> Fence::judgeAccess(Authority& file, std::string_view name) const {
  const std::optional<uint32_t> index = indexOf(name);
  std::vector<Account*> accounts;
  return authorize(file, name, index && capabilities_[*index].isUnsafe, accounts);
}

// Works out the call's amount, and checks it against every account.
std::optional<Refusal> Fence::measure(Verdict& verdict, std::span<const Value> arguments, Budget& budget) const {
  const Capability& capability = capabilities_[verdict.capability];
  const bool isMetered = capability.isMetered();
  Bounds tightest;
  for (const Account* account : verdict.accounts) tightest.tighten(account->bounds);

  if (capability.isTool && capability.meter == Meter::None && tightest.boundsAmounts() && arguments.size() > 1) {
    return refuse("bad-amount", capability.name, "it has a bound, and nothing says which argument is its amount",
                  "bound it by `per_run`, or have the host meter it by a field");
  }

  Value amount = arguments.empty() ? Value() : arguments.front();
  if (capability.meter == Meter::Count) amount = 1.0;
  if (capability.meter == Meter::Field && capability.isTool && (arguments.size() > 1 || !amount.isMesh())) {
    amount = capability.fieldPosition < arguments.size() ? arguments[capability.fieldPosition] : Value();
  } else if (capability.meter == Meter::Field) {
    const Mesh::Entry* field = amount.isMesh() ? find(budget, *amount.mesh(), capability.field) : nullptr;
    amount = field ? field->value : Value();
  }

  const bool isValid = amount.number() >= 0 && std::isfinite(amount.number());
  const bool needsAmount =
      isMetered || ((amount.isNumber() || isSealed(amount)) && tightest.boundsAmounts()) || tightest.max != kUnbounded;
  if (needsAmount && !isValid) {
    return refuse("bad-amount", capability.name,
                  concat({"its amount must be a finite number of 0 or more, but is ", describe(amount)}),
                  capability.meter == Meter::Field
                      ? concat({"pass a mesh such as `{ \"", abbreviate(capability.field), "\": 5 }`"})
                      : "the amount is the first argument");
  }
  // An amount that no budget looks at today is still counted: a later entry of a session may set one.
  verdict.charge = isValid ? amount.number() : 1;
  if (isMetered || tightest.boundsAmounts()) verdict.amount = verdict.charge;

  for (const Account* account : verdict.accounts) {
    if (auto refusal = checkBudget(*account, verdict, isValid, capability.name, false)) return refusal;
  }
  return checkBudget(hostAccounts_[verdict.capability], verdict, isValid, capability.name, true);
}

Verdict Fence::judge(uint32_t capability, std::span<const Value> arguments, Authority& site, Authority& namer,
                     Budget& budget) {
  const Capability& terms = capabilities_[capability];
  Verdict verdict{.capability = capability};
  verdict.refusal = authorize(site, terms.name, terms.isUnsafe, verdict.accounts);
  if (!verdict.refusal && &namer != &site) {
    // The two chains end alike, and an account on both must pay only once.
    std::vector<Account*> others;
    verdict.refusal = authorize(namer, terms.name, terms.isUnsafe, others);
    const auto shared = std::ranges::mismatch(std::views::reverse(others), std::views::reverse(verdict.accounts));
    verdict.accounts.insert(verdict.accounts.end(), others.begin(), shared.in1.base());
  }
  if (!verdict.refusal) verdict.refusal = measure(verdict, arguments, budget);
  return verdict;
}

// The host's bounds never change, so without a total there is nothing to add up.
double Fence::hostChargeOf(const Verdict& verdict) const {
  return capabilities_[verdict.capability].bounds.total == kUnbounded ? 0 : verdict.charge;
}

void Fence::reserve(const Verdict& verdict) {
  for (Account* account : verdict.accounts) account->reserve(verdict.charge);
  hostAccounts_[verdict.capability].reserve(hostChargeOf(verdict));
}

void Fence::settle(const Verdict& verdict, CallOutcome outcome) {
  const bool hasPaid =
      outcome == CallOutcome::Returned || outcome == CallOutcome::Unknown || outcome == CallOutcome::NotData;
  const bool mayHavePaid = hasPaid || outcome == CallOutcome::Threw;
  for (Account* account : verdict.accounts) account->settle(verdict.charge, hasPaid, reachedNative(outcome));
  hostAccounts_[verdict.capability].settle(hostChargeOf(verdict), mayHavePaid, reachedNative(outcome));
}

}  // namespace myxo
