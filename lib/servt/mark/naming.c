#include "servt/mark/naming.h"

#include "servt/mark/archive.h"
#include "servt/mark/pattern.h"

#include <stdio.h>
#include <string.h>

/* "Ann Lee_4100231_assignsubmission_file_", perhaps without the last _, or with a file's name. */
static const char MOODLE[] = "^(.*)_([0-9]*)_assignsubmission_([a-z]+)_?(.*)$";

/* "leeann_LATE_20931_7710001_agent-1.py": the user's number, and then the upload's. A name has no
 * digits between underscores, and a typed answer has no upload's number. */
static const char CANVAS_USER[] =
    "_(LATE_|late_)?([0-9]+|anon_[[:alnum:]]+)_([0-9]+_|(text|link)\\.html$)";

/* What Canvas adds to the name of a file that was uploaded before. */
static const char CANVAS_REPEAT[] = "^([^.]+)-([0-9]+|[0-9a-f]{8}-[0-9a-f-]{27})(\\..*)?$";

static void set(char field[NAME_MAX + 1], const char *text) {
    snprintf(field, NAME_MAX + 1, "%s", text);
}

static bool read_moodle(const char *name, Owner *owner) {
    Captures found;
    if (!pattern_matches(MOODLE, name, &found)) {
        return false;
    }
    snprintf(owner->name, sizeof owner->name, "%.*s", (int)(strlen(name) - strlen(found.groups[4])),
             name);
    set(owner->title, found.groups[1]);
    set(owner->id, found.groups[2]);
    set(owner->uploaded, found.groups[4]);
    set(owner->original, found.groups[4]);
    owner->is_text = strcmp(found.groups[3], "file") != 0;
    return true;
}

static bool read_canvas(const char *name, Owner *owner) {
    char text[NAME_MAX + 2]; /* Anonymous files start with what otherwise follows the name. */
    snprintf(text, sizeof text, "_%s", name);
    Captures found;
    if (!pattern_matches(CANVAS_USER, text, &found)) {
        return false;
    }
    const char *user = strstr(text, found.groups[0]);
    int length = user > text ? (int)(user - text) - 1 : 0;
    set(owner->id, found.groups[2]);
    snprintf(owner->name, sizeof owner->name, "%.*s%s%.40s", length, name, length > 0 ? "_" : "",
             owner->id);
    snprintf(owner->title, sizeof owner->title, "%.*s", length > 0 ? length : NAME_MAX,
             owner->name);
    owner->tells_lateness = true;
    owner->late = found.groups[1][0] != '\0';
    set(owner->uploaded,
        found.groups[4][0] != '\0' ? found.groups[3] : user + strlen(found.groups[0]));
    set(owner->original, owner->uploaded);
    if (pattern_matches(CANVAS_REPEAT, owner->uploaded, &found)) {
        snprintf(owner->original, sizeof owner->original, "%.200s%.50s", found.groups[1],
                 found.groups[3]);
    }
    return true;
}

/* Classroom clones ASSIGNMENT-LOGIN into ASSIGNMENT-submissions, and `give` uses the bare ID. */
static void read_plain(const char *parent, Owner *owner) {
    Captures found;
    set(owner->title, owner->name);
    if (pattern_matches("^(.+-)submissions$", parent, &found) &&
        strncmp(owner->name, found.groups[1], strlen(found.groups[1])) == 0 &&
        strlen(owner->name) > strlen(found.groups[1])) {
        set(owner->title, owner->name + strlen(found.groups[1]));
        set(owner->id, owner->title);
    } else if (pattern_matches("^[[:alpha:]]?[0-9]{4,}$", owner->name, NULL)) {
        set(owner->id, owner->name);
    }
}

Owner naming_read_folder(const char *parent, const char *name) {
    Owner owner = {.late = false};
    bool is_moodles = read_moodle(name, &owner);
    set(owner.name, name);
    if (!is_moodles) {
        read_plain(parent, &owner);
    }
    return owner;
}

bool naming_read_file(const char *name, Owner *owner) {
    *owner = (Owner){.late = false};
    if (read_moodle(name, owner) || read_canvas(name, owner)) {
        return owner->uploaded[0] != '\0';
    }
    const char *ending = archive_ending(name);
    if (ending != NULL) {
        snprintf(owner->name, sizeof owner->name, "%.*s", (int)(ending - name), name);
        set(owner->uploaded, name);
        set(owner->original, name);
        read_plain("", owner);
    }
    return ending != NULL;
}
