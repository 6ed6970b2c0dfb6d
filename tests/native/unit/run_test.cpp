// run_test.cpp: the state machine as a host drives it, answers out of turn included.
#include <gtest/gtest.h>

#include "host/host.h"

namespace myxo::test {
namespace {

constexpr uint32_t kSlice = 1000;

Run start(std::string source, RunOptions options = {.capabilities = testCapabilities()}) {
  return {std::make_shared<Script>(std::move(source), std::nullopt), std::move(options)};
}

Status advanceUntilStill(Run& run) {
  Status status = Status::Running;
  while (status == Status::Running) status = run.advance(kSlice);
  return status;
}

void answerCall(Run& run, uint32_t seq, CallOutcome outcome, std::string_view text) {
  run.answer({Request::Call, seq, outcome, toWire(textData(text))});
}

std::string_view codeOf(const Run& run) {
  const Outcome* outcome = run.outcome();
  return outcome && outcome->error ? outcome->error->code : "no error";
}

TEST(Run, ReturnsToTheHostAfterEachSlice) {
  auto run = start("reinforce live { }");
  for (int i = 0; i < 3; ++i) EXPECT_EQ(run.advance(kSlice), Status::Running);
  run.stop(StopReason::Cancelled);
  EXPECT_EQ(run.advance(kSlice), Status::Finished);
  EXPECT_EQ(codeOf(run), "cancelled");
  EXPECT_EQ(run.outcome()->steps, 3 * kSlice);
}

TEST(Run, WaitsForItsOwnAnswerAndTakesItOnce) {
  auto run = start("report echo(1)");
  ASSERT_EQ(advanceUntilStill(run), Status::Waiting);
  ASSERT_EQ(run.events().size(), 1U);
  const uint32_t seq = std::get<CallEvent>(run.events().front()).seq;

  answerCall(run, seq + 1, CallOutcome::Returned, "another call's");
  run.answer({Request::Load, seq, CallOutcome::Threw, toWire(textData("no such module"))});
  EXPECT_EQ(advanceUntilStill(run), Status::Waiting);

  answerCall(run, seq, CallOutcome::Returned, "first");
  answerCall(run, seq, CallOutcome::Threw, "second");
  ASSERT_EQ(advanceUntilStill(run), Status::Finished);
  EXPECT_EQ(run.outcome()->value, toWire(textData("first")));
}

TEST(Run, AnAnswerAfterTheEndChangesNothing) {
  auto run = start("emit echo(1)");
  ASSERT_EQ(advanceUntilStill(run), Status::Waiting);
  run.events().clear();
  run.stop(StopReason::Timeout);
  answerCall(run, 1, CallOutcome::Returned, "late");
  run.stop(StopReason::Cancelled);
  EXPECT_EQ(run.advance(kSlice), Status::Finished);
  EXPECT_EQ(codeOf(run), "timeout");
  EXPECT_TRUE(run.events().empty());
}

TEST(Run, CanBeStoppedBeforeItStarts) {
  auto run = start("spend(1)");
  run.stop(StopReason::Cancelled);
  EXPECT_EQ(run.advance(kSlice), Status::Finished);
  EXPECT_EQ(codeOf(run), "cancelled");
  EXPECT_TRUE(run.events().empty());
}

TEST(Run, AsksForTheDeadlineInsideOneLongOperation) {
  auto run = start("seed x = [0]  reinforce 40 times { x = [x, x] }  str(x)", {.isPastDeadline = [] { return true; }});
  advanceUntilStill(run);
  EXPECT_EQ(codeOf(run), "timeout");
}

TEST(Run, ACallWithAnUnknownOutcomeKeepsItsAmount) {
  auto run = start("needs spend(total 5)  attempt { spend(5) } rescue e { spend(1) }");
  ASSERT_EQ(advanceUntilStill(run), Status::Waiting);
  answerCall(run, 1, CallOutcome::Unknown, "no answer came");
  advanceUntilStill(run);
  EXPECT_EQ(codeOf(run), "over-total");
}

}  // namespace
}  // namespace myxo::test
