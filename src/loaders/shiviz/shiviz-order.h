#pragma once

#include "shiviz-execution.h"

void shiviz_execution_order (ShivizExecution *execution);
