#include "servt/mark/recipe.h"

#include "common/base/text.h"
#include "servt/mark/folder.h"

#include <regex.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { MAX_DEPTH = 6, MAX_FOLDERS = 1000, SOURCE_TEXT = 128 * 1024, FILES_NAMED = 6 };

typedef enum { KIND_MAKE, KIND_C, KIND_JAVA, KIND_PYTHON, KIND_PROLOG, KIND_COUNT } Kind;

/* A set of kinds has a bit for each. */
enum {
    NATIVE = 1 << KIND_MAKE | 1 << KIND_C,
    INTERPRETED = 1 << KIND_JAVA | 1 << KIND_PYTHON | 1 << KIND_PROLOG
};

static const struct {
    const char *name;
    unsigned kinds;
} LANGUAGES[] = {
    {"make", 1 << KIND_MAKE},     {"c", NATIVE},
    {"java", 1 << KIND_JAVA},     {"python", 1 << KIND_PYTHON},
    {"prolog", 1 << KIND_PROLOG}, {"c++", NATIVE},
}; /* by Kind, as far as those go */

/* One folder, and the files in it that tell a language. */
typedef struct {
    const char *root, *path;
    Listing listing;
    const char *makefile, *java, *python, *prolog, *wrapper; /* or NULL */
    bool has_c, has_cpp, has_agent_source;
} Contents;

static unsigned kinds_named(const char *word) {
    for (size_t i = 0; i < sizeof LANGUAGES / sizeof *LANGUAGES; i++) {
        if (strcasecmp(word, LANGUAGES[i].name) == 0) {
            return LANGUAGES[i].kinds;
        }
    }
    return 0;
}

bool recipe_is_language(const char *word) {
    return kinds_named(word) != 0;
}

static bool is_file(const Contents *contents, const char *name) {
    char path[PATH_MAX];
    return path_kind(path_format(path, "%s/%s", contents->path, name), contents->root) ==
           ENTRY_FILE;
}

static const char *find_file(const Contents *contents, const char *name) {
    const char *found = listing_find(&contents->listing, name);
    return found != NULL && is_file(contents, found) ? found : NULL;
}

/* "c" or "c++", or NULL. The course's other programs have a `main` of their own. */
static const char *source_language(const Contents *contents, const char *name) {
    static const char *const OTHER_PROGRAMS[] = {"servt", "randt", "lookt"};
    for (size_t i = 0; i < sizeof OTHER_PROGRAMS / sizeof *OTHER_PROGRAMS; i++) {
        if (strncasecmp(name, OTHER_PROGRAMS[i], strlen(OTHER_PROGRAMS[i])) == 0) {
            return NULL;
        }
    }
    bool cpp = path_has_ending(name, ".cpp") || path_has_ending(name, ".cc") ||
               path_has_ending(name, ".cxx");
    if (!(cpp || path_has_ending(name, ".c")) || !is_file(contents, name)) {
        return NULL;
    }
    return cpp ? "c++" : "c";
}

static bool contents_read(Contents *contents, const char *root, const char *path, Error *error) {
    *contents = (Contents){.root = root, .path = path};
    if (!folder_list(path, &contents->listing, error)) {
        return false;
    }
    contents->makefile = find_file(contents, "Makefile");
    contents->java = find_file(contents, "Agent.java");
    contents->python = find_file(contents, "agent.py");
    contents->prolog = find_file(contents, "agent.pl");
    contents->wrapper = find_file(contents, "agent.wrap");
    for (int i = 0; i < contents->listing.count; i++) {
        const char *name = contents->listing.entries[i]->d_name;
        const char *language = source_language(contents, name);
        if (language != NULL) {
            *(strcmp(language, "c") == 0 ? &contents->has_c : &contents->has_cpp) = true;
            contents->has_agent_source |= strncasecmp(name, "agent.", strlen("agent.")) == 0;
        }
    }
    return true;
}

/* Whether a line of the file matches, in any case. `group`, unless NULL, gets the first group. */
static bool file_matches(const Contents *contents, const char *name, const char *pattern,
                         char group[NAME_MAX]) {
    char path[PATH_MAX];
    char text[SOURCE_TEXT];
    path_read_start(path_format(path, "%s/%s", contents->path, name), text, sizeof text);
    regex_t expression;
    regmatch_t found[2];
    if (regcomp(&expression, pattern, REG_EXTENDED | REG_ICASE | REG_NEWLINE) != 0) {
        return false;
    }
    bool matches = regexec(&expression, text, 2, found, 0) == 0;
    if (matches && group != NULL) {
        snprintf(group, NAME_MAX, "%.*s", (int)(found[1].rm_eo - found[1].rm_so),
                 text + found[1].rm_so);
    }
    regfree(&expression);
    return matches;
}

/* The course's Makefile is often handed in beside Python or Java, without the C that it needs. */
static bool makefile_gives_agent(const Contents *contents, bool interpreted) {
    const char *makefile = contents->makefile;
    if (makefile == NULL) {
        return false;
    }
    if (interpreted && !contents->has_agent_source) {
        return file_matches(contents, makefile, "^agent *:", NULL) &&
               !file_matches(contents, makefile, "agent\\.o", NULL);
    }
    /* Without C beside it, it may only be there to run `java Agent`. */
    return file_matches(contents, makefile,
                        contents->has_c || contents->has_cpp
                            ? "(^|[=/[:blank:]])agent([^.[:alnum:]_]|$)"
                            : "(^|[=/]|-o|all *:)[[:blank:]]*agent([^.[:alnum:]_]|$)",
                        NULL);
}

static unsigned kinds_in(const Contents *contents, unsigned allowed) {
    unsigned kinds = (contents->java != NULL) << KIND_JAVA |
                     (contents->python != NULL) << KIND_PYTHON |
                     (contents->prolog != NULL && contents->wrapper != NULL) << KIND_PROLOG;
    kinds &= allowed;
    if ((allowed & 1 << KIND_MAKE) != 0 && makefile_gives_agent(contents, kinds != 0)) {
        return 1 << KIND_MAKE | (contents->has_agent_source ? kinds : 0);
    }
    bool native =
        contents->has_agent_source || (kinds == 0 && (contents->has_c || contents->has_cpp));
    return kinds | (native << KIND_C & allowed);
}

/* The best folder so far: the shallowest, then one called src. C files of which none is called
 * agent may be mere tools, so they come last. */
typedef struct {
    const char *root;
    unsigned allowed;
    int folders;
    int rank;
    char best[PATH_MAX];  /* or "" */
    char rival[PATH_MAX]; /* one that is as good, or "" */
    Error seen;           /* some of the files */
    int files;
} Search;

static void note_file(Search *search, const char *name, EntryKind kind) {
    if (search->files++ < FILES_NAMED) {
        error_set(&search->seen, "%s%s%.40s%s", search->seen.text, search->files > 1 ? ", " : "",
                  name, kind == ENTRY_LINK ? " (a link, not followed)" : "");
    }
}

static void consider(Search *search, const Contents *contents, int depth) {
    unsigned kinds = kinds_in(contents, search->allowed);
    bool doubtful = kinds == 1 << KIND_C && !contents->has_agent_source;
    int rank = 2 * (depth + (doubtful ? MAX_DEPTH + 1 : 0)) +
               (strcasecmp(strrchr(contents->path, '/'), "/src") != 0);
    if (kinds != 0 && rank < search->rank) {
        search->rank = rank;
        search->rival[0] = '\0';
        path_format(search->best, "%s", contents->path);
    } else if (kinds != 0 && rank == search->rank) {
        path_format(search->rival, "%s", contents->path);
    }
}

static bool search_folder(Search *search, const char *folder, int depth, Error *error) {
    Contents contents;
    bool good = contents_read(&contents, search->root, folder, error);
    consider(search, &contents, depth);
    for (int i = 0; good && i < contents.listing.count && 2 * (depth + 1) <= search->rank; i++) {
        const char *name = contents.listing.entries[i]->d_name;
        char path[PATH_MAX];
        EntryKind kind = path_kind(path_format(path, "%s/%s", folder, name), search->root);
        if (kind != ENTRY_FOLDER) {
            note_file(search, name, kind);
        } else if (depth < MAX_DEPTH && search->folders++ < MAX_FOLDERS) {
            good = search_folder(search, path, depth + 1, error);
        }
    }
    listing_free(&contents.listing);
    return good;
}

/* Moves `recipe->folder` down to the program. */
static RecipeStatus find_folder(Recipe *recipe, const char *root, unsigned allowed, Error *reason) {
    Search search = {.root = root, .allowed = allowed, .rank = INT_MAX};
    if (!search_folder(&search, recipe->folder, 0, reason)) {
        return RECIPE_UNREADABLE;
    }
    if (search.rival[0] != '\0') {
        error_set(reason, "there is a program in both %s and %s", search.best + strlen(root) + 1,
                  search.rival + strlen(root) + 1);
        return RECIPE_SEVERAL;
    }
    if (search.best[0] != '\0') {
        path_format(recipe->folder, "%s", search.best);
        return RECIPE_FOUND;
    }
    if (search.files == 0) {
        error_set(reason, "the folder is empty");
    } else {
        error_set(reason, "found no %s, only %s%s",
                  allowed == (NATIVE | INTERPRETED)
                      ? "Makefile for agent, C or C++ source, Agent.java, agent.py, or agent.pl "
                        "with agent.wrap"
                      : "agent in the language that the overrides name",
                  search.seen.text, search.files > FILES_NAMED ? " and more" : "");
    }
    return RECIPE_NONE;
}

/* The course's `all` needs the server's source, and other Makefiles have no target `agent`. */
static void write_make(Recipe *recipe, const Contents *contents, FILE *build) {
    recipe->tools = contents->has_cpp ? "make c++" : contents->has_c ? "make cc" : "make";
    fprintf(build,
            "make -f %s; made=$?\n"
            "test -f agent || make -f %s agent >/dev/null 2>&1\n"
            "for file in [Aa][Gg][Ee][Nn][Tt] src/agent; do\n"
            "    test -f agent || test ! -f \"$file\" || ln -s \"$file\" agent\n"
            "done\n"
            "test -f agent && exec chmod +x agent\n"
            "test $made != 0 || echo 'error: make gave no program named agent'\n"
            "exit 1",
            contents->makefile, contents->makefile);
}

static void write_c(Recipe *recipe, const Contents *contents, FILE *build) {
    recipe->language = contents->has_cpp ? "c++" : "c";
    recipe->tools = contents->has_cpp ? "c++" : "cc";
    fprintf(build, "%s -O2 -pthread -o agent", recipe->tools);
    for (int i = 0; i < contents->listing.count; i++) {
        const char *name = contents->listing.entries[i]->d_name;
        const char *language = source_language(contents, name);
        if (language != NULL) {
            fprintf(build, " -x %s %s", language, name[0] == '-' || name[0] == '@' ? "./" : "");
            text_write_shell_word(build, name);
        }
    }
    fputs(" -lm", build);
}

/* Drafts that do not compile often lie beside the agent, so all the files are only a first try. */
static void write_java(Recipe *recipe, const Contents *contents, FILE *build) {
    static const char JAVAC[] = "javac -encoding UTF-8 -d .";
    char class[NAME_MAX] = "Agent";
    char package[NAME_MAX] = "";
    file_matches(contents, contents->java, "^[a-z[:blank:]]*class +(agent)([^[:alnum:]_]|$)",
                 class);
    file_matches(contents, contents->java, "^[[:blank:]]*package +([[:alnum:]_.]+) *;", package);
    fprintf(build, "test -f %s.java || mv %s %s.java\n", class, contents->java, class);
    fprintf(build, "%s ./*.java", JAVAC);
    if (package[0] == '\0') {
        fprintf(build, " 2>/dev/null || %s -sourcepath . %s.java", JAVAC, class);
    }
    recipe->tools = "javac java";
    snprintf(recipe->command, sizeof recipe->command, "java -cp . %s%s%s", package,
             package[0] != '\0' ? "." : "", class);
}

static void write_recipe(Recipe *recipe, const Contents *contents, Kind kind, FILE *build) {
    recipe->language = LANGUAGES[kind].name;
    if (kind == KIND_MAKE) {
        write_make(recipe, contents, build);
    } else if (kind == KIND_C) {
        write_c(recipe, contents, build);
    } else if (kind == KIND_JAVA) {
        write_java(recipe, contents, build);
    } else if (kind == KIND_PYTHON) {
        recipe->tools = "python3";
        recipe->needs_numpy =
            file_matches(contents, contents->python, "^(import|from) +numpy", NULL);
        snprintf(recipe->command, sizeof recipe->command, "python3 %s", contents->python);
    } else {
        /* The course's wrapper reads the second word of argv, and only some versions of
         * SWI-Prolog put their own name first. */
        recipe->tools = "swipl";
        fprintf(build, "test -f agent.pl || cp %s agent.pl", contents->prolog);
        snprintf(recipe->command, sizeof recipe->command, "swipl -q -- {port} {port} < %s",
                 contents->wrapper);
    }
}

static RecipeStatus follow_contents(Recipe *recipe, const Contents *contents, unsigned allowed,
                                    Error *reason) {
    unsigned kinds = kinds_in(contents, allowed);
    Error names = {""};
    Kind last = KIND_MAKE;
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        if (kinds >> kind & 1) {
            error_set(&names, "%s%s%s", names.text, names.text[0] != '\0' ? ", " : "",
                      kind == KIND_MAKE ? "c" : LANGUAGES[kind].name);
            last = kind;
        }
    }
    if (kinds != 1U << last) {
        error_set(reason, "it holds agents in several languages (%s)", names.text);
        return RECIPE_SEVERAL;
    }
    FILE *build = fmemopen(recipe->build, sizeof recipe->build - 1, "w");
    if (build == NULL) {
        error_set(reason, "out of memory");
        return RECIPE_UNREADABLE;
    }
    write_recipe(recipe, contents, last, build);
    fclose(build);
    if (strlen(recipe->build) >= sizeof recipe->build - 2) {
        error_set(reason, "it has too many source files to build without a Makefile");
        return RECIPE_NONE;
    }
    return RECIPE_FOUND;
}

RecipeStatus recipe_find(Recipe *recipe, const char *root, const Override *override,
                         Error *reason) {
    *recipe = (Recipe){.language = "", .tools = "", .command = "./agent"};
    path_format(recipe->folder, "%s%s", root, override->folder != NULL ? override->folder : "");
    unsigned allowed =
        override->language != NULL ? kinds_named(override->language) : NATIVE | INTERPRETED;
    bool told = override->command != NULL || override->build != NULL;
    RecipeStatus status = told ? RECIPE_FOUND : find_folder(recipe, root, allowed, reason);
    if (status != RECIPE_FOUND) {
        return status;
    }
    Contents contents;
    if (!contents_read(&contents, root, recipe->folder, reason)) {
        return RECIPE_UNREADABLE;
    }
    status = follow_contents(recipe, &contents, allowed, reason);
    listing_free(&contents.listing);
    if (override->build != NULL) {
        snprintf(recipe->build, sizeof recipe->build, "%s", override->build);
    }
    if (override->command != NULL) {
        snprintf(recipe->command, sizeof recipe->command, "%s", override->command);
    }
    return told ? RECIPE_FOUND : status;
}
