#include "agent/bench/race.h"
#include "agent/bench/suite.h"
#include "agent/search/engine.h"
