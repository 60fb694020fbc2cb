/* Gives a results file of the first release the columns that have been added since. */
#ifndef COMMON_RESULTS_UPGRADE_H
#define COMMON_RESULTS_UPGRADE_H

#include "common/base/error.h"

/* Replaces the file, whole or not at all. The new columns are empty, and every other byte stays. */
bool results_upgrade(const char *path, Error *error);

#endif
