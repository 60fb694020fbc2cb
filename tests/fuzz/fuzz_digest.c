/* Whatever an agent prints as a review is cut down or refused. */
#include "servt/report/digest.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *json = strndup((const char *)data, size);
    free(digest_review(json, NULL));
    free(json);
    return 0;
}
