/* Hands a fuzzer's input to a parser that takes a path. */
#ifndef FUZZ_INPUT_FILE_H
#define FUZZ_INPUT_FILE_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char *const INPUT_GAMES[] = {"nineboard", "tictactoe", "moxie"};
enum { INPUT_GAME_COUNT = sizeof INPUT_GAMES / sizeof *INPUT_GAMES };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The path of a file that holds `data` until the next call, and vanishes with the process. */
static inline const char *input_file(const void *data, size_t size) {
    static FILE *file;
    static char path[32];
    file = file != NULL ? file : tmpfile();
    if (file == NULL || pwrite(fileno(file), data, size, 0) != (ssize_t)size ||
        ftruncate(fileno(file), (off_t)size) != 0 || lseek(fileno(file), 0, SEEK_SET) != 0) {
        abort();
    }
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    return path;
}

#endif
