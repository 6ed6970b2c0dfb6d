// Has JavaScript convert between doubles and text, in place of the C and C++ libraries, whose code and tables for that
// are a quarter of the download. All of them round correctly, so the builds still agree.
#include <emscripten.h>

#include <charconv>

EM_JS_DEPS(number_conversion, "$UTF8ToString,$stringToUTF8");
EM_JS(double, numberFromText, (const char* text), { return Number(UTF8ToString(text)); });
EM_JS(int, numberToText, (double number, char* text, int room),
      { return stringToUTF8(number.toExponential(), text, room); });

// The linker's `--wrap` gives these two their names. The core passes only whole, checked decimals to the first, and
// asks the second only for the shortest digits in scientific form.
// NOLINTBEGIN(misc-use-internal-linkage): the linker must see them.
double standInForStrtod(const char* text, char** end) __asm__("__wrap_strtod");
std::to_chars_result standInForToChars(char* first, char* last, double number, std::chars_format format) __asm__(
    "__wrap__ZNSt3__28to_charsEPcS0_dNS_12chars_formatE");
// NOLINTEND(misc-use-internal-linkage)

double standInForStrtod(const char* text, char** /*end*/) { return numberFromText(text); }

std::to_chars_result standInForToChars(char* first, char* last, double number, std::chars_format /*format*/) {
  return {first + numberToText(number, first, static_cast<int>(last - first)), {}};
}
