// fence.h: decides whether a capability call may reach the host, and keeps the budgets. It makes no call and writes
// no ledger: vm/capability_calls.h does both, and is a run's only way to `judge`.
//
// Everything is checked before anything is reserved, so a refusal leaves every budget as it was.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/decimal.h"
#include "myxo/fence/capability.h"
#include "myxo/object/budget.h"
#include "myxo/object/value.h"

namespace myxo {

// One party's budget for one capability, and what has been spent of it.
class Account {
 public:
  static constexpr uint32_t kBytes = 64 + DecimalSum::kBytes;

  Bounds bounds;

  // It counts calls in flight too.
  [[nodiscard]] const DecimalSum& spent() const { return spent_; }
  [[nodiscard]] double calls() const { return calls_; }

  void reserve(double amount);
  void settle(double amount, bool keepsAmount, bool keepsCall);

 private:
  DecimalSum spent_;
  double calls_ = 0;
};

// What one instance of a file may call.
struct Authority {
  uint32_t id = 0;
  std::string_view moduleKey;
  bool isModule = false;
  Authority* weaver = nullptr;              // Null for the main script, and for a module woven with no grant.
  uint32_t weaverCount = 0;                 // Every call walks the chain, so its length is limited.
  std::span<const std::string_view> grant;  // Sorted.
  std::map<std::string_view, Account> manifest;

  void declare(std::string_view name, const Bounds& bounds) { manifest[name].bounds.tighten(bounds); }
};

struct Refusal {
  std::string_view code;
  std::string message;
  std::string hint;
};

// The fence's answer for one call.
struct Verdict {
  std::optional<Refusal> refusal;
  std::optional<double> amount;  // For the ledger: set if a meter or a budget looks at it.
  double charge = 0;
  std::vector<Account*> accounts;  // The script's; the host's own is implied.
  uint32_t capability = 0;
};

struct FenceRules {
  bool requiresManifest = false;
  bool allowsUnsafe = false;
};

class Fence {
 public:
  // Stands for a capability that a file declares and the host does not grant.
  static constexpr uint32_t kUngranted = UINT32_MAX;

  Fence(std::span<const Capability> capabilities, FenceRules rules);

  // `site` holds the call and `namer` named the capability. Both must be allowed it, and both pay.
  Verdict judge(uint32_t capability, std::span<const Value> arguments, Authority& site, Authority& namer,
                Budget& budget);
  void reserve(const Verdict& verdict);
  void settle(const Verdict& verdict, CallOutcome outcome);

  // Why `file` may neither call nor grant this capability, whatever the arguments, if it may not.
  std::optional<Refusal> judgeAccess(Authority& file, std::string_view name) const;

  [[nodiscard]] std::optional<uint32_t> indexOf(std::string_view name) const;

 private:
  std::optional<Refusal> authorize(Authority& file, std::string_view name, bool isUnsafe,
                                   std::vector<Account*>& accounts) const;
  std::optional<Refusal> measure(Verdict& verdict, std::span<const Value> arguments, Budget& budget) const;

  [[nodiscard]] double hostChargeOf(const Verdict& verdict) const;

  std::span<const Capability> capabilities_;
  std::vector<Account> hostAccounts_;
  std::map<std::string_view, uint32_t> indexes_;
  FenceRules rules_;
};

}  // namespace myxo
