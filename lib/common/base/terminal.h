/* What the terminal behind an output can do. */
#ifndef COMMON_BASE_TERMINAL_H
#define COMMON_BASE_TERMINAL_H

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    bool present; /* false for a file or a pipe */
    bool redraws; /* present, and TERM is not "dumb": the cursor can go back over what was shown */
    bool colour;  /* redraws, and NO_COLOR is not set */
    bool unicode; /* the locale's variables name UTF-8 */
    int rows, columns; /* 24 and 80 where unknown */
} Terminal;

/* Cheap enough to call before each drawing, which follows a window that is resized. */
Terminal terminal_probe(FILE *stream);

#endif
