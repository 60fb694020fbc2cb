#include "common/game/game.h"
