// host.h: what the analyses know of the host that would run a script.
#pragma once

#include <string>
#include <vector>

#include "myxo/fence/fence.h"

namespace myxo {

struct WovenSource {
  std::string path;  // As it is written in the `weave`.
  std::string source;
};

struct Host {
  // False if the caller said nothing of capabilities, as an editor can't. Then a declared one may well be granted.
  bool listsCapabilities = false;
  std::vector<Capability> capabilities;
  FenceRules fenceRules;
  std::vector<std::string> globals;
  // Then `modules` has each file that the script weaves by a plain path, if it could be loaded.
  bool listsModules = false;
  std::vector<WovenSource> modules;
};

}  // namespace myxo
