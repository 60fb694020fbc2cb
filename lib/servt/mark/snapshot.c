#include "servt/mark/snapshot.h"

#include "common/base/memory.h"
#include "servt/mark/folder.h"
#include "servt/stats/keymap.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

/* So that every path of the copy fits PATH_MAX. */
enum { MAX_FOLDER_PATH = PATH_MAX / 8 };

static bool is_script(const char *path) {
    char start[sizeof "#!"];
    path_read_start(path, start, sizeof start);
    return strcmp(start, "#!") == 0;
}

/* Make would trust these, though they may be of older sources or another machine. */
static bool is_built(const char *path, const char *name) {
    return path_has_ending(name, ".o") || path_has_ending(name, ".class") ||
           path_has_ending(name, ".gch") || (strcasecmp(name, "agent") == 0 && !is_script(path));
}

/* Make and the shell take a carriage return for part of a word. */
static bool needs_unix_lines(const char *path, const char *name) {
    return strcasecmp(name, "makefile") == 0 || path_has_ending(name, ".mk") ||
           path_has_ending(name, ".sh") || (!path_has_ending(name, ".pyz") && is_script(path));
}

static void leave_out(Snapshot *snapshot, const char *name, const char *why) {
    if (snapshot->left_out_count++ == 0) {
        error_set(&snapshot->left_out, "%s (%s)", name, why);
    }
}

static bool refuse(Snapshot *snapshot, long most, const char *unit, Error *error) {
    snapshot->too_large = true;
    return error_set(error, "it holds more than %ld %s", most, unit);
}

/* `out` may be NULL. */
static void pass_bytes(Snapshot *snapshot, FILE *in, FILE *out, bool unix_lines) {
    for (int byte; snapshot->bytes <= snapshot->max_bytes && (byte = getc_unlocked(in)) != EOF;) {
        snapshot->bytes++;
        snapshot->digest = key_with_number(snapshot->digest, (uint64_t)byte);
        if (out != NULL && !(unix_lines && byte == '\r')) {
            putc_unlocked(byte, out);
        }
    }
}

static bool write_copy(Snapshot *snapshot, FILE *in, const char *to, bool unix_lines,
                       Error *error) {
    FILE *out = fopen(to, "wxe");
    bool written = out != NULL;
    if (written) {
        pass_bytes(snapshot, in, out, unix_lines);
        /* Zip files lose the permission to run a script. */
        written = !ferror(out) && fchmod(fileno(out), 0755) == 0;
        written &= fclose(out) == 0;
    }
    return written || error_set(error, "cannot write %s: %s", to, strerror(errno));
}

static bool take_file(Snapshot *snapshot, const char *from, const char *to, Error *error) {
    const char *name = strrchr(from, '/') + 1;
    struct stat status;
    if (!snapshot->keeps_built && is_built(from, name)) {
        return true;
    }
    if (stat(from, &status) == 0 && status.st_size > snapshot->max_bytes) {
        leave_out(snapshot, name, "too large");
        return true;
    }
    FILE *in = fopen(from, "re");
    if (in == NULL) {
        return error_set(error, "cannot read %s: %s", from, strerror(errno));
    }
    snapshot->digest = key_with_text(snapshot->digest, name);
    bool good = true;
    if (to != NULL) {
        good = write_copy(snapshot, in, to, needs_unix_lines(from, name), error);
    } else {
        pass_bytes(snapshot, in, NULL, false);
    }
    good = good && (!ferror(in) || error_set(error, "cannot read %s: %s", from, strerror(errno)));
    fclose(in);
    return good && (snapshot->bytes <= snapshot->max_bytes ||
                    refuse(snapshot, (long)(snapshot->max_bytes / MEGABYTE), "MB", error));
}

static bool take_folder(Snapshot *snapshot, const char *from, const char *to, int depth,
                        Error *error) {
    if (depth > SNAPSHOT_MAX_DEPTH) {
        return refuse(snapshot, SNAPSHOT_MAX_DEPTH, "levels of folders", error);
    }
    if (strlen(from) - strlen(snapshot->root) > MAX_FOLDER_PATH) {
        return refuse(snapshot, MAX_FOLDER_PATH, "bytes in the path of a folder", error);
    }
    Listing listing = {0};
    bool good = (to == NULL || folder_make(to, error)) && folder_list(from, &listing, error);
    for (int i = 0; good && i < listing.count; i++) {
        const char *name = listing.entries[i]->d_name;
        char source[PATH_MAX];
        char target[PATH_MAX];
        EntryKind kind = path_kind(path_format(source, "%s/%s", from, name), snapshot->root);
        const char *copy = to != NULL ? path_format(target, "%s/%s", to, name) : NULL;
        if (folder_is_installed(from, name)) {
            continue;
        }
        if (++snapshot->entries > SNAPSHOT_MAX_ENTRIES) {
            good = refuse(snapshot, SNAPSHOT_MAX_ENTRIES, "files", error);
        } else if (kind == ENTRY_FILE) {
            good = take_file(snapshot, source, copy, error);
        } else if (kind == ENTRY_FOLDER) {
            snapshot->digest = key_with_text(snapshot->digest, name);
            good = take_folder(snapshot, source, copy, depth + 1, error);
            snapshot->digest = key_with_text(snapshot->digest, "..");
        } else {
            leave_out(snapshot, name, kind == ENTRY_LINK ? "a link" : "not a plain file");
        }
    }
    listing_free(&listing);
    return good;
}

bool snapshot_take(Snapshot *snapshot, const char *from, const char *to, Error *error) {
    return take_folder(snapshot, from, to, 0, error);
}
