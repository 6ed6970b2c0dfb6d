// Stands in for the C library's strtod, which works in software long doubles: slow, and 6 kB of the download.
// Both round correctly, so the builds still agree. The core passes only whole, checked decimals, and never asks for the
// end.
#include <emscripten.h>

EM_JS_DEPS(strtod, "$UTF8ToString");
EM_JS(double, numberFromText, (const char* text), { return Number(UTF8ToString(text)); });

// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming): the linker's name for a stand-in.
extern "C" double __wrap_strtod(const char* text, char** /*end*/) { return numberFromText(text); }
