// envelopes.h: the second binary's messages that are not types of the core itself. Views point into the message.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lc/runtime/flow_run.h"
#include "myxo/analysis/grammar.h"
#include "myxo/analysis/reply.h"
#include "myxo/editor/document.h"

namespace myxo::messages {

struct Question {
  std::string_view source;
  Position position;
  editor::Surroundings surroundings;
};

struct ModelReply {
  std::string_view script;
  ReplyHost host;
};

struct ModuleToCheck {
  lc::Sources sources;
  std::optional<std::string> name;
  std::vector<lc::Evaluator> evaluators;
};

struct StoredEvidence {
  lc::Evidence evidence;
  lc::Sources sources;
  lc::Files files;
  std::vector<lc::Evaluator> evaluators;
};

}  // namespace myxo::messages
