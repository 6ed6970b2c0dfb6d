// lc_test.cpp: LC's core under the sanitizers. tests/lc/ covers its behaviour in depth, through the package.
#include <gtest/gtest.h>

#include "base/sha256.h"
#include "base/text.h"
#include "lc/runtime/flow_run.h"
#include "lc/runtime/replies.h"

namespace myxo::lc {
namespace {

constexpr std::string_view kSpec = R"(module Demo version "1" {
  target { language = JavaScript; }
  description = "Say \"right\" \u00e9.";
  artifacts { file "a.txt"; file "b.txt"; }
  evaluate "words" { hard word = Pass("says-right"); soft other = Pass("nobody"); }
})";

constexpr std::string_view kFlow = R"(implement Demo using "words" {
  limit iterations 4, time 1m, cost 0usd; policy = "local-files-v1"; /* a comment */
  dev = await models.load(models.select(await models.list(), max_size = 1KiB, prefer = "tiny"));
  spec = freeze(Demo.spec); work = checkout("out"); feedback = none;
  design = await dev.propose(spec, inspect(["notes.md"]));
  while (!accepted(work, spec)) {
    work = await dev.revise(work, spec, design, feedback);
    proof = await evaluate(work, spec); verdict = verify(spec, proof); checkpoint(work);
    if (verdict.status == Pass) { return accept(work, proof); } else if (stagnant(2)) { continue; }
    review = await dev.inspect(work, design, proof);
    feedback = merge(verdict.violations, review.notes, [1 + 2, -3s]);
  }
})";

std::vector<Evaluator> evaluators() { return {{"words", "says-right", "1"}}; }

// The model writes "right" from its `turning`-th reply on.
Ending runToEnd(FlowRun& run, int turning) {
  for (run.advance(); run.request(); run.advance()) {
    const Request request = run.request().value_or(Request{});
    Reply reply{.text = "some text", .models = {{"tiny", "Tiny", "llamacpp", 10}}, .contextSize = 2048};
    if (std::holds_alternative<Generate>(request)) {
      reply.text = concat({R"({"content": ")", --turning > 0 ? "wrong" : "right", R"("})"});
    }
    if (std::holds_alternative<FindPart>(request)) reply.text.reset();
    if (const auto* fit = std::get_if<FitReply>(&request)) reply.text = fit->reply;
    if (std::holds_alternative<RunGate>(request)) {
      reply.status = run.files().at("a.txt") == "right" ? Status::Pass : Status::Fail;
    }
    reply.answer.text = reply.text.value_or("");
    run.reply(reply);
  }
  return run.ending().value_or(Ending{Outcome::Cancelled, "it never ended"});
}

Launch launch() { return {"id", "Synthesis/Demo/Demo", {std::string(kSpec), std::string(kFlow)}, evaluators()}; }

TEST(Sha256, GivesThePublishedDigests) {
  EXPECT_EQ(sha256(""), "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
  EXPECT_EQ(sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST(Lc, ARepairLoopIsAcceptedAndItsEvidenceHolds) {
  FlowRun run(launch());
  const Ending ending = runToEnd(run, 7);
  ASSERT_EQ(ending.outcome, Outcome::Accepted) << ending.reason;
  ASSERT_NE(run.evidence(), nullptr);
  EXPECT_EQ(evidenceProblem(*run.evidence(), launch().sources, run.files(), evaluators()), "");
  EXPECT_NE(evidenceProblem(*run.evidence(), launch().sources, {{"a.txt", "edited"}}, evaluators()), "");
  EXPECT_NE(evidenceProblem(*run.evidence(), launch().sources, run.files(), {}), "");
}

TEST(Lc, AModelThatNeverGetsItRightRunsOutOfIterations) {
  FlowRun run(launch());
  EXPECT_EQ(runToEnd(run, 1000).reason, "the flow used all of its 4 iterations");
}

TEST(Lc, EveryCutShortFileIsAnError) {
  for (size_t size = 0; size < kSpec.size(); ++size) {
    EXPECT_FALSE(Module(std::string(kSpec.substr(0, size)), std::string(kFlow), "Demo", evaluators()).isValid())
        << size;
  }
  for (size_t size = 0; size < kFlow.size(); ++size) {
    EXPECT_FALSE(Module(std::string(kSpec), std::string(kFlow.substr(0, size)), "Demo", evaluators()).isValid())
        << size;
  }
}

TEST(Lc, AFlowWithAnyOneCharacterDroppedStillEnds) {
  for (size_t place = 0; place < kFlow.size(); ++place) {
    Launch damaged = launch();
    damaged.sources.flow.erase(place, 1);
    FlowRun run(std::move(damaged));
    EXPECT_NE(runToEnd(run, 3).outcome, Outcome::Cancelled) << place;
  }
}

}  // namespace
}  // namespace myxo::lc
