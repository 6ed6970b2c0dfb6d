// run_script.cpp: runs one script natively with the test host and no limits, for a profiler or a debugger.
#include <exception>
#include <iostream>

#include "host/host.h"
#include "host/text_file.h"

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("usage: myxo_run FILE");
  myxo::test::Job job{.source = myxo::test::readFile(argv[1])};
  job.options.limits = {.steps = myxo::kNoLimit, .memory = myxo::kNoLimit, .output = myxo::kNoLimit};

  const myxo::test::Transcript transcript = runJob(job);
  std::cout << transcript.output;
  if (transcript.failure) std::cerr << toText(*transcript.failure) << '\n';
  std::cerr << transcript.steps << " steps, " << transcript.peakBytes << " bytes at the peak\n";
  return transcript.failure ? 1 : 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
