// spelling.h: finds the name that a misspelt one was probably meant to be.
#pragma once

#include <cstddef>
#include <string_view>

namespace myxo {

// Shown candidates one by one, it keeps the first of the nearest. The candidates must outlive it.
class NearMiss {
 public:
  explicit NearMiss(std::string_view written);

  void consider(std::string_view candidate);

  // Empty if nothing was near enough to suggest.
  [[nodiscard]] std::string_view best() const { return best_; }

 private:
  std::string_view written_;
  std::string_view best_;
  size_t distanceToBeat_;
};

}  // namespace myxo
