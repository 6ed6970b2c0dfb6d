// decimal.h: arithmetic on numbers as the decimals that they print as, so that 0.1 and 0.2 make 0.3.
#pragma once

#include <cstdint>
#include <vector>

namespace myxo {

// `number` with `places` decimals, or with zeros before the point if that is negative. Halves go up.
double roundDecimal(double number, int32_t places);

// An exact sum of finite numbers of 0 or more. It is never below 0.
class DecimalSum {
 public:
  static constexpr int32_t kMostTimes = 1'000'000'000;
  // The most memory that it takes.
  static constexpr uint32_t kBytes = 320;

  // A negative `times` takes away what was added before.
  void add(double amount, int32_t times = 1);
  [[nodiscard]] bool exceeds(double bound) const;
  // How far it is below `bound`, or 0.
  [[nodiscard]] double shortOf(double bound) const;
  [[nodiscard]] double toNumber() const;

 private:
  std::vector<int32_t> limbs_;  // Nine digits each, lowest first. Empty until something is added.
};

}  // namespace myxo
