#include "myxo/python/compiler/omissions.h"

#include <array>
#include <span>

#include "base/text.h"

namespace myxo::python {
namespace {

struct Omission {
  std::string_view names;  // Each has a space on either side.
  std::string_view instead;
};

constexpr std::array kOmittedBuiltins{
    Omission{" open input breakpoint help ",
             "a script reaches the world only through the host's capabilities and globals"},
    Omission{" eval exec compile globals locals vars dir __import__ __builtins__ __file__ ",
             "write the code itself, and keep data in dicts"},
    Omission{" getattr setattr hasattr delattr object super property classmethod staticmethod issubclass ",
             "keep the data in a dict, and use `.get(key)` or `key in item`"},
    Omission{" exit quit SystemExit ", "put the code in a function, and `return`"},
    Omission{" frozenset ", "use a `set`, or a sorted tuple as a key"},
    Omission{" bytes bytearray memoryview ", "use a string, or a list of ints"},
    Omission{" id hash ", "use the value itself, or `is`"},
    Omission{" complex slice aiter anext NotImplemented ", "write it out with numbers, `[a:b]` or a loop"},
    Omission{" IOError EnvironmentError EOFError FileExistsError UnicodeError UnicodeDecodeError UnicodeEncodeError "
             "SyntaxError SystemError"
             " FloatingPointError ModuleNotFoundError StopAsyncIteration GeneratorExit ExceptionGroup Warning "
             "UserWarning DeprecationWarning ",
             "use a commoner exception, such as `ValueError` or `OSError`"},
};

constexpr std::array kOmittedModules{
    Omission{
        " re ",
        "call `regex_test`, `regex_find`, `regex_find_all`, `regex_replace` or `regex_split`, as `(text, pattern)`"},
    Omission{" datetime time calendar dateutil ",
             "dates are ISO strings: call `days_between`, `date_add`, `date_parts` or `weekday`"},
    Omission{" csv pandas ", "call `from_csv` or `to_csv`"},
    Omission{" decimal fractions ", "count in cents, with `to_cents` and `from_cents`"},
    Omission{" os sys subprocess socket requests urllib pathlib io shutil random ",
             "a script reaches the world only through the host's capabilities and globals"},
};

std::string_view insteadIn(std::span<const Omission> omissions, std::string_view name) {
  const std::string spaced = concat({" ", name, " "});
  for (const auto& [names, instead] : omissions) {
    if (names.find(spaced) != std::string_view::npos) return instead;
  }
  return {};
}

}  // namespace

std::string_view insteadOfBuiltin(std::string_view name) { return insteadIn(kOmittedBuiltins, name); }

std::string_view insteadOfModule(std::string_view name) {
  const std::string_view instead = insteadIn(kOmittedModules, leadingWord(name));
  return instead.empty() ? "write it out with loops; the modules are `math`, `json`, `collections` and `asyncio`"
                         : instead;
}

}  // namespace myxo::python
