// A flow's `define`: asks for one function at a time, until a try meets the flow's own examples. A small model that
// can't write a whole file can often write each of its functions. The examples make no evidence: only gates accept.
#include <algorithm>
#include <ranges>

#include "base/text.h"
#include "base/utf8.h"
#include "lc/runtime/flow_run.h"
#include "lc/runtime/generating.h"

namespace myxo::lc {
namespace {

constexpr size_t kLongestHeading = 200;

bool isName(std::string_view text) {
  return !text.empty() && isNameStart(text.front()) && std::ranges::all_of(text, isNamePart);
}

// The heading goes into a grammar, so it is held to names, commas and spaces.
bool isHeading(std::string_view heading) {
  const size_t open = heading.find('(');
  if (heading.size() > kLongestHeading || open == std::string_view::npos || !heading.ends_with(')')) return false;
  const auto isParameter = [](auto item) {
    const std::string_view parameter(item.begin(), item.end());
    return isName(parameter.substr(parameter.starts_with(' ') ? 1 : 0));
  };
  const std::string_view list = heading.substr(open + 1, heading.size() - open - 2);
  return isName(heading.substr(0, open)) && std::ranges::all_of(list | std::views::split(','), isParameter);
}

std::string scriptFor(const Call& call, const Contract& contract) {
  std::vector<std::string> scripts;
  for (const Label& artifact : contract.artifacts) {
    if (artifact.text.ends_with(".js") && call.textOr("file", artifact.text) == artifact.text)
      scripts.push_back(artifact.text);
  }
  if (scripts.size() != 1) throw Blocked{"`define` needs a `file` that is one of the contract's .js artifacts"};
  return scripts.front();
}

std::vector<std::string> examplesOf(const Call& call) {
  const auto isString = [](const Value& item) { return item.type == Type::String; };
  const auto& given = call.named.at("examples").items();
  if (given.empty() || !std::ranges::all_of(given, isString))
    throw Blocked{R"(`define` needs `examples`, a list of strings such as ["twice(2) -> 4"])"};
  std::vector<std::string> examples;
  examples.reserve(given.size());
  for (const Value& item : given) examples.push_back(item.text());
  return examples;
}

}  // namespace

void FlowRun::define(const Call& call) {
  const std::string& heading = call.arguments[2].text();
  if (!isHeading(heading))
    throw Blocked{concat({quote(heading), R"x( is not a function's name and parameters, as in "twice(n)")x"})};
  const std::string instruction = instructionOf(call);
  defining_ = {.model = call.role.contents->model.id,
               .check = {scriptFor(call, module_.contract), std::string(leadingWord(heading)), examplesOf(call)},
               .prompt = functionPrompt(module_.contract, heading, instruction, call.role.number),
               .triesLeft = triesOf(call)};
  isRevisedSinceEvaluation_ = true;

  const auto current = files_.find(defining_.check.path);
  defining_.start = defining_.check.text = current == files_.end() ? "" : current->second;
  // This finds a bad example or file before a model is asked, and a function that needs no model.
  ask(defining_.check, [this](const Reply& checked) {
    const CheckExamples& check = defining_.check;
    if (checked.error) throw Blocked{concat({"`define` can't check ", check.name, ": ", *checked.error})};
    defining_.mostPassed = checked.passed;
    if (checked.status != Status::Pass) return tryFunction();
    // Put in its own place, the function gains any export that the tests need.
    ask(PlaceFunction{check.path, check.text, check.name, check.text}, [this](const Reply& placed) {
      if (problemWithFile(placed).empty()) files_[defining_.check.path] = placed.text.value_or("");
      endDefinition();
    });
  });
}

void FlowRun::tryFunction() {
  if (defining_.triesLeft == 0) return endDefinition();
  --defining_.triesLeft;
  note({.kind = Event::Kind::Generating, .method = "define", .file = defining_.check.path});
  ask(Generate{defining_.model, defining_.prompt}, [this](const Reply& generated) {
    defining_.prompt.temperature = kRetryTemperature;
    const std::string& path = defining_.check.path;
    auto [content, problem] = codeIn(generated, Format::Source);
    const auto noteReply = [this, text = keptOfReply(generated.text.value_or(""))](const std::string& fault) {
      note({.kind = Event::Kind::Generated,
            .method = "define",
            .file = defining_.check.path,
            .text = text,
            .problem = fault});
    };
    if (!problem.empty()) {
      noteReply(problem);
      if (generated.isModelUnavailable) throw Blocked{problem};
      return tryFunction();
    }
    ask(PlaceFunction{path, defining_.start, defining_.check.name, std::move(content)},
        [this, noteReply](const Reply& placed) {
          const std::string fault = problemWithFile(placed);
          noteReply(fault);
          fault.empty() ? checkFunction(placed.text.value_or("")) : tryFunction();
        });
  });
}

void FlowRun::checkFunction(std::string file) {
  defining_.check.text = std::move(file);
  ask(defining_.check, [this](const Reply& checked) {
    const CheckExamples& check = defining_.check;
    note({.kind = Event::Kind::Checked,
          .file = check.path,
          .problem = std::string(utf8::prefix(checked.error.value_or(checked.text.value_or("")), 500)),
          .function = check.name,
          .passed = checked.passed,
          .total = static_cast<uint32_t>(check.examples.size())});
    if (checked.passed > defining_.mostPassed) {
      defining_.mostPassed = checked.passed;
      files_[check.path] = check.text;
    }
    checked.passed == check.examples.size() ? endDefinition() : tryFunction();
  });
}

// The gates rank the result, or a return to the best candidate would drop it unseen.
void FlowRun::endDefinition() {
  if (best_ && best_->files == files_) return finish({Type::Candidate});
  runGates({}, [this](const Value& evidence) {
    keepIfBest(evidence);
    finish({Type::Candidate});
  });
}

}  // namespace myxo::lc
