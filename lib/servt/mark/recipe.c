#include "servt/mark/recipe.h"

#include "common/base/text.h"
#include "servt/mark/folder.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

/* A recipe while it is written. */
typedef struct {
    Recipe *recipe;
    const Survey *survey;
    const Source *source;
    FILE *build, *command;
} Draft;

/* Its path from the recipe's folder, or NULL if it lies elsewhere. */
static const char *place_of(const Draft *draft, const Source *source) {
    const char *folder = draft->recipe->folder;
    return path_is_within(source->path, folder) ? source->path + strlen(folder) + 1 : NULL;
}

/* Moves the recipe's folder up by one, unless that would leave the submission. */
static bool go_up(const Draft *draft) {
    char *folder = draft->recipe->folder;
    bool can = strlen(folder) > strlen(draft->source->root);
    if (can) {
        *strrchr(folder, '/') = '\0';
    }
    return can;
}

static void write_file(FILE *out, const char *path) {
    fputs(path[0] == '-' || path[0] == '@' ? "./" : "", out);
    text_write_shell_word(out, path);
}

/* The course's `all` needs the server's source, and other Makefiles have no target `agent`. */
static bool write_make(const Draft *draft, int way) {
    const char *makefile = source_name(draft->source);
    draft->recipe->tools = "make";
    fprintf(draft->build,
            "make -f %s; made=$?\n"
            "test -f agent || make -f %s agent >/dev/null 2>&1\n"
            "for file in [Aa][Gg][Ee][Nn][Tt] src/agent; do\n"
            "    test -f agent || test ! -f \"$file\" || ln -s \"$file\" agent\n"
            "done\n"
            "test -f agent && exec chmod +x agent\n"
            "test $made != 0 || echo 'error: make gave no program named agent'\n"
            "exit 1",
            makefile, makefile);
    fputs("./agent", draft->command);
    return way == 0;
}

/* Not if it starts a program of its own. Only the course's client.c is a part with a `main`. */
static bool may_be_linked(const Draft *draft, const Source *other) {
    bool is_code = other->language == LANGUAGE_C || other->language == LANGUAGE_CPP;
    return is_code && other != draft->source && place_of(draft, other) != NULL &&
           (other->role == ROLE_PART ? !(other->has_main && draft->source->has_main)
                                     : other->role == ROLE_SCRIPT && !other->has_main);
}

static bool is_compiled_with(const Draft *draft, const Source *other) {
    return other == draft->source ||
           (may_be_linked(draft, other) && source_is_neighbour(draft->source, other));
}

static void choose_compiler(const Draft *draft) {
    bool has_cpp = false;
    for (int i = 0; i < draft->survey->count; i++) {
        const Source *other = &draft->survey->sources[i];
        has_cpp |= other->language == LANGUAGE_CPP && is_compiled_with(draft, other);
    }
    draft->recipe->language = language_name(has_cpp ? LANGUAGE_CPP : LANGUAGE_C);
    draft->recipe->tools = has_cpp ? "c++" : "cc";
}

static void write_whole_folder(const Draft *draft) {
    fprintf(draft->build, "%s -O2 -pthread -o agent", draft->recipe->tools);
    for (int i = 0; i < draft->survey->count; i++) {
        const Source *other = &draft->survey->sources[i];
        if (is_compiled_with(draft, other)) {
            fprintf(draft->build, " -x %s ", language_name(other->language));
            write_file(draft->build, source_name(other));
        }
    }
    fputs(" -lm", draft->build);
}

static void write_include_options(const Draft *draft) {
    const Source *last = NULL;
    for (int i = 0; i < draft->survey->count; i++) {
        const Source *header = &draft->survey->sources[i];
        const char *place = header->role == ROLE_HEADER ? place_of(draft, header) : NULL;
        if (place != NULL && (last == NULL || !source_is_neighbour(last, header))) {
            char option[PATH_MAX];
            fputc(' ', draft->build);
            text_write_shell_word(
                draft->build,
                path_format(option, "-I./%.*s", (int)(source_name(header) - place), place));
            last = header;
        }
    }
}

/* All that compiles goes into a library, nearest first, from which the linker takes only what the
 * agent needs. So drafts do no harm, and the parts may lie in other folders. As by hand, a C++
 * agent has the course's C compiled as C++. */
static void write_needed_parts(const Draft *draft) {
    FILE *build = draft->build;
    fprintf(build, "compile() { %s -O2 -pthread -fcommon",
            draft->source->language == LANGUAGE_CPP ? "c++ -fpermissive" : "cc");
    write_include_options(draft);
    fputs(" -c \"$@\"; }\nmkdir .parts && compile -o .parts/main.o ", build);
    write_file(build, place_of(draft, draft->source));
    fputs(" || exit\nn=1000; for part in", build);
    for (int nearest = 1; nearest >= 0; nearest--) {
        for (int i = 0; i < draft->survey->count; i++) {
            const Source *other = &draft->survey->sources[i];
            if (may_be_linked(draft, other) &&
                source_is_neighbour(draft->source, other) == nearest) {
                fputc(' ', build);
                write_file(build, place_of(draft, other));
            }
        }
    }
    fprintf(build,
            "; do n=$((n + 1)); compile -o .parts/$n.o \"$part\"; done\n"
            "ar rcs .parts/all.a .parts/*.o && %s -pthread -o agent .parts/main.o .parts/all.a -lm",
            draft->recipe->tools);
}

static bool write_native(const Draft *draft, int way) {
    choose_compiler(draft);
    fputs("./agent", draft->command);
    if (way == 0) {
        write_whole_folder(draft);
    } else if (way == 1 || (way == 2 && go_up(draft))) {
        write_needed_parts(draft);
    } else {
        return false;
    }
    return true;
}

/* Goes up to the folder that holds its package's folders: at the first try, only if there is Java
 * outside its own. */
static bool go_up_to_packages(const Draft *draft, const char *package, int way) {
    char *folder = draft->recipe->folder;
    char tail[PATH_MAX];
    path_format(tail, "/%s", package);
    for (char *dot = tail; (dot = strchr(dot, '.')) != NULL;) {
        *dot = '/';
    }
    if (strlen(folder) < strlen(draft->source->root) + strlen(tail) ||
        strcmp(folder + strlen(folder) - strlen(tail), tail) != 0) {
        return false;
    }
    folder[strlen(folder) - strlen(tail)] = '\0';
    for (int i = 0; i < draft->survey->count; i++) {
        const Source *other = &draft->survey->sources[i];
        if (other->language == LANGUAGE_JAVA && place_of(draft, other) != NULL &&
            (way > 0 || !source_is_neighbour(draft->source, other))) {
            return true;
        }
    }
    source_folder(draft->source, folder);
    return false;
}

/* Java wants a file named after its class. Drafts that do not compile often lie beside the agent,
 * so all the files are only a first try. The second way is for comments that are not in UTF-8. */
static bool write_java(const Draft *draft, int way) {
    FILE *build = draft->build;
    JavaNames names = source_java_names(draft->source);
    bool is_spread = go_up_to_packages(draft, names.package, way);
    const char *place = place_of(draft, draft->source);
    char *main = path_format(draft->recipe->main, "%.*s%s.java",
                             (int)(source_name(draft->source) - place), place, names.class);
    if (strcasecmp(main, place) == 0) {
        fprintf(build, "test -f %s || ", main);
    }
    fputs("mv ", build);
    write_file(build, place);
    fprintf(build, " %s\n", main);
    const char *javac = way == 0 ? "javac -encoding UTF-8 -d ." : "javac -encoding ISO-8859-1 -d .";
    bool has_package = names.package[0] != '\0';
    if (!is_spread) {
        fprintf(build, "%s ./*.java%s", javac, has_package && way == 0 ? "" : " 2>/dev/null || ");
    }
    if (is_spread || !has_package || way > 0) {
        fprintf(build, "%s -sourcepath . %s", javac, main);
    }
    draft->recipe->tools = "javac java";
    fprintf(draft->command, "java -cp . %s%s%s", names.package, has_package ? "." : "",
            names.class);
    return way <= 1;
}

/* Each Python that it may be meant for, and then as a module of the folder above. */
static bool write_python(const Draft *draft, int way) {
    static const struct {
        int count;
        const char *names[3];
    } PYTHONS[] = {[PYTHON_3] = {1, {"python3"}},
                   [PYTHON_2] = {3, {"python2", "python2.7", "python3"}},
                   [PYTHON_EITHER] = {3, {"python3", "python2", "python2.7"}}};
    PythonVersion version = source_python_version(draft->source);
    int pythons = PYTHONS[version].count;
    const char *python = PYTHONS[version].names[way % pythons];
    draft->recipe->tools = python;
    if (way < pythons) {
        fprintf(draft->command, "%s ", python);
        write_file(draft->command, source_name(draft->source));
        return true;
    }
    if (way > pythons || !go_up(draft)) {
        return false;
    }
    char word[PATH_MAX];
    const char *place = place_of(draft, draft->source);
    const char *name = source_name(draft->source);
    int folder = (int)(name - 1 - place);
    fputs("env ", draft->command);
    text_write_shell_word(draft->command, path_format(word, "PYTHONPATH=%.*s", folder, place));
    fprintf(draft->command, " %s -m ", python);
    text_write_shell_word(draft->command, path_format(word, "%.*s.%.*s", folder, place,
                                                      (int)(strrchr(name, '.') - name), name));
    return true;
}

/* The course's wrapper loads agent.pl and reads the second word of argv, and only some versions
 * of SWI-Prolog put their own name first. */
static bool write_prolog(const Draft *draft, int way) {
    Listing listing;
    folder_list(draft->recipe->folder, &listing, NULL);
    const char *name = source_name(draft->source);
    char own[PATH_MAX];
    const char *wrapper = listing_find(
        &listing, path_format(own, "%.*s.wrap", (int)(strrchr(name, '.') - name), name));
    wrapper = wrapper != NULL ? wrapper : listing_find(&listing, "agent.wrap");
    if (wrapper != NULL) {
        draft->recipe->tools = "swipl";
        fputs(source_is_called_agent(draft->source) ? "test -f agent.pl || cp " : "cp ",
              draft->build);
        write_file(draft->build, name);
        fputs(" agent.pl", draft->build);
    } else { /* It fails aloud, so that no starter beside it is marked in its place. */
        fputs("echo 'error: agent.wrap, which starts a Prolog agent, is missing'; false",
              draft->build);
    }
    fputs("swipl -q -- {port} {port} < ", draft->command);
    write_file(draft->command, wrapper != NULL ? wrapper : "agent.wrap");
    listing_free(&listing);
    return way == 0 && (wrapper != NULL || source_is_called_agent(draft->source));
}

static bool write_way(const Draft *draft, int way) {
    switch (draft->source->language) {
    case LANGUAGE_MAKE:
        return write_make(draft, way);
    case LANGUAGE_JAVA:
        return write_java(draft, way);
    case LANGUAGE_PYTHON:
        return write_python(draft, way);
    case LANGUAGE_PROLOG:
        return write_prolog(draft, way);
    default:
        return write_native(draft, way);
    }
}

bool recipe_write(Recipe *recipe, const Survey *survey, const Source *source, int way) {
    *recipe = (Recipe){.language = language_name(source->language), .tools = ""};
    source_folder(source, recipe->folder);
    Draft draft = {.recipe = recipe,
                   .survey = survey,
                   .source = source,
                   .build = fmemopen(recipe->build, sizeof recipe->build - 1, "w"),
                   .command = fmemopen(recipe->command, sizeof recipe->command - 1, "w")};
    bool written = draft.build != NULL && draft.command != NULL && write_way(&draft, way);
    written &= draft.build != NULL && fclose(draft.build) == 0;
    written &= draft.command != NULL && fclose(draft.command) == 0;
    if (recipe->main[0] == '\0') {
        path_format(recipe->main, "%s", place_of(&draft, source));
    }
    return written;
}
