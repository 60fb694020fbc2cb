#include "servt/mark/status.h"

#include "servt/mark/folder.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { RECORD_TEXT = 2 * sizeof(Error) };

static const char HOLD[] = "hold.txt";

static const char *const STATUS_NAMES[STATUS_COUNT] = {
    [STATUS_OK] = "ok",
    [STATUS_ALL_FORFEITED] = "all_forfeited",
    [STATUS_BUILD_FAILED] = "build_failed",
    [STATUS_NOT_RECOGNISED] = "not_recognised",
    [STATUS_AMBIGUOUS] = "ambiguous",
    [STATUS_TOO_LARGE] = "too_large",
    [STATUS_BAD_ARCHIVE] = "bad_archive",
    [STATUS_UNREADABLE] = "unreadable",
    [STATUS_MISSING_TOOL] = "missing_tool",
    [STATUS_BAD_OVERRIDE] = "bad_override",
    [STATUS_UNFINISHED] = "unfinished",
};

const char *status_name(Status status) {
    return STATUS_NAMES[status];
}

bool status_write_record(const char *path, const char *word, const char *note, Error *error) {
    char text[RECORD_TEXT];
    snprintf(text, sizeof text, "%s\n%s", word, note);
    return path_write(path, text, error);
}

int status_read_record(const char *path, const char *const words[], int count, Error *note) {
    char text[RECORD_TEXT];
    path_read_start(path, text, sizeof text);
    *note = (Error){""};
    for (int i = 0; i < count; i++) {
        size_t length = strlen(words[i]);
        if (strncmp(text, words[i], length) == 0 && text[length] == '\n') {
            error_set(note, "%s", text + length + 1);
            return i;
        }
    }
    return -1;
}

bool status_save(const char *work, const char *name, Status status, const char *note,
                 Error *error) {
    char path[PATH_MAX];
    path_format(path, "%s/%s", work, status_is_final(status) ? name : HOLD);
    return status_write_record(path, status_name(status), note, error);
}

static bool load(const char *work, const char *name, bool is_final, Status *status, Error *note) {
    char path[PATH_MAX];
    int found = status_read_record(path_format(path, "%s/%s", work, name), STATUS_NAMES,
                                   STATUS_COUNT, note);
    bool loaded = found >= 0 && status_is_final((Status)found) == is_final;
    *status = loaded ? (Status)found : STATUS_UNFINISHED;
    return loaded;
}

bool status_load(const char *work, const char *name, Status *status, Error *note) {
    return load(work, name, true, status, note);
}

bool status_load_hold(const char *work, Status *status, Error *note) {
    return load(work, HOLD, false, status, note);
}

void status_lift_holds(const char *parent) {
    Listing listing;
    folder_list(parent, &listing, NULL);
    for (int i = 0; i < listing.count; i++) {
        char path[PATH_MAX];
        unlink(path_format(path, "%s/%s/%s", parent, listing.entries[i]->d_name, HOLD));
    }
    listing_free(&listing);
}
