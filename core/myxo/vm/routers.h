// routers.h: the Physarum rule that `route` and `schedule` share. Work flows toward whichever provider has lately been
// quick and sound, and a trickle always goes to the rest, so that one that recovers is noticed.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "myxo/object/objects.h"

namespace myxo {

struct Machine;

struct Provider {
  Value agent;
  std::string name;
  double conductance = 1;
  double credit = 0;

  void succeeded(double ms);
  void failed();
};

// A router or a pool. It belongs to a file, and lasts as long as the run.
struct Router {
  Native native;  // What calling it calls.
  bool isPool = false;
  std::vector<Provider> providers;

  // Gives every provider its share for one more piece of work. Returns what the one that does it must pay.
  double grantCredit();
  // The provider with the most credit, among those whose item in `excluded` isn't live. There must be one.
  [[nodiscard]] uint32_t richest(const List& excluded) const;
};

// The calling file's router of this name, made if need be. Raises an error if it has other providers.
Router& routerNamed(Machine& machine, const String& name, const List& providers, bool isPool);

}  // namespace myxo
