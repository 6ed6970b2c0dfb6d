// A flow's `revise`: which candidate it starts from, what it asks for, and which of its tries it keeps.
#include <algorithm>

#include "base/text.h"
#include "lc/runtime/flow_run.h"
#include "lc/runtime/generating.h"

namespace myxo::lc {
namespace {

// Moves the gates' failures from `advice` to `failures`.
Value withoutFailures(const Value& advice, std::vector<Value>& failures) {
  if (advice.type == Type::Failure) return failures.push_back(advice), Value();
  if (advice.type != Type::Feedback && advice.type != Type::Failures) return advice;
  Value::Contents rest;
  for (const Value& item : advice.items()) (item.type == Type::Failure ? failures : rest.items).push_back(item);
  return Value::of(Type::Feedback, std::move(rest));
}

// A gate that counts its tests has a line for each that failed, after one that sums them up. `turn` picks among them.
std::string oneFailureOf(const GateResult& gate, uint32_t turn) {
  std::vector<std::string_view> lines;
  std::string_view rest = gate.message;
  for (size_t end = 0; gate.total > 0 && (end = rest.find('\n')) != std::string_view::npos;) {
    rest.remove_prefix(end + 1);
    lines.push_back(rest.substr(0, rest.find('\n')));
  }
  return concat({gate.name, ": ", lines.empty() ? gate.message : lines[turn % lines.size()]});
}

}  // namespace

void FlowRun::revise(const Call& call) {
  const std::string format = call.textOr("format", "json");
  if (format != "json" && format != "source")
    throw Blocked{concat({"the format ", quote(format), R"( is unknown; use "source" or "json")"})};
  revising_ = {.role = call.role,
               .asked = {.format = format == "json" ? Format::Json : Format::Source,
                         .instruction = instructionOf(call),
                         .tries = triesOf(call)}};
  for (const Label& artifact : module_.contract.artifacts) {
    if (call.textOr("file", artifact.text) == artifact.text) revising_.files.push_back(artifact.text);
  }
  if (revising_.files.empty())
    throw Blocked{concat({"the contract declares no file ", quote(call.textOr("file", ""))})};
  for (const Value& advice : std::span(call.arguments).subspan(2))
    revising_.asked.advice.push_back(withoutFailures(advice, revising_.failures));

  returnToBest();
  isRevisedSinceEvaluation_ = true;
  if (std::ranges::none_of(revising_.files, isMyxo)) return reviseNextFile();
  ask(ReadMyxoGuide{revising_.role.contents->model.id}, [this](const Reply& guide) {
    if (guide.error) throw Blocked{concat({"the Myxo prompt could not be read: ", *guide.error})};
    revising_.asked.myxoGuide = guide.text.value_or("");
    reviseNextFile();
  });
}

// Failures of any other candidate would not fit the files that the model is shown.
void FlowRun::returnToBest() {
  if (!best_) return;
  const Evidence& best = best_->evidence.contents->evidence;
  if (evidence() && files_ != best_->files) {
    for (const auto& [path, content] : files_) {
      if (!best_->files.contains(path) || best_->files.at(path) != content) stalledFiles_.insert(path);
    }
    files_ = best_->files;
  }
  const auto isOfAnother = [&](const Value& failure) {
    return failure.contents->evidence.binding.candidateHash != best.binding.candidateHash;
  };
  if (std::ranges::any_of(revising_.failures, isOfAnother)) revising_.failures = failuresIn(best, module_.contract);
}

// A small model mends one thing at a time. A failure that names this file comes before one that names none.
void FlowRun::reviseNextFile() {
  if (revising_.files.empty()) return finish({Type::Candidate});
  Revision& next = revising_.current = revising_.asked;
  next.file = std::move(revising_.files.front());
  revising_.files.erase(revising_.files.begin());
  // Myxo is written under its own grammar, which can't reach inside a JSON string.
  if (isMyxo(next.file)) next.format = Format::Source;
  revising_.before = best_ ? std::optional(rankOf(best_->evidence.contents->evidence)) : std::nullopt;
  revising_.seen.clear();
  revising_.attempt = 0;

  auto failure = std::ranges::find(revising_.failures, next.file, &Value::text);
  const bool isBlamed = failure != revising_.failures.end();
  if (!isBlamed) failure = std::ranges::find(revising_.failures, "", &Value::text);
  if (failure != revising_.failures.end())
    next.failure = oneFailureOf(failure->contents->evidence.gates.front(), interpreter_.iteration() / 2);
  next.isStuck = stalledFiles_.erase(next.file) > 0;
  const auto current = files_.find(next.file);
  if (!isBlamed || next.isStuck || current == files_.end()) return tryOnce();
  ask(FindPart{next.file, current->second, next.failure}, [this](const Reply& found) {
    revising_.current.part = found.text.value_or("");
    tryOnce();
  });
}

// Every try has the same prompt, so a model that caches its prefix reads that once.
void FlowRun::tryOnce() {
  const Revision& revision = revising_.current;
  if (revising_.attempt == 0) {
    revising_.start = files_;
    revising_.prompt =
        revisionPrompt(module_.contract, files_, revision, interpreter_.iteration(), revising_.role.number);
  } else {
    revising_.prompt.temperature = kRetryTemperature;
  }
  ++revising_.attempt;
  note({.kind = Event::Kind::Generating, .method = "revise", .file = revision.file});
  ask(Generate{revising_.role.contents->model.id, revising_.prompt}, [this](const Reply& generated) {
    const Revision& asked = revising_.current;
    auto [content, problem] = codeIn(generated, asked.format);
    const std::string reply = keptOfReply(generated.text.value_or(""));
    if (generated.isModelUnavailable) {
      noteReply(reply, problem);
      throw Blocked{problem};
    }
    if (!problem.empty()) return rejectTry(reply, problem);
    const bool isEdit = !asked.part.empty();
    ask(FitReply{asked.file, std::move(content), isEdit ? revising_.start.at(asked.file) : "",
                 isEdit ? asked.failure : ""},
        [this, reply](const Reply& fitted) {
          if (const std::string fault = problemWithFile(fitted); !fault.empty()) return rejectTry(reply, fault);
          noteReply(reply, "");
          takeTry(fitted.text.value_or(""));
        });
  });
}

void FlowRun::noteReply(const std::string& reply, const std::string& problem) {
  note({.kind = Event::Kind::Generated,
        .method = "revise",
        .file = revising_.current.file,
        .text = reply,
        .problem = problem});
}

// An invalid reply leaves its file as it was. It is feedback only if no try was any better.
void FlowRun::rejectTry(const std::string& reply, const std::string& problem) {
  noteReply(reply, problem);
  if (revising_.attempt == revising_.current.tries && revising_.seen.empty())
    invalidGenerations_.push_back(Value::fromText(concat({revising_.current.file, ": ", problem})));
  endTry();
}

void FlowRun::takeTry(const std::string& content) {
  const Revision& revision = revising_.current;
  const auto before = revising_.start.find(revision.file);
  const bool isUnchanged = before != revising_.start.end() && before->second == content;
  const bool isNew = revising_.seen.insert(content).second;
  files_ = revising_.start;
  files_[revision.file] = content;
  // While a file is missing, the gates would fail every try alike.
  if (revision.tries == 1 || files_.size() < module_.contract.artifacts.size()) {
    if (isUnchanged) stalledFiles_.insert(revision.file);
    return reviseNextFile();
  }
  if (!isNew) return endTry();
  runGates({}, [this](const Value& evidence) {
    note({.kind = Event::Kind::Tried, .file = revising_.current.file, .subject = evidence});
    keepIfBest(evidence);
    if (evidence.contents->evidence.status == Status::Pass) revising_.attempt = revising_.current.tries;
    endTry();
  });
}

void FlowRun::endTry() {
  const Revision& revision = revising_.current;
  if (revising_.attempt < revision.tries) return tryOnce();
  if (revision.tries > 1 && best_ && !revising_.seen.empty()) {
    files_ = best_->files;
    // Repairs and fresh starts take turns for as long as neither helps.
    if (!revision.isStuck && revising_.before == rankOf(best_->evidence.contents->evidence))
      stalledFiles_.insert(revision.file);
  }
  reviseNextFile();
}

}  // namespace myxo::lc
