#include "servt/process/program.h"

#include "common/base/random.h"
#include "servt/process/reference.h"
#include "servt/process/shell.h"
#include "servt/process/sources.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

/* Every subset of them may be tried. */
enum { MOST_DATA_FILES = 12 };

enum { SETTLING_LOOKS = 10, SETTLING_MICROSECONDS = 100000 };

typedef struct {
    char *path;
    uint64_t hash;  /* of its contents */
    uint64_t stamp; /* While this stays the same, so do they. */
    unsigned bit;   /* in a set of data files; 0 for code */
} ProgramFile;

struct Program {
    pthread_mutex_t lock;
    ProgramFile *files;
    int count, data_count;
    unsigned logs;                 /* the data files that are no part of it */
    char first[PROGRAM_HASH_TEXT]; /* the hash that its earliest games have, or "" */
};

/* Results files store the outcome: a change would stop them from resuming. */
static uint64_t hash_contents(const char *path) {
    FILE *file = fopen(path, "re");
    if (file == NULL) {
        return 0;
    }
    uint64_t hash = 1;
    size_t length;
    do {
        uint64_t words[512] = {0};
        length = fread(words, 1, sizeof words, file);
        for (size_t i = 0; i * sizeof *words < length; i++) {
            hash = random_mix(hash + 1) ^ words[i];
        }
        hash = random_mix(hash + length);
    } while (length > 0);
    fclose(file);
    return hash;
}

static int64_t nanoseconds(struct timespec time) {
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

static uint64_t stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return 0;
    }
    return random_mix(random_mix(status.st_ino) + (uint64_t)status.st_size) +
           (uint64_t)nanoseconds(status.st_ctim);
}

static bool add_file(void *context, const char *path, bool code, Error *error) {
    Program *program = context;
    if (!code && program->data_count == MOST_DATA_FILES) {
        return true;
    }
    ProgramFile *files = realloc(program->files, (program->count + 1) * sizeof *files);
    if (files == NULL) {
        return error_set(error, "out of memory");
    }
    program->files = files;
    ProgramFile *file = &files[program->count++];
    *file = (ProgramFile){.path = strdup(path), .stamp = stamp(path)};
    file->hash = hash_contents(path);
    if (!code) {
        file->bit = 1U << program->data_count++;
    }
    return file->path != NULL || error_set(error, "out of memory");
}

/* A reference player is the same in every build, but the engine is not. */
static bool add_files(Program *program, const char *command, const char *folder, Error *error) {
    if (!reference_is_name(command)) {
        return sources_find(command, folder, add_file, program, error);
    }
    if (!reference_is_engine(command)) {
        return true;
    }
    const char *agent = reference_agent_path(error);
    return agent != NULL && add_file(program, agent, true, error);
}

Program *program_read(const char *command, const char *folder, Error *error) {
    Program *program = calloc(1, sizeof *program);
    if (program == NULL) {
        error_set(error, "out of memory");
        return NULL;
    }
    pthread_mutex_init(&program->lock, NULL);
    char trimmed[SHELL_MAX_COMMAND + 1];
    shell_trim(command, trimmed);
    if (!add_files(program, trimmed, folder, error)) {
        program_free(program);
        return NULL;
    }
    return program;
}

void program_free(Program *program) {
    if (program == NULL) {
        return;
    }
    for (int i = 0; i < program->count; i++) {
        free(program->files[i].path);
    }
    free(program->files);
    pthread_mutex_destroy(&program->lock);
    free(program);
}

/* A sum, as a folder's files come in any order. The letter stops a spreadsheet from reading it as a
 * number. */
static void write_hash(const Program *program, unsigned logs, char text[PROGRAM_HASH_TEXT]) {
    uint64_t sum = 0;
    for (int i = 0; i < program->count; i++) {
        sum += (program->files[i].bit & logs) == 0 ? program->files[i].hash : 0;
    }
    snprintf(text, PROGRAM_HASH_TEXT, "p%016" PRIx64, sum);
}

/* A command that compiles its agent at each start may be caught writing the same file again. */
static bool settles_unchanged(const ProgramFile *file) {
    for (int looks = 1; hash_contents(file->path) != file->hash; looks++) {
        if (looks == SETTLING_LOOKS) {
            return false;
        }
        usleep(SETTLING_MICROSECONDS);
    }
    return true;
}

bool program_fingerprint(Program *program, char text[PROGRAM_FINGERPRINT_TEXT], Error *error) {
    bool same = true;
    pthread_mutex_lock(&program->lock);
    for (int i = 0; same && i < program->count; i++) {
        ProgramFile *file = &program->files[i];
        uint64_t now = stamp(file->path);
        if (now != file->stamp) {
            program->logs |= file->bit;
            same = file->bit != 0 || settles_unchanged(file) ||
                   error_set(error, "%.300s has changed", file->path);
            file->stamp = same ? now : file->stamp;
        }
    }
    char hash[PROGRAM_HASH_TEXT];
    write_hash(program, program->logs, hash);
    if (program->first[0] == '\0') {
        memcpy(program->first, hash, sizeof hash);
    }
    snprintf(text, PROGRAM_FINGERPRINT_TEXT, strcmp(hash, program->first) == 0 ? "%s" : "%s+%s",
             program->first, hash);
    pthread_mutex_unlock(&program->lock);
    return same;
}

/* The run that stored it knew which files are logs. Whichever choice gives it, that was the one. */
bool program_matches(Program *program, const char *fingerprint) {
    if (fingerprint[0] == '\0') {
        return true;
    }
    const char *plus = strchr(fingerprint, '+');
    bool found = false;
    pthread_mutex_lock(&program->lock);
    for (unsigned other = 0; !found && other < 1U << program->data_count; other++) {
        unsigned logs = program->logs ^ other; /* Those that are known come first. */
        char hash[PROGRAM_HASH_TEXT];
        write_hash(program, logs, hash);
        found = strcmp(hash, plus != NULL ? plus + 1 : fingerprint) == 0;
        program->logs |= found ? logs : 0;
    }
    if (found && program->first[0] == '\0') {
        snprintf(program->first, sizeof program->first, "%s", fingerprint);
    }
    pthread_mutex_unlock(&program->lock);
    return found;
}

bool program_is_newer(const Program *program, const char *path) {
    struct stat other, own;
    for (int i = 0; i < program->count && stat(path, &other) == 0; i++) {
        if (program->files[i].bit == 0 && stat(program->files[i].path, &own) == 0 &&
            nanoseconds(own.st_mtim) > nanoseconds(other.st_mtim)) {
            return true;
        }
    }
    return false;
}
