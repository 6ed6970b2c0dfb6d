// difference.h: finds where two values differ, for the message of a failed `expect`.
#pragma once

#include <string>

#include "myxo/object/budget.h"
#include "myxo/object/value.h"

namespace myxo {

// A clause such as "; at [2]["id"], expected 1, but got 3". Empty if the values say it all, or it is too far in.
std::string whereTheyDiffer(Budget& budget, Value got, Value expected);

}  // namespace myxo
