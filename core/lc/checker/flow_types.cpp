#include "lc/checker/flow_types.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <utility>

#include "base/spelling.h"
#include "base/text.h"
#include "lc/checker/signatures.h"

namespace myxo::lc {
namespace {

using Kind = Node::Kind;

constexpr std::string_view kReturnForms =
    "write `return accept(candidate, evidence);`, `return needs_review(evidence);` or `return unresolved();`";

// How an expression is being used.
enum class Use : uint8_t { Plain, Awaited, Returned };

struct Variable {
  Type type = Type::None;
  Type lastType = Type::None;  // Before it was set to none, so that none is no way to change a type.
  Type itemType = Type::Unknown;
};

using Variables = std::map<std::string_view, Variable>;

// What is certain at one point of the flow.
struct Facts {
  Variables variables;
  bool isReached = true;
};

class Checker {
 public:
  Checker(const Flow& flow, std::vector<Diagnostic>& errors) : moduleName_(flow.name.text), errors_(errors) {}

  void statement(const Node& node) {
    const std::vector<Node>& parts = node.children;
    switch (node.kind) {
      case Kind::Block:
        for (const Node& each : parts) statement(each);
        break;
      case Kind::Assign: return assign(node);
      case Kind::Evaluate: expression(parts[0]); break;
      case Kind::If: return branch(parts);
      case Kind::While: return condition(parts[0]), loop(parts[1]);
      case Kind::For: return forEach(node);
      case Kind::Continue:
        if (loopDepth_ == 0)
          report("FLOW_CONTINUE", node.span, "`continue` stands outside any loop",
                 "use it inside a `while` or a `for`");
        facts_.isReached = false;
        break;
      case Kind::Return:
        if (parts.empty() || expression(parts[0], Use::Returned) != Type::Result) {
          report("FLOW_RETURN", node.span, "`return` needs a terminal action", kReturnForms);
        }
        facts_.isReached = false;
        break;
      default: break;  // Limits and the policy are module.cpp's.
    }
  }

 private:
  Type report(std::string_view code, Span span, std::string message, std::string_view hint) {
    if (errors_.size() < kMostDiagnostics) errors_.push_back({code, span, std::move(message), std::string(hint)});
    return Type::Unknown;
  }

  [[nodiscard]] bool isReserved(std::string_view name) const {
    constexpr std::array<std::string_view, 7> kWords{"true", "false", "none", "null", "await", "models", "else"};
    return name == moduleName_ || isStatusName(name) || std::ranges::count(kWords, name) > 0 ||
           std::ranges::count(signatures(), name, &Signature::name) > 0;
  }

  void assign(const Node& node) {
    const Type type = expression(node.children[0]);
    bind(node, type, itemsOf(node.children[0], type));
  }

  void bind(const Node& node, Type type, Type itemType) {
    if (isReserved(node.text)) {
      report("FLOW_RESERVED_NAME", node.span, concat({quote(node.text), " already means something"}),
             "choose another name");
      return;
    }
    Variable& variable = change(node.text);
    const auto isSettled = [](Type each) { return each != Type::None && each != Type::Unknown; };
    if (isSettled(variable.lastType) && isSettled(type) && type != variable.lastType) {
      report(
          "FLOW_ASSIGNMENT_TYPE", node.span,
          concat({quote(node.text), " holds ", describe(variable.lastType), ", so it can't be given ", describe(type)}),
          "use another variable");
    }
    variable = {type, type == Type::None ? variable.lastType : type, itemType};
  }

  void condition(const Node& node) {
    if (const Type type = expression(node); !unaryType("!", type)) {
      report("FLOW_TYPE", node.span, concat({"a condition must be a boolean, but this is ", describe(type)}),
             "compare it, as in `x != none`");
    }
  }

  [[nodiscard]] bool isVerdictStatus(const Node& node) const {
    if (node.kind != Kind::Member || node.text != "status" || node.children[0].kind != Kind::Name) return false;
    const auto found = facts_.variables.find(node.children[0].text);
    return found != facts_.variables.end() && found->second.type == Type::Verdict;
  }

  [[nodiscard]] bool guards(const Node& test) const {
    if (test.kind != Kind::Binary) return false;
    const Node& left = test.children[0];
    const Node& right = test.children[1];
    if (test.text == "&&") return guards(left) || guards(right);
    const auto isPass = [](const Node& node) { return node.kind == Kind::Name && node.text == "Pass"; };
    return test.text == "==" && ((isVerdictStatus(left) && isPass(right)) || (isPass(left) && isVerdictStatus(right)));
  }

  Variable& change(std::string_view name) {
    const auto [entry, isNew] = facts_.variables.try_emplace(name);
    undoLog_.emplace_back(name, isNew ? std::nullopt : std::optional(entry->second));
    return entry->second;
  }

  // Checks a statement that may not run, and takes back what it changed. The result has only those variables, so a
  // branch costs time for what it assigns rather than for all that is in scope.
  Facts tryPath(const Node& node) {
    const size_t mark = undoLog_.size();
    const bool wasReached = facts_.isReached;
    statement(node);
    Facts changed{.isReached = std::exchange(facts_.isReached, wasReached)};
    for (const auto& [name, before] : std::span(undoLog_).subspan(mark)) {
      if (facts_.variables.contains(name)) changed.variables.try_emplace(name, facts_.variables[name]);
    }
    for (; undoLog_.size() > mark; undoLog_.pop_back()) {
      const auto& [name, before] = undoLog_.back();
      if (before) {
        facts_.variables[name] = *before;
      } else {
        facts_.variables.erase(name);
      }
    }
    return changed;
  }

  // Applies what is certain after either of two paths.
  void join(Facts first, Facts second) {
    if (!first.isReached) first = second;
    if (!second.isReached) second = first;
    facts_.isReached = first.isReached;
    const auto keepUnchanged = [&](Variables& own, const Variables& other) {
      for (const auto& entry : other) {
        if (const auto before = facts_.variables.find(entry.first); before != facts_.variables.end())
          own.insert(*before);
      }
    };
    keepUnchanged(first.variables, second.variables);
    keepUnchanged(second.variables, first.variables);
    for (const auto& [name, variable] : first.variables) {
      const auto other = second.variables.find(name);
      if (other == second.variables.end()) continue;
      Variable& joined = change(name);
      joined = variable.type == other->second.type ? variable : Variable{Type::Unknown, Type::Unknown};
      if (variable.itemType != other->second.itemType) joined.itemType = Type::Unknown;
    }
  }

  void branch(std::span<const Node> parts) {
    condition(parts[0]);
    const bool wasGuarded = std::exchange(isGuarded_, isGuarded_ || guards(parts[0]));
    Facts taken = tryPath(parts[1]);
    isGuarded_ = wasGuarded;
    join(std::move(taken), parts.size() > 2 ? tryPath(parts[2]) : Facts{.isReached = facts_.isReached});
  }

  // The name is the loop's own, so two loops may use one name for items of different types.
  void forEach(const Node& node) {
    const Type item = itemOf(node.children[0]);
    if (facts_.variables.contains(node.text)) {
      report("FLOW_RESERVED_NAME", node.span, concat({quote(node.text), " is already a variable"}),
             "choose another name");
    }
    bind(node, item, Type::Unknown);
    loop(node.children[1]);
    change(node.text);
    facts_.variables.erase(node.text);
  }

  void loop(const Node& block) {
    ++loopDepth_;
    const Facts body = tryPath(block);
    --loopDepth_;
    for (const auto& [name, variable] : body.variables) {
      const auto before = facts_.variables.find(name);
      if (before != facts_.variables.end() && before->second.type == Type::None) change(name) = variable;
    }
  }

  Type expression(const Node& node, Use use = Use::Plain) {
    const std::vector<Node>& parts = node.children;
    switch (node.kind) {
      case Kind::Name: return name(node);
      case Kind::Array: return array(node);
      case Kind::Index: {
        const Type item = itemOf(parts[0]);
        if (const Type index = expression(parts[1]); index != Type::Number && index != Type::Unknown)
          report("FLOW_TYPE", parts[1].span, concat({"an index must be a number, but this is ", describe(index)}),
                 "the first item is `list[0]`");
        return item;
      }
      case Kind::Member: return member(node, expression(parts[0]));
      case Kind::Call: return call(node, use);
      case Kind::Await:
        if (parts[0].kind != Kind::Call) report("FLOW_AWAIT", node.span, "`await` needs a call", "leave it out");
        return expression(parts[0], Use::Awaited);
      case Kind::Unary: {
        const Type operand = expression(parts[0]);
        if (const std::optional<Type> type = unaryType(node.text, operand)) return *type;
        return report("FLOW_TYPE", node.span, concat({quote(node.text), " can't take ", describe(operand)}),
                      "`!` takes a boolean, and `-` and `+` a number or a quantity");
      }
      case Kind::Binary: {
        const Type left = expression(parts[0]);
        const Type right = expression(parts[1]);
        if (const std::optional<Type> type = binaryType(node.text, left, right)) return *type;
        return report(
            "FLOW_TYPE", node.span,
            concat({quote(node.text), " can't take ", describe(left), " and ", describe(right)}),
            "both sides need one type, and nothing is converted; `*` and `/` take a plain number on the right");
      }
      default: return node.type;
    }
  }

  Type array(const Node& node) {
    std::set<Type> types;
    for (const Node& item : node.children) types.insert(expression(item));
    arrayItems_[&node] = types.size() == 1 ? *types.begin() : Type::Unknown;
    return Type::Array;
  }

  // Of an expression that has been checked, and has this type.
  [[nodiscard]] Type itemsOf(const Node& node, Type type) const {
    if (type != Type::Array) return itemTypeOf(type);
    if (node.kind == Kind::Array) return arrayItems_.at(&node);
    if (node.kind == Kind::Name) return facts_.variables.at(node.text).itemType;
    return node.kind == Kind::Member ? Type::String : Type::Unknown;  // The one field that is an array has paths.
  }

  Type itemOf(const Node& list) {
    const Type type = expression(list);
    if (isList(type) || type == Type::Unknown) return itemsOf(list, type);
    return report("FLOW_TYPE", list.span, concat({describe(type), " has no items"}),
                  "the lists are an [array], `spec.files`, `verdict.failures` and `await models.list()`");
  }

  Type name(const Node& node) {
    if (const auto found = facts_.variables.find(node.text); found != facts_.variables.end()) return found->second.type;
    if (isStatusName(node.text)) return Type::Status;
    if (node.text == moduleName_) return Type::Module;
    NearMiss nearest(node.text);
    if (errors_.size() < kMostDiagnostics) {
      for (const auto& [known, variable] : facts_.variables) nearest.consider(known);
      for (const std::string_view known :
           {moduleName_, std::string_view("Pass"), std::string_view("Fail"), std::string_view("Unknown")})
        nearest.consider(known);
    }
    return report("FLOW_UNDEFINED_NAME", node.span,
                  concat({quote(node.text), " is not assigned on every path to here"}),
                  nearest.best().empty()
                      ? concat({"assign it first, before any `if` or `while`: `", abbreviate(node.text), " = none;`"})
                      : concat({"did you mean ", quote(nearest.best()), "?"}));
  }

  Type member(const Node& node, Type subject) {
    if (const std::optional<Type> type = fieldType(subject, node.text)) return *type;
    const std::string fields = fieldsOf(subject);
    return report("FLOW_MEMBER", node.span, concat({describe(subject), " has no field ", quote(node.text)}),
                  fields.empty() ? "it has no fields" : concat({"it has ", fields}));
  }

  Type call(const Node& node, Use use) {
    const Node& callee = node.children[0];
    const std::span<const Node> arguments = std::span(node.children).subspan(1);
    const Signature* signature = signatureOf(callee);
    const bool hasReceiver = callee.kind == Kind::Member && callee.children[0].text != "models";
    if (hasReceiver && expression(callee.children[0]) != Type::Role) signature = nullptr;
    if (!signature) {
      for (const Node& argument : arguments) expression(argument);
      std::string names;
      for (const Signature& each : signatures()) {
        if (each.isMethod() == hasReceiver) addToList(names, each.name());
      }
      return report(
          "FLOW_UNKNOWN_CALL", callee.span, "this is nothing that a flow can call",
          concat({hasReceiver ? "methods are called on a variable that holds a role: " : "the functions are ", names}));
    }

    const std::string form = concat({"write `", signature->form, "`"});
    if (signature->needsAwait() && use != Use::Awaited) {
      report("FLOW_AWAIT_REQUIRED", node.span, concat({quote(signature->name()), " needs an `await` of its own"}),
             form);
    }
    if (signature->result == Type::Result && use != Use::Returned) {
      report("FLOW_TERMINAL_RETURN", node.span, concat({quote(signature->name()), " must stand right after `return`"}),
             kReturnForms);
    }
    if (signature->action == Action::Accept && !isGuarded_) {
      report("FLOW_ACCEPT_GUARD", node.span, "`accept` stands where the verdict may not be Pass",
             "put it inside `if (verdict.status == Pass) { ... }`, where `verdict` comes from `verify`");
    }
    checkArguments(node, *signature, form);
    return signature->result;
  }

  void checkArguments(const Node& node, const Signature& signature, std::string_view form) {
    const auto mismatch = [&](const Node& argument, Type wanted, Type given) {
      report("FLOW_TYPE", argument.span,
             concat({quote(signature.name()), " needs ", describe(wanted), " here, but this is ", describe(given)}),
             form);
    };
    size_t count = 0;
    std::set<std::string_view> labels;
    for (const Node& argument : std::span(node.children).subspan(1)) {
      const Type type = expression(argument);
      const auto& [label, labelSpan] = argument.label;
      if (label.empty()) {
        if (!labels.empty())
          report("FLOW_ARGUMENT_ORDER", argument.span, "a positional argument follows a named one", form);
        if (count < signature.most && !signature.accepts(count, type))
          mismatch(argument, signature.positional(count), type);
        ++count;
      } else if (!labels.insert(label).second) {
        report("FLOW_DUPLICATE_ARGUMENT", labelSpan, concat({quote(label), " is given twice"}), "keep one");
      } else if (const Signature::Named* parameter = signature.find(label); !parameter) {
        report("FLOW_NAMED_ARGUMENT", labelSpan,
               concat({quote(signature.name()), " has no argument named ", quote(label)}), form);
      } else if (type != parameter->type && type != Type::Unknown) {
        mismatch(argument, parameter->type, type);
      }
    }
    for (const Signature::Named& parameter : signature.named) {
      if (parameter.isRequired && !labels.contains(parameter.name))
        report("FLOW_NAMED_ARGUMENT", node.span, concat({quote(signature.name()), " needs ", quote(parameter.name)}),
               form);
    }
    if (count < signature.fewest || count > signature.most) {
      const std::string range = signature.fewest == signature.most ? "" : concat({signature.fewest, " to "});
      report("FLOW_ARGUMENT_COUNT", node.span,
             concat({quote(signature.name()), " takes ", range, countOf(signature.most, "positional argument"),
                     ", but got ", count}),
             form);
    }
  }

  std::string_view moduleName_;
  std::vector<Diagnostic>& errors_;
  Facts facts_;
  std::vector<std::pair<std::string_view, std::optional<Variable>>> undoLog_;  // What each change replaced.
  std::map<const Node*, Type> arrayItems_;
  uint32_t loopDepth_ = 0;
  bool isGuarded_ = false;
};

}  // namespace

void checkStatements(const Flow& flow, std::vector<Diagnostic>& errors) { Checker(flow, errors).statement(flow.body); }

}  // namespace myxo::lc
