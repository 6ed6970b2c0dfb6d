#include "lc/checker/paths.h"

#include <algorithm>

#include "base/text.h"

namespace myxo::lc {
namespace {

constexpr size_t kLongestPath = 240;
constexpr size_t kLongestModuleName = 64;

}  // namespace

std::string pathProblem(std::string_view path) {
  if (path.size() > kLongestPath) return concat({"it is over ", kLongestPath, " characters long"});
  if (path.empty() || path.starts_with('/')) return "it must be a path from the project's root, such as `src/app.js`";
  if (!std::ranges::all_of(path, [](char c) { return isNamePart(c) || c == '-' || c == '.' || c == '/'; })) {
    return "it may hold only ASCII letters, digits, `_`, `-`, `.` and `/`, with no spaces or backslashes";
  }
  const std::string enclosed = concat({"/", path, "/"});
  if (enclosed.find("//") != std::string::npos) return "it has an empty segment";
  if (enclosed.find("/.") != std::string::npos) return "no segment may start with a dot";
  return hasSegment(path, "node_modules") ? "it leads through `node_modules`" : "";
}

std::string moduleNameProblem(std::string_view name) {
  const bool isValid = !name.empty() && name.size() <= kLongestModuleName && isNameStart(name[0]) && name[0] != '_' &&
                       std::ranges::all_of(name, isNamePart);
  return isValid ? ""
                 : concat({"a module's name is an ASCII letter and then letters, digits or `_`, at most ",
                           kLongestModuleName, " in all"});
}

std::string folded(std::string_view path) {
  std::string lower(path);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c | 0x20) : c;
  return lower;
}

bool hasSegment(std::string_view path, std::string_view foldedSegment) {
  return concat({"/", folded(path), "/"}).find(concat({"/", foldedSegment, "/"})) != std::string::npos;
}

}  // namespace myxo::lc
