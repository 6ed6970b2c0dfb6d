// messages.h: what a flow's run asks its host, what the host answers, and what the run reports as it goes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "lc/runtime/prompts.h"

namespace myxo::lc {

struct ListModels {};

struct LoadModel {
  std::string id;
};

// A path from the project's root.
struct ReadFile {
  std::string path;
  size_t maxBytes = 0;
};

// The text that teaches a model Myxo.
struct ReadMyxoGuide {};

struct Generate {
  std::string model;
  Prompt prompt;
};

// Of the run's candidate as it is now.
struct RunGate {
  std::string group;
  std::string evaluator;
};

struct SaveCheckpoint {};

using Request = std::variant<ListModels, LoadModel, ReadFile, ReadMyxoGuide, Generate, RunGate, SaveCheckpoint>;

struct Reply {
  std::optional<std::string> error;  // If it is set, nothing else is but the last flag.
  std::optional<std::string> text;   // The file if there is one, the guide, the model's reply, or the gate's message.
  std::vector<ModelInfo> models;
  double contextSize = 0;
  bool isTruncated = false;
  Status status = Status::Unknown;
  Answer answer;
  bool isModelUnavailable = false;  // The error would come again, whatever was asked.
};

struct Event {
  enum class Kind : uint8_t { Statement, Iteration, Loaded, Generating, Generated, Evaluated, Checkpoint };

  Kind kind = Kind::Statement;
  Span statement;
  uint32_t iteration = 0;
  std::string_view method;  // Of the two about generation, as are the next three.
  std::string file;
  std::string text;
  std::string problem;
  Value subject;  // The role that was loaded, or the evidence.
};

enum class Outcome : uint8_t { Accepted, NeedsReview, Unresolved, Blocked, Cancelled };

struct Ending {
  Outcome outcome = Outcome::Unresolved;
  std::string reason;
};

}  // namespace myxo::lc
