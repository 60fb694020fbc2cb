/* Every way of loading a source, in any language, spells out its name. So a source or a folder
 * beside the program counts if what counts already mentions it, and the agent's other scripts, or a
 * class's submissions, do not. */
#include "servt/process/sources.h"

#include "common/base/system.h"
#include "common/base/text.h"
#include "servt/process/shell.h"

#include <ctype.h>
#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_READ_BYTES = 1 << 20, MOST_ENTRIES_FOR_DATA = 2000 };

/* Stands for a NUL. In a class file, too, a byte below the newline follows a string. */
enum { END_OF_STRING = 1 };

/* A script may load anything, but compiled code only its own kind: it names its sources too, and
 * editing those changes nothing until it is rebuilt. */
typedef enum { KIND_SCRIPT, KIND_JAVA, KIND_CLASS, KIND_NATIVE, KIND_COUNT } Kind;

static const char *const ENDINGS[KIND_COUNT] = {
    [KIND_SCRIPT] = ".py .pl .pro .wrap .js .mjs .cjs .ts .rb .sh .lua .jl .R .hs .lisp .rkt .php ",
    [KIND_JAVA] = ".java ",
    [KIND_CLASS] = ".class .jar ",
    [KIND_NATIVE] = ".so .dylib ",
};

/* Neither data nor code: a compiler's files, which the program names, and logs. */
static const char IGNORED_ENDINGS[] = ".c .cc .cpp .cxx .h .hpp .rs .go .o .log ";

typedef enum { ROLE_FOLDER, ROLE_SOURCE, ROLE_EXECUTABLE, ROLE_DATA } Role;

typedef struct {
    char *path; /* real */
    char *link; /* the path by which it was found, which may come to lead elsewhere */
    char *name; /* by which it would be mentioned */
    Role role;
    Kind kind;
    bool counts;
} Entry;

typedef struct {
    const char *folder;
    Entry *entries;
    int count;
    TextBuilder texts[KIND_COUNT]; /* of all that counts */
    bool has_code;
    bool failed; /* for lack of memory */
} Search;

static bool has_ending(const char *name, const char *endings) {
    char ending[NAME_MAX + 2];
    snprintf(ending, sizeof ending, "%s ", strrchr(name, '.') != NULL ? strrchr(name, '.') : "?");
    return strstr(endings, ending) != NULL;
}

static Kind kind_by_ending(const char *name) {
    Kind kind = 0;
    while (kind < KIND_COUNT && !has_ending(name, ENDINGS[kind])) {
        kind++;
    }
    return kind;
}

static bool is_this_servt(const struct stat *file) {
    struct stat own;
    return stat("/proc/self/exe", &own) == 0 && own.st_dev == file->st_dev &&
           own.st_ino == file->st_ino;
}

/* A file from a Windows disk may be executable whatever it holds. */
static Kind kind_by_start(const char *path) {
    char start[5] = "";
    FILE *file = fopen(path, "re");
    if (file != NULL) {
        start[fread(start, 1, sizeof start - 1, file)] = '\0';
        fclose(file);
    }
    bool native = strcmp(start, "\177ELF") == 0 || strcmp(start, "\xcf\xfa\xed\xfe") == 0 ||
                  strcmp(start, "\xca\xfe\xba\xbe") == 0 || strncmp(start, "MZ", 2) == 0;
    return native ? KIND_NATIVE : strncmp(start, "#!", 2) == 0 ? KIND_SCRIPT : KIND_COUNT;
}

static bool classify(const char *path, const char *name, Entry *entry) {
    struct stat status;
    if (stat(path, &status) != 0 || !(S_ISDIR(status.st_mode) || S_ISREG(status.st_mode)) ||
        is_this_servt(&status)) {
        return false;
    }
    entry->kind = kind_by_ending(name);
    entry->role = S_ISDIR(status.st_mode) ? ROLE_FOLDER : ROLE_SOURCE;
    if (entry->role == ROLE_SOURCE && entry->kind == KIND_COUNT) {
        entry->kind = access(path, X_OK) == 0 ? kind_by_start(path) : KIND_COUNT;
        entry->role = entry->kind != KIND_COUNT ? ROLE_EXECUTABLE : ROLE_DATA;
    }
    return true;
}

/* The index of a file or folder, which is added if it is new; or -1. */
static int enter(Search *search, const char *path, bool wants_data) {
    const char *name = strrchr(path, '/') != NULL ? strrchr(path, '/') + 1 : path;
    char real[PATH_MAX];
    Entry entry = {0};
    if (!classify(path, name, &entry) || (entry.role == ROLE_DATA && !wants_data) ||
        realpath(path, real) == NULL) {
        return -1;
    }
    for (int i = 0; i < search->count; i++) {
        if (strcmp(search->entries[i].path, real) == 0) {
            return i;
        }
    }
    Entry *entries = realloc(search->entries, (search->count + 1) * sizeof *entries);
    if (entries == NULL) {
        search->failed = true;
        return -1;
    }
    entry.path = strdup(real);
    entry.link = strdup(path);
    entry.name = strndup(name, entry.role == ROLE_SOURCE ? strcspn(name, ".") : NAME_MAX);
    search->failed |= entry.path == NULL || entry.link == NULL || entry.name == NULL;
    search->entries = entries;
    entries[search->count++] = entry;
    return search->failed ? -1 : search->count - 1;
}

/* A folder of thousands of files is searched only for code. */
static bool may_be_data(const Search *search, const char *name) {
    return search->count < MOST_ENTRIES_FOR_DATA && strchr(name, '.') != NULL &&
           !has_ending(name, IGNORED_ENDINGS);
}

static void list_folder(Search *search, const char *folder) {
    DIR *listing = opendir(folder);
    for (const struct dirent *file; listing != NULL && (file = readdir(listing)) != NULL;) {
        char path[PATH_MAX + NAME_MAX + 1];
        snprintf(path, sizeof path, "%s/%s", folder, file->d_name);
        if (file->d_name[0] != '.' && !search->failed) {
            enter(search, path, may_be_data(search, file->d_name));
        }
    }
    if (listing != NULL) {
        closedir(listing);
    }
}

static void read_text(const char *path, FILE *out) {
    FILE *file = fopen(path, "re");
    for (int byte, count = 0;
         file != NULL && count < MOST_READ_BYTES && (byte = getc_unlocked(file)) != EOF; count++) {
        putc_unlocked(byte != '\0' ? byte : END_OF_STRING, out);
    }
    fputc(' ', out);
    if (file != NULL) {
        fclose(file);
    }
}

static void take(Search *search, int index) {
    if (index < 0 || search->entries[index].counts) {
        return;
    }
    search->entries[index].counts = true;
    Entry entry = search->entries[index];
    if (entry.role == ROLE_FOLDER) {
        list_folder(search, entry.path);
    } else if (entry.role != ROLE_DATA) {
        search->has_code = true;
        read_text(entry.path, search->texts[entry.kind].out);
    }
}

static void take_beside(Search *search, int index, const char *way) {
    char folder[PATH_MAX + 4];
    const char *path = search->entries[index].path;
    snprintf(folder, sizeof folder, "%.*s/%s", (int)(strrchr(path, '/') - path), path, way);
    take(search, enter(search, folder, false));
}

static bool is_word_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_';
}

static const char *text_of(Search *search, Kind kind) {
    return fflush(search->texts[kind].out) == 0 ? search->texts[kind].text : "";
}

/* A program is run by its path. In a class file, a name may follow the letter of its type. */
static bool mentions(Search *search, Kind kind, const Entry *entry) {
    const char *text = text_of(search, kind);
    for (const char *at = text; (at = strstr(at, entry->name)) != NULL; at++) {
        char before = (char)(at > text ? at[-1] : ' ');
        bool starts = entry->role == ROLE_EXECUTABLE ? before == '/'
                                                     : kind == KIND_CLASS || !is_word_byte(before);
        unsigned char after = (unsigned char)at[strlen(entry->name)];
        bool is_whole_string =
            entry->role == ROLE_DATA && (kind == KIND_CLASS || kind == KIND_NATIVE);
        if (starts && (is_whole_string ? after < '\n' : !is_word_byte((char)after))) {
            return true;
        }
    }
    return false;
}

static bool is_installed(const Entry *entry) {
    return entry->role == ROLE_EXECUTABLE &&
           (strncmp(entry->path, "/usr/bin/", 9) == 0 || strncmp(entry->path, "/usr/lib/", 9) == 0);
}

static bool is_loaded(Search *search, const Entry *entry) {
    if (is_installed(entry)) {
        return false;
    }
    if (entry->role == ROLE_FOLDER || entry->role == ROLE_DATA) {
        return mentions(search, KIND_SCRIPT, entry) || mentions(search, KIND_JAVA, entry) ||
               mentions(search, KIND_CLASS, entry) ||
               (entry->role == ROLE_DATA && mentions(search, KIND_NATIVE, entry));
    }
    bool by_script = entry->kind != KIND_JAVA && mentions(search, KIND_SCRIPT, entry);
    return by_script || (entry->role == ROLE_SOURCE && mentions(search, entry->kind, entry));
}

/* Returns whether the word names a file or a folder that is not the system's. */
static bool take_named(Search *search, const char *word) {
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", word[0] == '/' ? "" : search->folder, word);
    int index = word[0] != '\0' ? enter(search, path, true) : -1;
    if (index < 0 || is_installed(&search->entries[index])) {
        return false;
    }
    take(search, index);
    if (search->entries[index].role != ROLE_FOLDER && search->entries[index].role != ROLE_DATA) {
        take_beside(search, index, ".");
    }
    return true;
}

/* A word may be a file, --weights=FILE, the command of `sh -c`, or a class or a module. */
static void take_words(Search *search, const char *command, bool outermost) {
    wordexp_t words;
    if (!shell_expand(command, SHELL_INPUT_WORDS, &words)) {
        fprintf(search->texts[KIND_SCRIPT].out, "%s ", command);
        return;
    }
    for (size_t i = 0; i < words.we_wordc; i++) {
        const char *word = words.we_wordv[i];
        const char *equals = strchr(word, '=');
        if (strcmp(word, "--show") == 0) {
            i++; /* The sandbox shows the machine's tools, and no part of the program. */
        } else if (outermost && i > 0 && strcmp(words.we_wordv[i - 1], "-c") == 0) {
            take_words(search, word, false);
        } else if (!take_named(search, word) &&
                   (equals == NULL || !take_named(search, equals + 1))) {
            fprintf(search->texts[KIND_SCRIPT].out, "%s ", word);
        }
    }
    wordfree(&words);
}

static void take_mentioned(Search *search) {
    for (int named = search->count, i = 0; i < named; i++) {
        const Entry *entry = &search->entries[i];
        if (entry->counts && entry->role == ROLE_SOURCE &&
            strstr(text_of(search, KIND_SCRIPT), "../") != NULL) {
            take_beside(search, i, "..");
        }
    }
    for (bool grew = true; grew && !search->failed;) {
        grew = false;
        for (int i = 0; i < search->count && !search->failed; i++) {
            if (!search->entries[i].counts && is_loaded(search, &search->entries[i])) {
                take(search, i);
                grew = true;
            }
        }
    }
}

/* With no code of its own, the program is an installed one. Otherwise that is only an interpreter,
 * which may differ between the machines of one match. */
static void take_installed(Search *search) {
    char *words = strdup(text_of(search, KIND_SCRIPT));
    char *rest = words;
    for (const char *word; (word = strsep(&rest, " ")) != NULL;) {
        char path[PATH_MAX];
        if (word[0] == '/' || (word[0] != '\0' && system_find_program(word, path))) {
            take(search, enter(search, word[0] == '/' ? word : path, false));
        }
    }
    free(words);
}

static void run_search(Search *search, const char *command) {
    fputs("__init__ __main__ ", search->texts[KIND_SCRIPT].out); /* Python loads them unasked. */
    take(search, enter(search, search->folder, false));
    take_words(search, command, true);
    take_mentioned(search);
    if (!search->has_code) {
        take_installed(search);
    }
}

bool sources_find(const char *command, const char *folder, SourceVisitor *visit, void *context,
                  Error *error) {
    Search search = {.folder = folder != NULL ? folder : "."};
    Kind begun = 0;
    while (begun < KIND_COUNT && text_begin(&search.texts[begun], NULL)) {
        begun++;
    }
    if (begun == KIND_COUNT) {
        run_search(&search, command);
    }
    bool good = (begun == KIND_COUNT && !search.failed) || error_set(error, "out of memory");
    for (int i = 0; i < search.count; i++) {
        Entry *entry = &search.entries[i];
        if (good && entry->counts && entry->role != ROLE_FOLDER) {
            good = visit(context, entry->link, entry->role != ROLE_DATA, error);
        }
        free(entry->path);
        free(entry->link);
        free(entry->name);
    }
    free(search.entries);
    while (begun > 0) {
        free(text_finish(&search.texts[--begun], NULL));
    }
    return good;
}
