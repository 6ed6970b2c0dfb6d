#include "case_file.h"

#include <algorithm>
#include <stdexcept>

#include "base/text.h"
#include "host/text_file.h"
#include "myxo/python/language.h"

namespace myxo::test {
namespace {

[[noreturn]] void reject(std::string_view what, std::string_view text) {
  throw std::runtime_error(concat({"unknown ", what, " ", quote(text)}));
}

// What stands before the first `separator`, and what after it.
std::pair<std::string, std::string> cut(const std::string& text, std::string_view separator) {
  const size_t at = text.find(separator);
  return {text.substr(0, at), at == std::string::npos ? "" : text.substr(at + separator.size())};
}

void applyMeter(Capability& capability, const Data& meter) {
  if (meter.tag == WireTag::Mesh) {
    capability.meter = Meter::Field;
    capability.field = meter.items.at(0).text;
  } else {
    capability.meter = meter.text == "count" ? Meter::Count : Meter::Value;
  }
}

void applyPolicy(std::vector<Capability>& capabilities, const std::string& name, const Data& terms) {
  const auto capability = std::ranges::find(capabilities, name, &Capability::name);
  if (capability == capabilities.end()) {
    reject("native", name);
  }
  for (size_t i = 0; i < terms.keys.size(); ++i) {
    const std::string& term = terms.keys[i];
    const Data& value = terms.items[i];
    if (term == "max") {
      capability->bounds.tighten({.max = value.number});
    } else if (term == "total") {
      capability->bounds.tighten({.total = value.number});
    } else if (term == "perRun") {
      capability->bounds.tighten({.perRun = value.number});
    } else if (term == "unsafe") {
      capability->isUnsafe |= value.isLive();
    } else if (term == "meter") {
      applyMeter(*capability, value);
    } else {
      reject("policy term", term);
    }
  }
}

void applyOption(Job& job, const std::string& name, const Data& value) {
  RunOptions& options = job.options;
  if (name == "maxSteps") {
    options.limits.steps = static_cast<uint64_t>(value.number);
  } else if (name == "maxMemory") {
    options.limits.memory = static_cast<uint64_t>(value.number);
  } else if (name == "maxOutput") {
    options.limits.output = static_cast<uint64_t>(value.number);
  } else if (name == "maxDepth") {
    options.limits.depth = static_cast<uint32_t>(value.number);
  } else if (name == "promoteAt") {
    options.promoteAt = static_cast<uint32_t>(value.number);
  } else if (name == "timeoutMs") {
    job.timeoutMs = value.number;
  } else if (name == "strict") {
    options.isStrict = value.isLive();
  } else if (name == "requireManifest") {
    options.fenceRules.requiresManifest = value.isLive();
  } else if (name == "allowUnsafe") {
    options.fenceRules.allowsUnsafe = value.isLive();
  } else if (name == "moduleLoader") {
    options.canLoadModules = false;
  } else if (name == "globals") {
    options.globals = toWire(value);
  } else if (name == "policy") {
    for (size_t i = 0; i < value.keys.size(); ++i) applyPolicy(options.capabilities, value.keys[i], value.items[i]);
  } else {
    reject("option", name);
  }
}

ExpectedError parseError(const std::string& description) {
  const auto [head, text] = cut(description, ": ");
  const std::vector<std::string> words = split(head, ' ');
  ExpectedError error{.kinds = split(words.at(0), '|'), .text = text};
  for (size_t i = 1; i < words.size(); ++i) {
    if (words[i] == "line") {
      error.line = std::stoull(words.at(++i));
    } else if (words[i] == "column") {
      error.column = std::stoull(words.at(++i));
    } else if (words[i] == "in") {
      error.file = words.at(++i);
    } else if (i == 1) {
      error.code = words[i];
    } else {
      reject("part of an error", words[i]);
    }
  }
  return error;
}

void applySection(Case& target, const std::string& heading, const std::string& body) {
  const auto [key, argument] = cut(heading, " ");
  if (key == "module") {
    target.job.modules[argument] = body;
  } else if (key == "output") {
    target.output = body;
  } else if (key == "error") {
    target.error = parseError(argument);
  } else if (key == "value") {
    target.value = toWire(parseJson(argument));
  } else if (key == "audit") {
    target.audit = split(argument, ' ');
  } else if (key == "steps") {
    target.steps = std::stoull(argument);
  } else if (key == "peak") {
    target.peakBytes = std::stoull(argument);
  } else if (key == "heavy") {
    target.isHeavy = true;
  } else if (key == "memoized") {
    target.needsMemoization = true;
  } else if (key == "tests") {
    target.tests = split(trim(body), '\n');
    target.job.options.runsTests = target.job.options.isStrict = true;
  } else if (key == "options") {
    const Data options = parseJson(argument);
    for (size_t i = 0; i < options.keys.size(); ++i) {
      applyOption(target.job, options.keys[i], options.items[i]);
    }
  } else {
    reject("section", key);
  }
}

bool isMarker(std::string_view line) { return line.starts_with("=== ") || line.starts_with("--- "); }

}  // namespace

std::vector<Case> readCases(const std::string& path) {
  const std::vector<std::string> lines = split(readFile(path), '\n');
  const Language* language = path.find("/python/") == std::string::npos ? nullptr : &python::kLanguage;
  std::vector<Case> cases;
  for (auto marker = std::ranges::find_if(lines, isMarker); marker != lines.end();) {
    const auto next = std::find_if(marker + 1, lines.end(), isMarker);
    const int lineNumber = static_cast<int>(marker - lines.begin()) + 1;
    std::string body;
    for (auto line = marker + 1; line != next; ++line) body += *line + '\n';
    try {
      if (marker->starts_with("===")) {
        cases.push_back({.name = marker->substr(4), .line = lineNumber, .job = {.source = body, .language = language}});
      } else {
        applySection(cases.at(cases.size() - 1), marker->substr(4), body);
      }
    } catch (const std::exception& error) {
      throw std::runtime_error(concat({path, ":", lineNumber, ": ", error.what()}));
    }
    marker = next;
  }
  if (cases.empty()) throw std::runtime_error(path + " holds no case");
  return cases;
}

}  // namespace myxo::test
