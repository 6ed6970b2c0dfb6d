// text_file.h: reading a file, and taking its text apart.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace myxo::test {

// Throws if the file can't be read.
std::string readFile(const std::string& path);

// The parts of `text` between separators. A separator at the very end starts no new part.
std::vector<std::string> split(std::string_view text, char separator);

}  // namespace myxo::test
