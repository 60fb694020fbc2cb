#include "servt/mark/pattern.h"

#include <regex.h>
#include <stdio.h>

bool pattern_matches(const char *pattern, const char *text, Captures *captures) {
    enum { GROUPS = sizeof captures->groups / sizeof *captures->groups };
    regex_t expression;
    regmatch_t found[GROUPS];
    if (regcomp(&expression, pattern, REG_EXTENDED | (captures == NULL ? REG_NOSUB : 0)) != 0) {
        return false;
    }
    bool matched = regexec(&expression, text, GROUPS, found, 0) == 0;
    for (int i = 0; matched && captures != NULL && i < GROUPS; i++) {
        snprintf(captures->groups[i], sizeof captures->groups[i], "%.*s",
                 (int)(found[i].rm_eo - found[i].rm_so),
                 found[i].rm_so >= 0 ? text + found[i].rm_so : "");
    }
    regfree(&expression);
    return matched;
}
