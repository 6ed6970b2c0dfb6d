// disassembler.h: a program as text, for people and for tests.
#pragma once

#include <string>

#include "myxo/bytecode/program.h"

namespace myxo {

// Each agent under a heading, then a row for each instruction: its place, its source line, its name and its operands.
std::string disassemble(const Program& program, const Source& source);

}  // namespace myxo
