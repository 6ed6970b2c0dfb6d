// protocol.h: the messages between the package and the engine, as bytes. ../protocol.ts is the other end, and the two
// must change together. Nothing stores these messages, so they have no version.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/bytes.h"
#include "base/diagnostic.h"
#include "myxo/analysis/plan.h"
#include "myxo/vm/run.h"

namespace myxo::protocol {

using Writer = ByteWriter<std::string>;

std::shared_ptr<Script> readScript(ByteReader& in);
RunOptions readOptions(ByteReader& in);
Host readHost(ByteReader& in);

// Passes each of the host's replies to the run.
void applyReplies(ByteReader& in, Run& run);

// The run's events, which it then clears; its status; and its outcome if it has one.
void writeTurn(Writer& out, Run& run, Status status);

void writeError(Writer& out, const ScriptError* error);
void writeDiagnostics(Writer& out, const Script& script, const std::vector<Diagnostic>& diagnostics);
void writePlan(Writer& out, const Plan& plan);
void writeLivingMesh(Writer& out, const LivingMesh& mesh);

}  // namespace myxo::protocol
