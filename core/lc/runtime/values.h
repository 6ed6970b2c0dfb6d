// values.h: what a flow's variables hold. Values never change, so they are shared, never copied.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "lc/runtime/evidence.h"
#include "lc/syntax/type.h"

namespace myxo::lc {

// Ends a run as Blocked.
struct Blocked {
  std::string reason;
};

struct ModelInfo {
  std::string id;
  std::string displayName;
  std::string providerId;
  double sizeBytes = 0;  // 0 if it is not known.
};

struct Value {
  struct Contents;

  Type type = Type::None;
  double number = 0;  // Of a numeric value or a boolean; a role's context size.
  std::shared_ptr<const Contents> contents;

  static Value fromBool(bool truth) { return {Type::Boolean, truth ? 1.0 : 0.0}; }
  // Throws Blocked for text or a list so large or deep that it could only have been made by a runaway loop.
  static Value of(Type type, Contents contents, double number = 0);
  static Value fromText(std::string text, Type type = Type::String);

  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] const std::vector<Value>& items() const;
};

struct Value::Contents {
  std::string text;  // Of a string, a status, a verdict's status, a failure's file, or what a model wrote.
  std::vector<Value>
      items;  // Of an array, a model list or feedback; a verdict's violations; context's paths and texts by turns.
  ModelInfo model;    // Of a selection or a role.
  Evidence evidence;  // A failure has only its own gate in it.
  size_t depth = 0;   // Of its nesting, which freeing it recurses through.
};

// One for each gate that didn't pass. Its file is the artifact that its message names first, or empty.
std::vector<Value> failuresIn(const Evidence& evidence, const Contract& contract);

bool isEqual(const Value& a, const Value& b);

// For a prompt: every line starts with "> ", so nothing in it can pass for the prompt's own words. It stops soon after
// `enough` bytes, since shared parts can make the whole enormous.
std::string toQuotation(const Value& value, size_t enough);

}  // namespace myxo::lc
