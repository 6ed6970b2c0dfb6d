// myxo_tests.h: what passes between a Myxo candidate and the tests that weave it. Running them is the host's job.
// A file that doesn't parse gives nothing here, and is the run's to report.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace myxo::lc {

// What `artifact` must change before `tests` can judge it, or empty.
// A module already can't see its weaver's names, and its own `test` blocks never run. Two ways to sway a verdict are
// left: to expose a name that the tests rely on, and to meet an expectation on a test's behalf.
std::string tamperingProblem(std::string artifact, std::string tests);

// The input of a failed test, which is all of the tests that a model may see: by line, the subject of that line's only
// `expect`, if it is a call whose arguments are plain data.
std::map<uint32_t, std::string> testedCalls(std::string tests);

}  // namespace myxo::lc
