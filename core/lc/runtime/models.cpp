// A flow's actions that choose, load and ask models.
#include <algorithm>
#include <tuple>
#include <utility>

#include "base/text.h"
#include "base/utf8.h"
#include "lc/checker/paths.h"
#include "lc/runtime/flow_run.h"

namespace myxo::lc {
namespace {

constexpr std::string_view kProvider = "llamacpp";
constexpr size_t kLongestInstruction = 6000;
// Of a reply, in an event or as advice.
constexpr size_t kLongestKept = 32'000;

void requireLocalProvider(const Call& call) {
  if (const std::string provider = call.textOr("provider", kProvider); provider != kProvider) {
    throw Blocked{concat({"the provider ", quote(provider), " is not allowed; the only one is `llamacpp`"})};
  }
}

std::string_view methodOf(const Signature& signature) {
  return signature.name().substr(signature.name().find('.') + 1);
}

std::string kept(std::string_view text) { return std::string(utf8::prefix(text, kLongestKept)); }

Extracted fileFrom(const Reply& reply, Format format) {
  if (reply.error) return {.problem = concat({"the model failed: ", utf8::prefix(*reply.error, 500)})};
  if (reply.isTruncated && reply.answer.isAfterReasoning) {
    return {.problem = "reasoning used up the reply's tokens; think briefly, then give the file"};
  }
  if (reply.isTruncated) return {.problem = "the reply hit the token limit or kept repeating; write a shorter file"};
  return extractFile(reply.answer, format);
}

}  // namespace

void FlowRun::listModels(const Call& call, const std::function<void(std::vector<ModelInfo>)>& then) {
  requireLocalProvider(call);
  ask(ListModels{}, [then](const Reply& listed) {
    if (listed.error) throw Blocked{concat({"the models could not be listed: ", *listed.error})};
    std::vector<ModelInfo> models = listed.models;
    std::erase_if(models, [](const ModelInfo& model) { return model.providerId != kProvider; });
    then(std::move(models));
  });
}

Value FlowRun::selectModel(const Call& call) {
  requireLocalProvider(call);
  const auto limit = call.named.find("max_size");
  const bool isLimited = limit != call.named.end();
  if (isLimited && limit->second.number <= 0) throw Blocked{"`max_size` must be above 0"};

  const std::string preferred = folded(call.textOr("prefer", ""));
  const auto rank = [&](const Value& selection) {
    const ModelInfo& model = selection.contents->model;
    const auto isPreferred = [&](const std::string& name) { return folded(name).find(preferred) != std::string::npos; };
    return std::tuple(!isPreferred(model.id) && !isPreferred(model.displayName), model.sizeBytes <= 0, model.sizeBytes,
                      model.id);
  };
  const std::vector<Value>& models = call.arguments[0].items();
  const Value* best = nullptr;
  for (const Value& each : models) {
    const double size = each.contents->model.sizeBytes;
    if (isLimited && (size <= 0 || size > limit->second.number)) continue;
    if (!best || rank(each) < rank(*best)) best = &each;
  }
  if (best) return *best;
  throw Blocked{models.empty() ? "no model is installed; a flow never downloads one"
                               : "no installed model is known to be within `max_size`; raise it, or leave it out"};
}

void FlowRun::loadModel(const ModelInfo& model) {
  ask(LoadModel{model.id}, [this, model](const Reply& loaded) {
    if (loaded.error)
      throw Blocked{concat({"the model ", quote(model.displayName), " could not be loaded: ", *loaded.error})};
    const Value role = Value::of(Type::Role, {.model = model}, loaded.contextSize);
    note({.kind = Event::Kind::Loaded, .subject = role});
    finish(role);
  });
}

void FlowRun::loadNamedModel(const Call& call) {
  listModels(call, [this, name = call.arguments[0].text()](const std::vector<ModelInfo>& models) {
    auto found = std::ranges::find(models, name, &ModelInfo::id);
    if (found == models.end()) found = std::ranges::find(models, name, &ModelInfo::displayName);
    if (found == models.end()) throw Blocked{concat({"no installed model has the id or name ", quote(name)})};
    loadModel(*found);
  });
}

void FlowRun::revise(const Call& call) {
  const std::string format = call.textOr("format", "json");
  if (format != "json" && format != "source")
    throw Blocked{concat({"the format ", quote(format), R"( is unknown; use "source" or "json")"})};
  Revision revision{.format = format == "json" ? Format::Json : Format::Source,
                    .instruction = call.textOr("instruction", ""),
                    .advice = {call.arguments.begin() + 2, call.arguments.end()}};
  if (utf8::length(revision.instruction) > kLongestInstruction) {
    throw Blocked{concat({"the instruction is over ", kLongestInstruction, " characters"})};
  }
  std::vector<std::string> files;
  for (const Label& artifact : module_.contract.artifacts) {
    if (call.textOr("file", artifact.text) == artifact.text) files.push_back(artifact.text);
  }
  if (files.empty()) throw Blocked{concat({"the contract declares no file ", quote(call.textOr("file", ""))})};
  isRevisedSinceEvaluation_ = true;
  if (std::ranges::none_of(files, isMyxo)) return reviseFrom(call.role, revision, std::move(files));
  ask(ReadMyxoGuide{}, [this, role = call.role, revision, files](const Reply& guide) mutable {
    if (guide.error) throw Blocked{concat({"the Myxo prompt could not be read: ", *guide.error})};
    revision.myxoGuide = guide.text.value_or("");
    reviseFrom(role, revision, std::move(files));
  });
}

// One request for each of `files`, in order. An invalid reply leaves its file as it was.
void FlowRun::reviseFrom(const Value& role, const Revision& revision, std::vector<std::string> files) {
  if (files.empty()) return finish({Type::Candidate});
  Revision next = revision;
  next.file = std::move(files.front());
  files.erase(files.begin());
  next.isStuck = repeatedFiles_.erase(next.file) > 0;
  // Myxo is written under its own grammar, which can't reach inside a JSON string.
  if (isMyxo(next.file)) next.format = Format::Source;
  Prompt prompt = revisionPrompt(module_.contract, files_, next, interpreter_.iteration(), role.number);
  note({.kind = Event::Kind::Generating, .method = "revise", .file = next.file});
  ask(Generate{role.contents->model.id, std::move(prompt)},
      [this, role, revision, next, files](const Reply& generated) {
        auto [content, problem] = fileFrom(generated, next.format);
        note({.kind = Event::Kind::Generated,
              .method = "revise",
              .file = next.file,
              .text = kept(generated.text.value_or("")),
              .problem = problem});
        if (generated.isModelUnavailable) throw Blocked{problem};
        if (problem.empty()) {
          if (files_[next.file] == content) repeatedFiles_.insert(next.file);
          files_[next.file] = std::move(content);
        } else {
          invalidGenerations_.push_back(Value::fromText(concat({next.file, ": ", problem})));
        }
        reviseFrom(role, revision, files);
      });
}

// Advice that was cut off is still advice.
void FlowRun::advise(const Call& call) {
  const Signature& signature = *call.signature;
  Prompt prompt = advicePrompt(module_.contract, files_, signature.action, call.arguments, call.role.number);
  note({.kind = Event::Kind::Generating, .method = methodOf(signature)});
  ask(Generate{call.role.contents->model.id, std::move(prompt)}, [this, &signature](const Reply& generated) {
    const std::string advice = kept(generated.answer.text);
    const std::string problem = advice.empty() ? generated.error.value_or("the reply was empty") : "";
    note({.kind = Event::Kind::Generated, .method = methodOf(signature), .text = advice, .problem = problem});
    if (advice.empty()) throw Blocked{concat({quote(methodOf(signature)), " got no advice: ", problem})};
    finish(Value::fromText(advice, signature.result));
  });
}

}  // namespace myxo::lc
