#include "servt/report/reviews.h"
