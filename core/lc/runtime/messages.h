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
struct ReadMyxoGuide {
  std::string model;
};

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
// The one function or element of this file that the failure is about, if there is one.
struct FindPart {
  std::string path;
  std::string text;
  std::string failure;
};
// The whole file, or an error if it doesn't parse. With a `failure`, the reply is only the part of `text` that is
// about.
struct FitReply {
  std::string path;
  std::string reply;
  std::string text;
  std::string failure;
};

// The whole file, with the reply's function of this name in it, or an error.
struct PlaceFunction {
  std::string path;
  std::string text;
  std::string name;
  std::string reply;
};
// Answered as a RunGate is, for the candidate with `text` as this file.
struct CheckExamples {
  std::string path;
  std::string name;
  std::vector<std::string> examples;
  std::string text;
};

using Request = std::variant<ListModels, LoadModel, ReadFile, ReadMyxoGuide, Generate, RunGate, SaveCheckpoint,
                             FindPart, FitReply, PlaceFunction, CheckExamples>;

struct Reply {
  std::optional<std::string> error;  // If it is set, nothing else is but the last flag.
  std::optional<std::string>
      text;  // The file if there is one, the guide, the model's reply, the part, or the gate's message.
  std::vector<ModelInfo> models;
  double contextSize = 0;
  bool isTruncated = false;
  Status status = Status::Unknown;
  uint32_t passed = 0;
  uint32_t total = 0;
  Answer answer;
  bool isModelUnavailable = false;  // The error would come again, whatever was asked.
};

struct Event {
  enum class Kind : uint8_t {
    Statement,
    Iteration,
    Loaded,
    Generating,
    Generated,
    Evaluated,
    Checkpoint,
    Tried,
    Checked
  };

  Kind kind = Kind::Statement;
  Span statement;
  uint32_t iteration = 0;
  std::string_view method;  // Of the two about generation, as are the next three.
  std::string file;
  std::string text;
  std::string problem;
  Value subject;  // The role that was loaded, or the evidence.
  Files files;    // The candidate that was evaluated.
  bool isBest = false;
  std::string function;  // That was checked against `total` examples.
  uint32_t passed = 0;
  uint32_t total = 0;
};

enum class Outcome : uint8_t { Accepted, NeedsReview, Unresolved, Blocked, Cancelled };

struct Ending {
  Outcome outcome = Outcome::Unresolved;
  std::string reason;
};

}  // namespace myxo::lc
