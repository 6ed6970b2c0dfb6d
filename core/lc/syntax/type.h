// type.h: the types of LC Flow. The checker and the interpreter use the same ones.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace myxo::lc {

enum class Type : uint8_t {
  Number,
  Duration,
  Bytes,
  Cost,
  String,
  Boolean,
  None,
  Array,
  Status,
  ModelList,
  Selection,
  Role,
  Module,
  SpecReference,
  FrozenSpec,
  Candidate,
  Evidence,
  Verdict,
  Review,
  Feedback,
  Failures,
  Failure,
  Design,
  Tests,
  Context,
  Result,
  Unknown,  // As a variable's type, the paths to here disagree. As a parameter's, it takes anything.
};

constexpr bool isNumeric(Type type) { return type <= Type::Cost; }

constexpr bool isList(Type type) { return type == Type::Array || type == Type::ModelList || type == Type::Failures; }

constexpr std::string_view describe(Type type) {
  constexpr std::array<std::string_view, static_cast<size_t>(Type::Unknown) + 1> kNames{
      "a number",     "a duration",       "a byte size",
      "a cost",       "a string",         "a boolean",
      "none",         "an array",         "a status",
      "a model list", "a selected model", "a role",
      "the module",   "a spec reference", "a frozen spec",
      "a candidate",  "evidence",         "a verdict",
      "a review",     "feedback",         "a list of failures",
      "a failure",    "a design",         "tests",
      "context",      "a result",         "a value whose type depends on the path taken"};
  return kNames[static_cast<size_t>(type)];
}

}  // namespace myxo::lc
