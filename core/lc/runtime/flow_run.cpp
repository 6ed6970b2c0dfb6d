#include "lc/runtime/flow_run.h"

#include <utility>

#include "base/text.h"

namespace myxo::lc {
namespace {

std::string lastSegment(const std::string& path) { return path.substr(path.rfind('/') + 1); }

std::string firstError(const Module::File& file, std::string_view name) {
  for (const Diagnostic& found : file.diagnostics) {
    if (found.severity == Severity::Warning) continue;
    return concat({name, ":", file.source.line(found.span.begin), ": ", found.code, ": ", found.message});
  }
  return {};
}

Value merge(const std::vector<Value>& values) {
  std::vector<Value> items;
  for (const Value& value : values) {
    const bool hasItems = value.type == Type::Array || value.type == Type::Feedback || value.type == Type::Failures;
    for (const Value& item : hasItems ? std::span(value.items()) : std::span(&value, 1)) {
      if (item.type != Type::None) items.push_back(item);
    }
  }
  return Value::of(Type::Feedback, {.items = std::move(items)});
}

}  // namespace

FlowRun::FlowRun(Launch launch)
    : launch_(std::move(launch)),
      module_(launch_.sources.spec, launch_.sources.flow, lastSegment(launch_.modulePath), launch_.evaluators),
      interpreter_(module_, {.onStatement = [this] { note({Event::Kind::Statement}); },
                             .onIteration =
                                 [this] {
                                   invalidGenerations_.clear();
                                   note({Event::Kind::Iteration});
                                 },
                             .candidateField =
                                 [this](std::string_view field) {
                                   if (field == "hash") return Value::fromText(hashOf(files_));
                                   return Value::fromText(field == "id" ? launch_.id : folder_.value_or(""));
                                 }}) {
  if (module_.isValid()) return;
  const std::string inSpec = firstError(module_.specFile, launch_.modulePath + ".lcspec");
  stop({Outcome::Blocked, inSpec.empty() ? firstError(module_.flowFile, launch_.modulePath + ".lcflow") : inSpec});
}

template <typename Step>
void FlowRun::guarded(Step step) {
  try {
    step();
  } catch (const Blocked& blocked) {
    const uint32_t line = module_.flowFile.source.line(interpreter_.statement().begin);
    stop({Outcome::Blocked, concat({"line ", line, ": ", blocked.reason})});
  } catch (const Exhausted& exhausted) {
    stop({Outcome::Unresolved, exhausted.reason});
  }
}

void FlowRun::advance() {
  guarded([this] {
    while (!request_ && !ending_) {
      const std::optional<Call> call = interpreter_.nextCall();
      call ? perform(*call) : stop({Outcome::Unresolved, "the flow ended with no `return`"});
    }
  });
}

void FlowRun::reply(const Reply& reply) {
  if (!std::exchange(request_, std::nullopt)) return;
  guarded([&] { std::exchange(then_, nullptr)(reply); });
}

void FlowRun::stop(Ending ending) {
  request_.reset();
  if (ending_) return;
  ending_ = std::move(ending);
  if (ending_->outcome != Outcome::Unresolved || !best_) return;
  files_ = best_->files;
  evaluations_.push_back(best_->evidence);
  isRevisedSinceEvaluation_ = false;
}

void FlowRun::ask(Request request, Then then) {
  request_ = std::move(request);
  then_ = std::move(then);
}

void FlowRun::note(Event event) {
  event.statement = interpreter_.statement();
  event.iteration = interpreter_.iteration();
  events_.push_back(std::move(event));
}

void FlowRun::perform(const Call& call) {
  const std::vector<Value>& arguments = call.arguments;
  switch (call.signature->action) {
    case Action::ListModels:
      return listModels(call, [this](std::vector<ModelInfo> models) {
        Value::Contents list;
        for (ModelInfo& model : models) list.items.push_back(Value::of(Type::Selection, {.model = std::move(model)}));
        finish(Value::of(Type::ModelList, std::move(list)));
      });
    case Action::SelectModel: return finish(selectModel(call));
    case Action::LoadModel: return loadModel(arguments[0].contents->model);
    case Action::NamedModel: return loadNamedModel(call);
    case Action::Freeze: return finish({Type::FrozenSpec});
    case Action::Checkout: return checkout(arguments[0].text());
    case Action::Inspect: return inspect(arguments[0].items());
    case Action::Evaluate: return evaluate();
    case Action::Verify: return finish(verify(arguments[1]));
    case Action::Accepted: return finish(Value::fromBool(false));  // Acceptance ends the run.
    case Action::Stagnant: return finish(Value::fromBool(isStagnant(arguments[0].number)));
    case Action::Merge: return finish(merge(arguments));
    case Action::Checkpoint:
      note({Event::Kind::Checkpoint});
      return ask(SaveCheckpoint{}, [this](const Reply& saved) {
        if (saved.error) throw Blocked{concat({"the checkpoint was not saved: ", *saved.error})};
        finish({});
      });
    case Action::Accept: return accept(arguments[1]);
    case Action::NeedsReview:
      return stop({Outcome::NeedsReview, concat({"the flow asked for review of evidence that is ",
                                                 nameOf(requireFresh(arguments[0]).status)})});
    case Action::Unresolved:
      return stop({Outcome::Unresolved, !arguments.empty() && arguments[0].contents
                                            ? arguments[0].text()
                                            : "the flow returned `unresolved`"});
    case Action::Revise: return revise(call);
    case Action::Define: return define(call);
    case Action::Propose:
    case Action::Reconsider:
    case Action::ProposeTests:
    case Action::Review: return advise(call);
  }
}

}  // namespace myxo::lc
