// run_batch.cpp: runs the programs of tests/properties natively. It reads a list of jobs from standard input and writes
// a list of results, both in wire format. What the results must be is for the tests to say.
#include <algorithm>
#include <iostream>
#include <iterator>
#include <map>
#include <stdexcept>

#include "allocation_failure.h"
#include "base/text.h"
#include "host/host.h"

namespace myxo::test {
namespace {

const Data& at(const Data& mesh, std::string_view key) {
  return mesh.items.at(std::ranges::find(mesh.keys, key) - mesh.keys.begin());
}

Data countData(uint64_t count) { return numberData(static_cast<double>(count)); }

Job jobOf(const Data& request) {
  Job job{.source = at(request, "source").text, .sliceSteps = static_cast<uint32_t>(at(request, "slice").number)};
  const Data& modules = at(request, "modules");
  for (const std::string& path : modules.keys) job.modules[path] = at(modules, path).text;
  job.options.isStrict = at(request, "strict").isLive();
  job.options.globals = toWire(at(request, "globals"));
  return job;
}

Data runOnce(const Job& job) {
  const Transcript run = runJob(job);
  Data audit{.tag = WireTag::List};
  for (const auto& [capability, outcome] : run.audit)
    audit.items.push_back(textData(concat({capability, ":", outcome})));
  return {.tag = WireTag::Mesh,
          .items = {run.failure ? Data() : fromWire(run.value), textData(run.output),
                    run.failure ? textData(toText(*run.failure)) : Data(), audit, countData(run.steps),
                    countData(run.peakBytes)},
          .keys = {"value", "output", "error", "audit", "steps", "peakBytes"}};
}

std::string endingOf(const Job& job, const Transcript& plain) try {
  const Transcript run = runJob(job);
  if (!plain.output.starts_with(run.output)) return "other output";
  if (run.failure && run.failure->code == "max-memory") return concat({run.failure->kind, " max-memory"});
  const auto textOf = [](const Transcript& each) { return each.failure ? toText(*each.failure) : each.value; };
  return run.output == plain.output && textOf(run) == textOf(plain) ? "unchanged" : "another result";
} catch (const std::bad_alloc&) {
  return "bad_alloc reached the host";
}

// Fails the first allocation of a run, then the second, and so on. Gives how often the runs ended in each way.
Data starve(Job job) {
  const Transcript plain = runJob(job);
  int64_t remaining = 0;
  job.script = std::make_shared<Script>(job.source, std::nullopt);
  job.advance = [&remaining](Run& run, uint32_t steps) {
    const AllocationFailure failure(remaining);
    return run.advance(steps);
  };

  std::map<std::string, uint64_t> endings;
  // The first sweep fails the compiler's allocations, until the script has its program. Those of the run then come
  // sooner, so it takes a second sweep to fail them all.
  for (int sweep = 0; sweep < 2; ++sweep) {
    int64_t spared = 0;
    do {
      remaining = spared++;
      ++endings[endingOf(job, plain)];
    } while (remaining < 0);
  }

  Data counts{.tag = WireTag::Mesh};
  for (const auto& [ending, count] : endings) {
    counts.keys.push_back(ending);
    counts.items.push_back(countData(count));
  }
  return counts;
}

}  // namespace
}  // namespace myxo::test

int main(int argc, char** argv) try {
  using namespace myxo::test;
  const std::string_view mode = argc == 2 ? argv[1] : "";
  if (mode != "run" && mode != "starve") throw std::invalid_argument("usage: myxo_batch run|starve <JOBS >RESULTS");
  const auto perform = [&](const Job& job) { return mode == "run" ? runOnce(job) : starve(job); };

  const Data requests = fromWire(std::string(std::istreambuf_iterator<char>(std::cin), {}));
  Data results{.tag = myxo::WireTag::List};
  for (const Data& request : requests.items) results.items.push_back(perform(jobOf(request)));
  std::cout << toWire(results);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
