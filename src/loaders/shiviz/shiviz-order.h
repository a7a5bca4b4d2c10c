#pragma once

#include "loaders/shiviz/shiviz-execution.h"

void shiviz_execution_order (ShivizExecution *execution);
