#include "common/results/row.h"
