// walker.h: visits every statement and expression of a tree, outer before inner and in source order.
#pragma once

#include <cstdint>

#include "myxo/syntax/ast.h"

namespace myxo::ast {

class Walker {
 public:
  void walk(const Block& block);

 protected:
  ~Walker() = default;

  virtual void meet(const Statement& statement) = 0;
  virtual void meet(const Expression& expression) = 0;

  [[nodiscard]] bool isAtTopLevel() const { return blockDepth_ == 1; }
  [[nodiscard]] bool isInAgent() const { return agentDepth_ > 0; }

 private:
  void walk(const Statement& statement);
  void walk(const Expression& expression);
  void walk(const Operand& operand);
  void walk(const Agent& agent);
  void walk(const std::vector<Expression>& expressions);

  template <typename... Parts>
  void walkEach(const Parts&... parts) {
    (walk(parts), ...);
  }

  uint32_t blockDepth_ = 0;
  uint32_t agentDepth_ = 0;
};

}  // namespace myxo::ast
