#include "myxo/python/builtins/registry.h"

#include <algorithm>
#include <deque>
#include <map>
#include <string>

#include "myxo/bytecode/builtin.h"
#include "myxo/python/objects/dicts.h"

namespace myxo::python {
namespace {

constexpr size_t kKindCount = static_cast<size_t>(Kind::Module) + 1;

std::optional<Kind> kindNamed(std::string_view name) {
  for (size_t i = kKindCount; i-- > 0;) {
    if (nameOf(static_cast<Kind>(i)) == name) return static_cast<Kind>(i);
  }
  return std::nullopt;
}

void readParameters(Builtin& builtin) {
  bool hasPosition = true;
  const auto addPosition = [&](std::string_view keyword, bool isRequired) {
    builtin.keywords.push_back(keyword);
    builtin.most = ++builtin.positionCount;
    builtin.fewest += isRequired ? 1 : 0;
  };
  if (builtin.receiver != Kind::None) addPosition("", true);
  for (std::string_view rest = builtin.row.parameters; !rest.empty();) {
    const std::string_view word = rest.substr(0, rest.find(' '));
    rest.remove_prefix(std::min(word.size() + 1, rest.size()));
    const std::string_view name = leadingWord(word);
    if (!name.empty() && hasPosition) addPosition(word.ends_with('=') ? name : "", name == word);
    if (!name.empty() && !hasPosition) builtin.keywords.push_back(name);
    if (word == "*") builtin.most = kAnyCount;
    hasPosition = hasPosition && word != ";";
    builtin.takesAnyKeyword = builtin.takesAnyKeyword || word == "**";
    builtin.drains = builtin.drains || word == "@";
    builtin.takesInTurn = builtin.takesInTurn || word == ">";
    builtin.isAttribute = builtin.isAttribute || word == ".";
  }
}

class Registry {
 public:
  Registry() {
    // Of methods with one name, the first is the one that a call expects.
    for (const Group* group :
         {&kFunctions, &kIterationFunctions, &kNumberFunctions, &kIntrinsics, &kFiberIntrinsics, &kListMethods,
          &kDictMethods, &kStrMethods, &kStrSearches, &kSetMethods, &kTupleMethods, &kCounterMethods, &kIntMethods,
          &kFloatMethods, &kExceptionAttributes, &kMathModule, &kJsonModule, &kCollectionsModule, &kAsyncioModule}) {
      for (const Row& row : group->rows) add(group->owner, row);
    }
    for (size_t i = 0; i < kErrorClasses.size(); ++i) addError(static_cast<Error>(i));
    for (size_t i = 0; i < kKindCount; ++i) {
      if (!types[i]) types[i] = &makeType(all.emplace_back(), static_cast<Kind>(i));
    }
    for (const BuiltinGroup* group : {&kDateBuiltins, &kCsvBuiltins, &kRegexBuiltins, &kAmountBuiltins}) {
      for (const myxo::Builtin& shared : group->builtins) {
        add("", inPython(shared.name,
                         sources.emplace_back(concat({"def ", shared.name, "(*arguments): return _from_data(myxo_",
                                                      shared.name, "(*_to_data(arguments)))"}))));
      }
    }
  }

  std::deque<Builtin> all;
  std::deque<std::string> sources;
  std::map<std::string_view, const Builtin*> functions;
  std::map<std::string_view, const Builtin*> modules;
  std::map<std::string_view, uint32_t> ids;
  std::vector<std::vector<const Builtin*>> members;
  std::array<const Builtin*, kKindCount> types{};
  std::array<const Builtin*, kErrorClasses.size()> errors{};

 private:
  static Builtin& makeType(Builtin& builtin, Kind instances) {
    builtin.name = nameOf(instances);
    builtin.kind = Kind::Type;
    builtin.instances = instances;
    return builtin;
  }

  Builtin& add(std::string_view owner, const Row& row) {
    Builtin& builtin = all.emplace_back();
    builtin.name = row.name;
    builtin.row = row;
    builtin.kind = row.call || !row.source.empty() ? Kind::Builtin : Kind::Float;
    builtin.receiver = kindNamed(owner).value_or(Kind::None);
    if (const std::optional<Kind> made = kindNamed(row.name))
      types[static_cast<size_t>(*made)] = &makeType(builtin, *made);
    readParameters(builtin);
    if (owner.empty()) functions[row.name] = &builtin;
    if (owner.empty()) return builtin;
    if (builtin.receiver == Kind::None) builtin.module = moduleFor(owner);
    const auto [id, isNew] = ids.try_emplace(row.name, members.size());
    (isNew ? members.emplace_back() : members[id->second]).push_back(&builtin);
    return builtin;
  }

  const Builtin* moduleFor(std::string_view name) {
    const Builtin*& known = modules[name];
    if (known) return known;
    Builtin& module = all.emplace_back();
    module.name = name;
    module.kind = Kind::Module;
    return known = &module;
  }

  void addError(Error error) {
    const auto construct = [](const Call& call) { return makeException(call.heap, call.callee.error, call.arguments); };
    std::string_view owner;
    if (error == Error::JSONDecodeError) owner = "json";
    if (error == Error::CancelledError) owner = "asyncio";
    Builtin& type = makeType(add(owner, {classOf(error).name, "*", construct}), Kind::Exception);
    type.name = classOf(type.error = error).name;
    errors[static_cast<size_t>(error)] = &type;
  }
};

const Registry& registry() {
  static const Registry kRegistry;
  return kRegistry;
}

const Builtin* lookUp(const std::map<std::string_view, const Builtin*>& builtins, std::string_view name) {
  const auto found = builtins.find(name);
  return found == builtins.end() ? nullptr : found->second;
}

bool isKindOf(Kind kind, Kind base) {
  return kind == base || (kind == Kind::Bool && base == Kind::Int) ||
         (base == Kind::Dict && (kind == Kind::Counter || kind == Kind::DefaultDict));
}

}  // namespace

bool Builtin::isMethodOf(Kind other) const { return receiver != Kind::None && isKindOf(other, receiver); }

Value Call::keyword(std::string_view name) const {
  if (!keywords) return {};
  const Mesh::Entry* entry = find(machine.budget, *keywords, name);
  return entry ? entry->value : Value();
}

std::string_view Call::textOf(Value value) const {
  if (!value.isString()) fail(Error::TypeError, {callee.name, "() argument must be str, not ", typeName(value)});
  return value.string()->view();
}

const Builtin* functionNamed(std::string_view name) { return lookUp(registry().functions, name); }
const Builtin* moduleNamed(std::string_view name) { return lookUp(registry().modules, name); }

std::optional<uint32_t> memberId(std::string_view name) {
  const auto found = registry().ids.find(name);
  return found == registry().ids.end() ? std::nullopt : std::optional(found->second);
}

std::span<const Builtin* const> membersWithId(uint32_t id) { return registry().members[id]; }

const Builtin& memberOf(Value subject, uint32_t id) {
  const Entity* entity = entityOf(subject);
  const Kind kind = entity && entity->kind == Kind::Type ? entity->instances : kindOf(subject);
  const Builtin* found = nullptr;
  // A later one overrides.
  for (const Builtin* member : membersWithId(id)) {
    if (member->module ? member->module == entity : member->isMethodOf(kind) && !(entity && member->isAttribute))
      found = member;
  }
  if (!found)
    fail(Error::AttributeError,
         {"'", typeName(subject), "' object has no attribute '", membersWithId(id)[0]->name, "'"});
  return *found;
}

Value attributeOf(Machine& machine, Value subject, uint32_t id) {
  const Builtin& member = memberOf(subject, id);
  if (member.isAttribute) return member.row.call({machine, machine.heap, member, {&subject, 1}, nullptr});
  // It is the one class method.
  if (member.name == "fromkeys") return makeRecord(machine.heap, Kind::Method, {&member, makeDict(machine.heap)});
  return entityOf(subject) ? member.value() : makeRecord(machine.heap, Kind::Method, {&member, subject});
}

Value typeOfValue(Value value) {
  if (isA(value, Kind::Exception)) return registry().errors[static_cast<size_t>(errorOf(value))];
  return registry().types[static_cast<size_t>(kindOf(value))];
}

bool isInstance(Heap& heap, Value value, Value types, Depth depth) {
  refuseIfSealed(value);
  if (isA(types, Kind::Tuple)) {
    heap.budget().spend(types.list()->size);
    return std::ranges::any_of(itemsOf(types),
                               [&](Value each) { return isInstance(heap, value, each, depth.deeper()); });
  }
  if (isFromTyping(types)) failTyping();
  if (kindOf(types) != Kind::Type)
    fail(Error::TypeError, {"isinstance() arg 2 must be a type, a tuple of types, or a union"});
  const Entity& type = *entityOf(types);
  return isKindOf(kindOf(value), type.instances) &&
         (type.instances != Kind::Exception || derivesFrom(errorOf(value), type.error));
}

std::vector<std::string_view> functionNames() {
  std::vector<std::string_view> names;
  for (const auto& [name, builtin] : registry().functions) {
    if (!name.starts_with('_')) names.push_back(name);
  }
  return names;
}

}  // namespace myxo::python
