// overloaded.h: one visitor from several lambdas, for std::visit.
#pragma once

namespace myxo {

template <typename... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};

template <typename... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace myxo
