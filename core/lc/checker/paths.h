// paths.h: which project paths and module names are allowed. Each gives what is wrong, or nothing.
#pragma once

#include <string>
#include <string_view>

namespace myxo::lc {

std::string pathProblem(std::string_view path);
std::string moduleNameProblem(std::string_view name);

// Many file systems take `A.js` and `a.js` for one file, so paths are compared in this form.
std::string folded(std::string_view path);
bool hasSegment(std::string_view path, std::string_view foldedSegment);

}  // namespace myxo::lc
