#include "myxo/compiler/disassembler.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "myxo/bytecode/builtin.h"
#include "myxo/object/describe.h"
#include "myxo/object/python_values.h"

namespace myxo {
namespace {

#define MYXO_AS_NAME(name, operands, effect) std::string_view(#name),
constexpr std::array kOpNames{MYXO_OPCODES(MYXO_AS_NAME)};
#undef MYXO_AS_NAME

std::string operandText(char operand, const Instruction& instruction, size_t next, const Program& program) {
  switch (operand) {
    case 'A':
    case 'D': return concat({"r", instruction.a()});
    case 'B': return concat({"r", instruction.b()});
    case 'C': return concat({"r", instruction.c()});
    case 'b': return concat({instruction.b()});
    case 'c': return concat({instruction.c()});
    case 'J': return concat({"-> ", static_cast<int64_t>(next) + instruction.wide()});
    case 'G': return abbreviate(program.globals[instruction.wide()].text);
    case 'F': return std::string(builtinOf(Value::fromBuiltin(instruction.c())).name);
    case 'K': {
      const Value constant = instruction.constant();
      if (constant.isAbsent()) return "nothing";
      return python::isSmallInt(constant) ? concat({python::smallIntOf(constant)}) : preview(constant);
    }
    default: return concat({instruction.wide()});
  }
}

std::string padding(const std::string& text, size_t width) {
  std::string spaces(width - std::min(width, text.size()), ' ');
  return spaces;
}

}  // namespace

std::string disassemble(const Program& program, const Source& source) {
  std::string listing;
  for (size_t index = 0; index < program.prototypes.size(); ++index) {
    const Prototype& prototype = program.prototypes[index];
    listing += index == 0 ? "top level" : concat({"\nagent ", index, ", ", abbreviate(prototype.name)});
    listing += concat({": ", countOf(prototype.registerCount, "register"), "\n"});
    for (size_t place = 0; place < prototype.code.size();) {
      const Instruction& instruction = prototype.code[place];
      const size_t next = place + sizeOf(instruction.op());
      const std::string number = concat({place});
      std::string row =
          concat({padding(number, 5), number, "  [", source.line(prototype.sites[place].span.begin), "]"});
      row += concat({padding(row, 13), kOpNames[static_cast<size_t>(instruction.op())]});
      for (const char operand : operandsOf(instruction.op())) {
        row += concat({padding(row, 31), " ", operandText(operand, instruction, next, program)});
      }
      listing += row + '\n';
      place = next;
    }
  }
  return listing;
}

}  // namespace myxo
