// builtins_test.cpp: holds every row of the builtin table to what it says.
#include <gtest/gtest.h>

#include <set>

#include "base/text.h"
#include "host/host.h"
#include "myxo/bytecode/builtin.h"

namespace myxo::test {
namespace {

TEST(Builtins, EachExampleGivesItsResult) {
  forEachBuiltin([](const Builtin& builtin) {
    SCOPED_TRACE(builtin.example);
    EXPECT_NE(builtin.example.find(builtin.name), std::string_view::npos);
    const Transcript transcript = runJob({.source = concat({"emit [", builtin.example, "]"})});
    EXPECT_EQ(transcript.failure ? toText(*transcript.failure) : transcript.output,
              concat({"[", builtin.exampleResult, "]\n"}));
  });
}

TEST(Builtins, EachHasItsOwnNameAndASummary) {
  std::set<std::string_view> names;
  forEachBuiltin([&](const Builtin& builtin) {
    EXPECT_TRUE(names.insert(builtin.name).second) << builtin.name;
    EXPECT_FALSE(builtin.summary.empty()) << builtin.name;
  });
}

// Only a limit can end this script early, and the sanitizers watch the rest.
TEST(Builtins, AnyArgumentsGiveAResultOrARescuableError) {
  constexpr std::string_view kTryEverything = R"(
    agent awkward() {
      seed ring = [1]
      push(ring, ring)
      report [void, 0, -1, 2.5, -1e300, sqrt(-1), "", "é🙂", [], ["b", 1], ring, { k: 1 }, len, agent(...xs) { }]
    }
    agent try_all(f) {
      attempt { f() } rescue e { }
      for each a in awkward() {
        attempt { f(a) } rescue e { }
        for each b in awkward() {
          attempt { f(a, b) } rescue e { }
          when most > 2 { for each c in awkward() { attempt { f(a, b, c) } rescue e { } } }
        }
      }
    }
  )";
  forEachBuiltin([&](const Builtin& builtin) {
    // These remove the script's own names.
    if (builtin.name == "prune" || builtin.name == "metabolize") return;
    const Transcript transcript = runJob(
        {.source = concat({kTryEverything, "seed most = ", builtin.parameters.most, " try_all(", builtin.name, ")"})});
    if (transcript.failure) {
      EXPECT_EQ(transcript.failure->kind, "limit") << builtin.name << ": " << toText(*transcript.failure);
    }
  });
}

}  // namespace
}  // namespace myxo::test
