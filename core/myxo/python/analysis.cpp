// `check` and `plan`, for Python.
#include <algorithm>
#include <set>

#include "base/sorting.h"
#include "myxo/bytecode/builtin.h"
#include "myxo/python/compiler/compiler.h"
#include "myxo/python/compiler/omissions.h"
#include "myxo/python/exceptions.h"
#include "myxo/python/language.h"

namespace myxo::python {
namespace {

const Capability* capabilityNamed(const Host& host, std::string_view name) {
  const auto found = std::ranges::find(host.capabilities, name, &Capability::name);
  return found == host.capabilities.end() ? nullptr : &*found;
}

bool isUndefined(const Scopes& scopes, const Host& host, std::string_view name) {
  return !scopes.boundGlobals.contains(name) && !visibleBuiltin(name) && !capabilityNamed(host, name) &&
         std::ranges::count(host.globals, name) == 0;
}

std::optional<Diagnostic> checkCapability(const Scopes::GlobalRead& read, const Capability& capability,
                                          const Host& host) {
  if (!read.call) return std::nullopt;
  if (capability.isUnsafe && !host.fenceRules.allowsUnsafe) {
    return Diagnostic{
        "unsafe", read.name->span,
        concat({quote(capability.name), " is refused: it is unsafe, and the host has not allowed unsafe natives"}),
        "only the host can, with `allowUnsafe`"};
  }
  const auto count = static_cast<uint32_t>(read.call->parts.size() - 1);
  const auto isSpread = [](const Node* each) { return each->form == Form::Starred || each->form == Form::Keyword; };
  const bool fits = count >= capability.fewestArguments && count <= capability.mostArguments;
  if (fits || std::ranges::any_of(read.call->parts, isSpread) || (capability.isTool && count == 1)) return std::nullopt;
  return Diagnostic{"argument-count", read.name->span,
                    wrongCount(capability.name, capability.fewestArguments, capability.mostArguments, count),
                    "the host refuses any other number"};
}

Diagnostic diagnoseUndefined(const Scopes::GlobalRead& read, const Scopes& scopes, const Host& host) {
  const std::string_view name = read.name->text;
  if (const std::string_view instead = insteadOfBuiltin(name); !instead.empty())
    return {"unsupported", read.name->span, concat({quote(name), " is not in this subset of Python"}),
            std::string(instead)};
  std::vector<std::string_view> known(scopes.boundGlobals.begin(), scopes.boundGlobals.end());
  known.insert(known.end(), host.globals.begin(), host.globals.end());
  for (const Capability& capability : host.capabilities) known.push_back(capability.name);
  // With no word from the host, what is called may well be a capability.
  return {"unknown-name", read.name->span, concat({"name '", name, "' is not defined"}), hintForUndefined(name, known),
          read.call && !host.listsCapabilities ? Severity::Warning : Severity::Error};
}

}  // namespace

std::vector<Diagnostic> check(Script& script, const Host& host, const CompileMeter::Check& limits) {
  try {
    script.program({}, limits);
  } catch (Diagnostic& found) {
    return {std::move(found)};
  }
  CompileMeter meter(limits);
  Analysis analysis(script.source().text(), Author::Script, meter);
  sortBy(analysis.scopes.globalReads, [](const Scopes::GlobalRead& read) { return read.name->span.begin; });
  std::vector<Diagnostic> found;
  for (const Scopes::GlobalRead& read : analysis.scopes.globalReads) {
    if (found.size() == kMostDiagnostics) break;
    meter.add(1);
    const Capability* capability =
        analysis.scopes.boundGlobals.contains(read.name->text) ? nullptr : capabilityNamed(host, read.name->text);
    if (auto problem = capability ? checkCapability(read, *capability, host) : std::nullopt)
      found.push_back(*std::move(problem));
    if (isUndefined(analysis.scopes, host, read.name->text))
      found.push_back(diagnoseUndefined(read, analysis.scopes, host));
  }
  return found;
}

// A script can reach a capability only by reading the global of its name.
Plan plan(const Script& script, const Host& host) {
  CompileMeter meter;
  const Analysis analysis(script.source().text(), Author::Script, meter);
  Plan::Names named;
  for (const auto& [name, call] : analysis.scopes.globalReads) {
    if (capabilityNamed(host, name->text) || (call && isUndefined(analysis.scopes, host, name->text)))
      named.insert(name->text);
  }
  return planOfNames(named, host);
}

}  // namespace myxo::python
