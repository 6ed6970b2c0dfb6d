// A flow's actions that choose, load and ask models.
#include <algorithm>
#include <tuple>
#include <utility>

#include "base/text.h"
#include "lc/checker/paths.h"
#include "lc/runtime/flow_run.h"

namespace myxo::lc {
namespace {

constexpr std::string_view kProvider = "llamacpp";

void requireLocalProvider(const Call& call) {
  if (const std::string provider = call.textOr("provider", kProvider); provider != kProvider) {
    throw Blocked{concat({"the provider ", quote(provider), " is not allowed; the only one is `llamacpp`"})};
  }
}

std::string_view methodOf(const Signature& signature) {
  return signature.name().substr(signature.name().find('.') + 1);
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

// Advice that was cut off is still advice.
void FlowRun::advise(const Call& call) {
  const Signature& signature = *call.signature;
  Prompt prompt = advicePrompt(module_.contract, files_, signature.action, call.arguments, call.role.number);
  note({.kind = Event::Kind::Generating, .method = methodOf(signature)});
  ask(Generate{call.role.contents->model.id, std::move(prompt)}, [this, &signature](const Reply& generated) {
    const std::string advice = keptOfReply(generated.answer.text);
    const std::string problem = advice.empty() ? generated.error.value_or("the reply was empty") : "";
    note({.kind = Event::Kind::Generated, .method = methodOf(signature), .text = advice, .problem = problem});
    if (advice.empty()) throw Blocked{concat({quote(methodOf(signature)), " got no advice: ", problem})};
    finish(Value::fromText(advice, signature.result));
  });
}

}  // namespace myxo::lc
