#include "servt/mark/survey.h"

#include "servt/mark/folder.h"
#include "servt/mark/snapshot.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ENTRIES = 50000, MAX_SOURCES = 2000, FILES_NAMED = 6 };

/* The archives found in one tree. */
typedef struct {
    char *paths[SURVEY_MAX_TREES];
    int count;
} Archives;

/* Trouble that is the machine's outweighs the rest, as a later run may get past it. */
static void note_trouble(Survey *survey, Status status, const Error *reason) {
    if (survey->trouble == STATUS_OK ||
        (status_is_final(survey->trouble) && !status_is_final(status))) {
        survey->trouble = status;
        survey->reason = *reason;
    }
}

static void note_excess(Survey *survey, int most, const char *unit) {
    Error reason;
    error_set(&reason, "it holds more than %d %s", most, unit);
    note_trouble(survey, STATUS_TOO_LARGE, &reason);
}

static void note_no_memory(Survey *survey) {
    note_trouble(survey, STATUS_UNREADABLE, &(Error){"out of memory"});
}

static void name_file(Survey *survey, const char *name, EntryKind kind) {
    Error *names = &survey->some_files;
    if (survey->files < FILES_NAMED) {
        error_set(names, "%s%s%.40s%s", names->text, survey->files > 0 ? ", " : "", name,
                  kind == ENTRY_LINK ? " (a link, not followed)" : "");
    } else if (survey->files == FILES_NAMED) {
        error_set(names, "%s and more", names->text);
    }
    survey->files++;
}

static bool make_room(Survey *survey) {
    if (survey->count == survey->capacity) {
        int capacity = 2 * survey->capacity + 16;
        Source *sources = realloc(survey->sources, (size_t)capacity * sizeof *sources);
        if (sources == NULL) {
            return false;
        }
        survey->sources = sources;
        survey->capacity = capacity;
    }
    return true;
}

static void add_source(Survey *survey, const Tree *tree, const char *path) {
    if (survey->count == MAX_SOURCES) {
        note_excess(survey, MAX_SOURCES, "source files");
        return;
    }
    char shown[PATH_MAX];
    path_format(shown, "%s%s", tree->prefix, path + strlen(tree->root) + 1);
    Source source = {.path = strdup(path), .root = tree->root, .shown = strdup(shown)};
    if (source.path == NULL || source.shown == NULL || !make_room(survey)) {
        note_no_memory(survey);
    } else if (source_examine(&source)) {
        survey->sources[survey->count++] = source;
        return;
    }
    free(source.path);
    free(source.shown);
}

/* UNSW's `give` keeps a student's earlier submissions beside the last. */
static bool is_superseded(const char *name, const Listing *listing) {
    return fnmatch("sub[0-9]*.tar", name, 0) == 0 &&
           listing_find(listing, "submission.tar") != NULL;
}

static void add_archive(Survey *survey, Archives *archives, const char *path) {
    if (survey->tree_count + archives->count == SURVEY_MAX_TREES) {
        note_excess(survey, SURVEY_MAX_TREES - 1, "archives");
    } else if ((archives->paths[archives->count] = strdup(path)) != NULL) {
        archives->count++;
    } else {
        note_no_memory(survey);
    }
}

static void walk(Survey *survey, const Tree *tree, const char *folder, int depth,
                 Archives *archives) {
    Listing listing;
    Error error;
    if (!folder_list(folder, &listing, &error)) {
        note_trouble(survey, STATUS_UNREADABLE, &error);
    }
    for (int i = 0; i < listing.count; i++) {
        const char *name = listing.entries[i]->d_name;
        char path[PATH_MAX];
        EntryKind kind = path_kind(path_format(path, "%s/%s", folder, name), tree->root);
        if (++survey->entries > MAX_ENTRIES) {
            note_excess(survey, MAX_ENTRIES, "files");
            break;
        }
        if (kind != ENTRY_FOLDER) {
            name_file(survey, name, kind);
        }
        if (kind == ENTRY_FOLDER && depth == SNAPSHOT_MAX_DEPTH) {
            note_excess(survey, SNAPSHOT_MAX_DEPTH, "levels of folders");
        } else if (kind == ENTRY_FOLDER && !folder_is_installed(folder, name)) {
            walk(survey, tree, path, depth + 1, archives);
        } else if (kind == ENTRY_FILE && source_has_name(name)) {
            add_source(survey, tree, path);
        } else if (kind == ENTRY_FILE && archive_ending(name) && !is_superseded(name, &listing)) {
            add_archive(survey, archives, path);
        }
    }
    listing_free(&listing);
}

static void add_tree(Survey *survey, const char *root, const char *prefix) {
    Tree tree = {.root = realpath(root, NULL), .prefix = strdup(prefix)};
    if (tree.root != NULL && tree.prefix != NULL) {
        survey->trees[survey->tree_count++] = tree;
        return;
    }
    note_no_memory(survey);
    free(tree.root);
    free(tree.prefix);
}

/* An archive that is all there is adds nothing to the paths that are shown. */
static void open_archive(Survey *survey, const Tree *parent, Archive *archive, bool is_all) {
    char shown[PATH_MAX];
    char prefix[PATH_MAX];
    char files[PATH_MAX];
    path_format(shown, "%s%s", parent->prefix, archive->path + strlen(parent->root) + 1);
    Status status;
    Error note;
    if (!archive_outcome(archive, &status, &note)) {
        survey->is_waiting = true;
        survey->archive = *archive;
        return;
    }
    if (status == STATUS_OK) {
        add_tree(survey, archive_files(archive, files),
                 is_all ? parent->prefix : path_format(prefix, "%s/", shown));
        archive->max_bytes -= folder_size(files);
    } else {
        error_set(&note, "%s %s", shown, note.text);
        note_trouble(survey, status, &note);
    }
}

void survey_take(Survey *survey, const char *root, const char *work, int64_t max_bytes) {
    *survey = (Survey){0};
    EntryKind kind = path_kind(root, root);
    if (kind == ENTRY_FOLDER) {
        add_tree(survey, root, "");
    } else {
        survey->trouble = STATUS_NOT_RECOGNISED;
        error_set(&survey->reason, "it is %s",
                  kind == ENTRY_LINK ? "a link, and links are not followed" : "not a folder");
    }
    Archive archive = {.max_bytes = max_bytes, .max_entries = SNAPSHOT_MAX_ENTRIES};
    for (int i = 0; i < survey->tree_count && !survey->is_waiting; i++) {
        const Tree *tree = &survey->trees[i];
        int before = survey->count;
        Archives archives = {.count = 0};
        walk(survey, tree, tree->root, 0, &archives);
        for (int k = 0; k < archives.count; k++) {
            Error error;
            if (!archive_locate(&archive, archives.paths[k], work, &error)) {
                note_trouble(survey, STATUS_UNREADABLE, &error);
            } else if (!survey->is_waiting) {
                open_archive(survey, tree, &archive,
                             archives.count == 1 && survey->count == before);
            }
            free(archives.paths[k]);
        }
    }
}

const Tree *survey_find_folder(const Survey *survey, const char *shown, char folder[PATH_MAX]) {
    char wanted[PATH_MAX];
    path_format(wanted, "%s%s", shown, *shown != '\0' ? "/" : "");
    for (int i = survey->tree_count; i-- > 0;) {
        const Tree *tree = &survey->trees[i];
        size_t length = strlen(tree->prefix);
        char path[PATH_MAX];
        if (strncmp(wanted, tree->prefix, length) == 0 &&
            realpath(path_format(path, "%s/%s", tree->root, wanted + length), folder) != NULL &&
            path_is_within(folder, tree->root) && path_kind(folder, tree->root) == ENTRY_FOLDER) {
            return tree;
        }
    }
    return NULL;
}

/* Its path from the folder of `main`, or NULL if it is no part of that program. */
static const char *place_beside(const Source *source, const Source *main) {
    size_t length = (size_t)(source_name(main) - main->path);
    bool is_kin = source->language == main->language ||
                  (language_is_native(source->language) && language_is_native(main->language));
    return is_kin && source->role != ROLE_SAMPLE && source->role != ROLE_COURSE && source != main &&
                   strncmp(source->path, main->path, length) == 0
               ? source->path + length
               : NULL;
}

bool survey_is_same_program(const Survey *survey, const Source *one, const Source *other) {
    if (one == other || one->language != other->language || one->code != other->code) {
        return one == other;
    }
    const Source *end = survey->sources + survey->count;
    for (const Source *mine = survey->sources; mine < end; mine++) {
        const char *place = place_beside(mine, one);
        for (const Source *theirs = survey->sources; place != NULL && theirs < end; theirs++) {
            const char *their_place = place_beside(theirs, other);
            if (their_place != NULL && strcmp(place, their_place) == 0 &&
                mine->code != theirs->code) {
                return false;
            }
        }
    }
    return true;
}

void survey_free(Survey *survey) {
    for (int i = 0; i < survey->count; i++) {
        free(survey->sources[i].path);
        free(survey->sources[i].shown);
    }
    for (int i = 0; i < survey->tree_count; i++) {
        free(survey->trees[i].root);
        free(survey->trees[i].prefix);
    }
    free(survey->sources);
    *survey = (Survey){0};
}
