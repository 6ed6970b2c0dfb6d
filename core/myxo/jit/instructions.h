// instructions.h: the commonest case of the commonest instructions, as WebAssembly.
//
// A translation may take on less than its case in fast_path.cpp, and never more. What it does take on, it must do just
// as that case does, steps included. Everything else is left to the interpreter, so a new instruction needs nothing
// here.
#pragma once

#include "myxo/jit/function_emitter.h"

namespace myxo::jit {

// Each returns false, having emitted nothing, for an instruction that isn't one of its own.
bool translateVariable(FunctionEmitter& out, const Instruction& instruction);
bool translateArithmetic(FunctionEmitter& out, const Instruction& instruction);
bool translateJump(FunctionEmitter& out, const Instruction& instruction);
bool translateCall(FunctionEmitter& out, const Instruction& instruction);
bool translateCollection(FunctionEmitter& out, const Instruction& instruction);
bool translatePython(FunctionEmitter& out, const Instruction& instruction);

// The last guard of an instruction that takes a step.
void takeStep(FunctionEmitter& out);
// Guards that it isn't NaN, which proves that its operands were numbers: see value.h.
F64 requireNumber(FunctionEmitter& out, const F64& result);
I32 addressOfGlobal(FunctionEmitter& out, const Instruction& instruction);
// The value at that address, for the instruction's register A.
I64 requireGlobal(FunctionEmitter& out, const Instruction& instruction, const I32& global);
// `quickEquality` and `quickOrder`, of two values that are not both numbers. They guard against no answer.
I32 equalityOf(FunctionEmitter& out, const I64& a, const I64& b);
F64 orderOf(FunctionEmitter& out, const I64& a, const I64& b);
// `isTruthy`, of a value that is no handle.
I32 truthOf(FunctionEmitter& out, const I64& value);
I64 asciiCharacter(FunctionEmitter& out, const I64& string, const I32& index);
// To a list that has room for it.
void append(FunctionEmitter& out, const I64& list, const I64& item);

}  // namespace myxo::jit
