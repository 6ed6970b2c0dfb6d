#include "lc/checker/signatures.h"

#include <algorithm>

#include "base/text.h"

namespace myxo::lc {
namespace {

using enum Type;

constexpr std::array kSignatures{
    Signature{Action::ListModels,
              R"(await models.list(provider = "llamacpp"))",
              ModelList,
              0,
              0,
              {},
              {{{"provider", String}}}},
    Signature{Action::SelectModel,
              R"(models.select(list, max_size = 2GiB, prefer = "name"))",
              Selection,
              1,
              1,
              {ModelList},
              {{{"max_size", Bytes}, {"prefer", String}, {"provider", String}}}},
    Signature{Action::LoadModel, "await models.load(selected)", Role, 1, 1, {Selection}},
    Signature{Action::NamedModel, R"(model("id or name"))", Role, 1, 1, {String}},
    Signature{Action::Freeze, "freeze(Name.spec)", FrozenSpec, 1, 1, {SpecReference}},
    Signature{Action::Checkout, R"(checkout("folder"))", Candidate, 1, 1, {String}},
    Signature{Action::Inspect, R"(inspect(["path"]))", Context, 1, 1, {Array}},
    Signature{Action::Evaluate,
              "await evaluate(candidate, spec)",
              Evidence,
              2,
              3,
              {Candidate, FrozenSpec},
              {{{"supplemental", Tests}}},
              Tests},
    Signature{Action::Verify, "verify(spec, evidence)", Verdict, 2, 2, {FrozenSpec, Evidence}},
    Signature{Action::Accepted, "accepted(candidate, spec)", Boolean, 2, 2, {Candidate, FrozenSpec}},
    Signature{Action::Stagnant, "stagnant(3)", Boolean, 1, 1, {Number}},
    Signature{Action::Checkpoint, "checkpoint(candidate, evidence)", None, 1, 8},
    Signature{Action::Merge, "merge(verdict.violations, review.notes)", Feedback, 1, 8},
    Signature{Action::Accept, "accept(candidate, evidence)", Result, 2, 2, {Candidate, Evidence}},
    Signature{Action::NeedsReview, "needs_review(evidence)", Result, 1, 1, {Evidence}},
    Signature{Action::Unresolved, R"(unresolved("why"))", Result, 0, 1, {String}},
    Signature{Action::Revise,
              R"(await role.revise(candidate, spec, feedback, file = "a.js", format = "source", tries = 4))",
              Candidate,
              2,
              4,
              {Candidate, FrozenSpec},
              {{{"file", String}, {"format", String}, {"instruction", String}, {"tries", Number}}}},
    Signature{Action::Define,
              R"x(await role.define(candidate, spec, "twice(n)", instruction = "...", examples = ["twice(2) -> 4"]))x",
              Candidate,
              3,
              3,
              {Candidate, FrozenSpec},
              {{{"file", String}, {"instruction", String}, {"examples", Array, true}, {"tries", Number}}},
              String},
    Signature{Action::Propose, "await role.propose(spec, context)", Design, 1, 2, {FrozenSpec, Context}},
    Signature{Action::Reconsider,
              "await role.reconsider(spec, design, evidence, feedback)",
              Design,
              2,
              4,
              {FrozenSpec, Design}},
    Signature{Action::ProposeTests, "await role.propose_tests(spec, candidate)", Tests, 1, 2, {FrozenSpec, Candidate}},
    Signature{Action::Review, "await role.inspect(candidate, design, evidence)", Review, 2, 3, {Candidate, Unknown}},
};

struct Field {
  Type subject;
  std::string_view name;
  Type type;
};

constexpr std::array kFields{
    Field{Module, "spec", SpecReference},    Field{Selection, "id", String},
    Field{Selection, "displayName", String}, Field{Selection, "providerId", String},
    Field{Selection, "sizeBytes", Bytes},    Field{ModelList, "length", Number},
    Field{Array, "length", Number},          Field{Candidate, "id", String},
    Field{Candidate, "path", String},        Field{Candidate, "hash", String},
    Field{Evidence, "status", Status},       Field{Verdict, "status", Status},
    Field{Verdict, "violations", Feedback},  Field{Review, "notes", Feedback},
    Field{Review, "violations", Feedback},   Field{FrozenSpec, "files", Array},
    Field{Verdict, "failures", Failures},    Field{Failures, "length", Number},
    Field{Failure, "gate", String},          Field{Failure, "file", String},
    Field{Failure, "message", String},
};

bool mayBe(Type given, Type wanted) { return given == wanted || given == Unknown || wanted == Unknown; }

std::optional<Type> typeIf(bool isValid, Type type) { return isValid ? std::optional(type) : std::nullopt; }

}  // namespace

std::string_view Signature::name() const {
  const std::string_view call = form.substr(needsAwait() ? form.find(' ') + 1 : 0);
  return call.substr(0, call.find('('));
}

Type Signature::positional(size_t position) const {
  if (position < leading.size()) return leading[position];
  return position == leading.size() ? third : Unknown;
}

bool Signature::accepts(size_t position, Type given) const {
  return mayBe(given, positional(position)) || (given == None && position >= fewest);
}

const Signature::Named* Signature::find(std::string_view label) const {
  for (const Named& parameter : named) {
    if (parameter.name == label) return &parameter;
  }
  return nullptr;
}

std::span<const Signature> signatures() { return kSignatures; }

const Signature* signatureOf(const Node& callee) {
  std::string name = callee.kind == Node::Kind::Name ? callee.text : "";
  if (callee.kind == Node::Kind::Member && callee.children[0].kind == Node::Kind::Name) {
    name = concat({callee.children[0].text == "models" ? "models." : "role.", callee.text});
  }
  const auto found = std::ranges::find(signatures(), name, &Signature::name);
  return found == signatures().end() ? nullptr : &*found;
}

bool isStatusName(std::string_view name) {
  constexpr std::array<std::string_view, 6> kNames{"Pass", "Fail", "Unknown", "Blocked", "Unresolved", "NeedsReview"};
  return std::ranges::count(kNames, name) > 0;
}

std::optional<Type> fieldType(Type subject, std::string_view field) {
  for (const Field& each : kFields) {
    if (each.subject == subject && each.name == field) return each.type;
  }
  return typeIf(subject == Unknown, Unknown);
}

std::string fieldsOf(Type subject) {
  std::string names;
  for (const Field& field : kFields) {
    if (field.subject == subject) addToList(names, concat({"`.", field.name, "`"}));
  }
  return names;
}

Type itemTypeOf(Type list) {
  if (list == ModelList) return Selection;
  return list == Failures ? Failure : Unknown;
}

std::optional<Type> binaryType(std::string_view op, Type left, Type right) {
  if (op == "&&" || op == "||") return typeIf(mayBe(left, Boolean) && mayBe(right, Boolean), Boolean);
  if (op == "==" || op == "!=") return typeIf(mayBe(left, right) || left == None || right == None, Boolean);
  if (op == "+" && left == String) return typeIf(right == String, String);
  // A quantity times a quantity would need a unit that LC doesn't have.
  if (op == "*" || op == "/") return typeIf(isNumeric(left) && right == Number, left);
  return typeIf(isNumeric(left) && left == right, op[0] == '<' || op[0] == '>' ? Boolean : left);
}

std::optional<Type> unaryType(std::string_view op, Type operand) {
  return op == "!" ? typeIf(mayBe(operand, Boolean), Boolean)
                   : typeIf(isNumeric(operand) || operand == Unknown, operand);
}

}  // namespace myxo::lc
