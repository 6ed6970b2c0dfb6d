// A flow's actions that read the project. None writes to it.
#include <utility>

#include "base/text.h"
#include "lc/checker/paths.h"
#include "lc/runtime/flow_run.h"

namespace myxo::lc {
namespace {

constexpr size_t kMostInspected = 12;
constexpr size_t kLargestInspected = 24'000;

void requireAllowed(std::string_view path) {
  if (const std::string problem = pathProblem(path); !problem.empty()) {
    throw Blocked{concat({"the path ", quote(path), " is not allowed: ", problem})};
  }
}

}  // namespace

// A model must neither see its tests nor write them.
void FlowRun::requireNotTestFile(std::string_view path) const {
  for (const Evaluator& evaluator : launch_.evaluators) {
    if (evaluator.testSuffix.empty() || folded(path) != folded(launch_.modulePath + evaluator.testSuffix)) continue;
    throw Blocked{concat({quote(path), " is the module's test file, which a flow may neither read nor generate"})};
  }
}

void FlowRun::readAll(std::vector<std::string> paths, size_t maxBytes, Files read,
                      const std::function<void(Files)>& then) {
  if (paths.empty()) return then(std::move(read));
  const std::string path = std::move(paths.back());
  paths.pop_back();
  ask(ReadFile{path, maxBytes}, [=, this, read = std::move(read)](const Reply& file) mutable {
    if (file.error) throw Blocked{concat({quote(path), " could not be read: ", *file.error})};
    if (file.text && file.text->size() > maxBytes)
      throw Blocked{concat({quote(path), " is over ", maxBytes, " bytes"})};
    if (file.text) read[path] = *file.text;
    readAll(paths, maxBytes, std::move(read), then);
  });
}

void FlowRun::checkout(const std::string& folder) {
  if (folder_) throw Blocked{"a run may call `checkout` only once"};
  requireAllowed(folder);
  std::vector<std::string> paths;
  for (const Label& artifact : module_.contract.artifacts) {
    const std::string& path = paths.emplace_back(concat({folder, "/", artifact.text}));
    requireAllowed(path);
    requireNotTestFile(path);
    if (hasSegment(path, "synthesis"))
      throw Blocked{"a checkout can't be in a `Synthesis` folder, which holds the contracts"};
  }
  readAll(std::move(paths), kLargestFile, {}, [this, folder](const Files& found) {
    folder_ = folder;
    for (const auto& [path, content] : found) baseline_[path.substr(folder.size() + 1)] = content;
    files_ = baseline_;
    finish({Type::Candidate});
  });
}

void FlowRun::inspect(const std::vector<Value>& paths) {
  if (paths.size() > kMostInspected) throw Blocked{concat({"`inspect` takes at most ", kMostInspected, " files"})};
  std::vector<std::string> wanted;
  for (const Value& path : paths) {
    if (path.type != Type::String) throw Blocked{concat({"`inspect` takes paths, but got ", describe(path.type)})};
    requireAllowed(wanted.emplace_back(path.text()));
    requireNotTestFile(path.text());
  }
  readAll(wanted, kLargestInspected, {}, [this, wanted](const Files& found) {
    Value::Contents context;
    for (const std::string& path : wanted) {
      const auto file = found.find(path);
      if (file == found.end()) throw Blocked{concat({"there is no file ", quote(path), " to inspect"})};
      context.items.push_back(Value::fromText(path));
      context.items.push_back(Value::fromText(file->second));
    }
    finish(Value::of(Type::Context, std::move(context)));
  });
}

}  // namespace myxo::lc
