// lc_target.cpp: LC's checker and interpreter. An input is a contract, its flow, and then the texts of the host's
// replies.
#include <utility>

#include "lc/runtime/flow_run.h"
#include "targets.h"

namespace myxo::fuzz {
namespace {

using namespace lc;

// The host keeps a flow's clock, so a flow that keeps asking is its to stop.
constexpr int kMostRequests = 24;

Reply anyReply(const std::string& text, Dice& dice) {
  if (dice.oneIn(40)) return {.error = text};
  Reply reply{.models = {{"tiny", "Tiny", "llamacpp", 10}, {"coder", text, "other", 3e9}},
              .contextSize = dice.pick({0.0, 300.0, 4096.0, 4096.0, 4096.0, 4096.0, 1e6}),
              .isTruncated = dice.oneIn(10),
              .status = dice.pick({Status::Pass, Status::Pass, Status::Fail, Status::Unknown})};
  if (!dice.oneIn(10)) reply.text = reply.answer.text = text;
  reply.answer.hasFence = dice.oneIn(20);
  return reply;
}

}  // namespace

void fuzzLc(std::string_view input, Dice& dice) {
  std::vector<std::string> files = filesOf(input);
  files.resize(std::max<size_t>(files.size(), 3));
  const Sources sources{files[0], files[1]};
  const std::vector<Evaluator> evaluators{{"calculator-v1", "calculator-arithmetic-v1", "1"},
                                          {"calculator-v1", "tests", "1", ".test.js"}};
  FlowRun run({"id", "Synthesis/Abacus/Abacus", sources, evaluators});
  for (const Module::File* file : {&run.module().specFile, &run.module().flowFile}) {
    for (const Diagnostic& found : file->diagnostics) requireText(found.message + file->source.excerpt(found.span));
  }

  int requests = 0;
  for (run.advance(); const std::optional<Request>& request = run.request(); run.advance()) {
    if (const auto* generate = std::get_if<Generate>(&*request)) requireText(generate->prompt.user);
    run.reply(anyReply(files[2 + dice.below(files.size() - 2)], dice));
    if (++requests == kMostRequests) run.stop({Outcome::Cancelled});
  }

  require(run.ending().has_value(), "a flow that asks nothing has ended");
  const auto [outcome, reason] = run.ending().value_or(Ending{});
  requireText(reason);
  for (const auto& [path, content] : run.files()) requireText(content);
  if (outcome != Outcome::Accepted) return;
  require(run.evidence() && evidenceProblem(*run.evidence(), sources, run.files(), evaluators).empty(),
          "an accepted run has fresh, passing evidence");
}

}  // namespace myxo::fuzz
