#include "servt/process/scratch.h"

#include "servt/process/shell.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Returns whether the script succeeded. It finds the two paths in $0 and $1. */
static bool run_quietly(const char *script, const char *root, const char *other) {
    pid_t child = fork();
    if (child == 0) {
        setpgid(0, 0); /* Ctrl-C must not leave half a folder. */
        execl("/bin/sh", "sh", "-c", script, root, other, (char *)NULL);
        _exit(SHELL_CANNOT_RUN);
    }
    int status = -1;
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return status == 0;
}

bool scratch_make(Scratch *scratch, const char *parent, const char *original, Error *error) {
    char real[PATH_MAX] = "";
    bool found = realpath(parent, real) != NULL;
    snprintf(scratch->root, sizeof scratch->root, "%s/game-XXXXXX", real);
    if (!found || mkdtemp(scratch->root) == NULL) {
        return error_set(error, "cannot make a folder in %.300s: %s", parent, strerror(errno));
    }
    snprintf(scratch->copy, sizeof scratch->copy, "%s/copy", scratch->root);
    snprintf(scratch->temporary, sizeof scratch->temporary, "%s/tmp", scratch->root);
    original = original != NULL ? original : ".";
    if (!run_quietly("exec 2>/dev/null; mkdir \"$0/tmp\" && exec cp -RPp -- \"$1/.\" \"$0/copy\"",
                     scratch->root, original)) {
        scratch_remove(scratch->root);
        return error_set(error, "cannot copy %.200s into %.200s; is the disk full?", original,
                         parent);
    }
    return true;
}

/* The agent may have taken away our right to enter its folders. */
void scratch_remove(const char *root) {
    run_quietly("exec 2>/dev/null; rm -rf \"$0\" || { chmod -R u+rwx \"$0\"; rm -rf \"$0\"; }",
                root, NULL);
}
