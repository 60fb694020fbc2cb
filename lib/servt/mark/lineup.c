#include "servt/mark/lineup.h"

#include "servt/mark/folder.h"
#include "servt/mark/names.h"
#include "servt/process/output_log.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool is_make(const Source *source) {
    return source->language == LANGUAGE_MAKE;
}

static int compare_sources(const void *first, const void *second) {
    const Source *one = *(const Source *const *)first;
    const Source *other = *(const Source *const *)second;
    int differences[] = {is_make(other) - is_make(one), (int)one->role - (int)other->role,
                         source_is_called_agent(other) - source_is_called_agent(one),
                         source_depth(one) - source_depth(other)};
    for (size_t i = 0; i < sizeof differences / sizeof *differences; i++) {
        if (differences[i] != 0) {
            return differences[i];
        }
    }
    return strcmp(one->shown, other->shown);
}

/* What is left of its path after the place that the overrides name, or NULL if it is elsewhere. */
static const char *after_place(const Lineup *lineup, const Source *source) {
    const char *place = lineup->submission->override.place;
    const char *rest = place != NULL ? names_skip(source->shown, place) : source->shown;
    return rest != NULL && (place == NULL || *rest == '\0' || *rest == '/') ? rest : NULL;
}

static bool is_singled_out(const Lineup *lineup, const Source *source) {
    const char *rest = after_place(lineup, source);
    return rest != NULL && *rest == '\0';
}

static bool has_language(const Lineup *lineup, const Source *source) {
    const char *word = lineup->submission->override.language;
    Language wanted = word != NULL ? language_named(word) : source->language;
    return source->language == wanted || (wanted != LANGUAGE_MAKE && language_is_native(wanted) &&
                                          language_is_native(source->language));
}

static bool lies_under(const Source *source, const Source *makefile) {
    return strncmp(source->path, makefile->path,
                   (size_t)(source_name(makefile) - makefile->path)) == 0;
}

/* A file that the overrides name may be built by a Makefile beside it or above. */
static bool is_allowed(const Lineup *lineup, const Source *source) {
    bool is_in_place = after_place(lineup, source) != NULL;
    for (int i = 0; !is_in_place && is_make(source) && i < lineup->survey.count; i++) {
        const Source *other = &lineup->survey.sources[i];
        is_in_place = is_singled_out(lineup, other) && lies_under(other, source);
    }
    return is_in_place && has_language(lineup, source);
}

bool lineup_allows(const Lineup *lineup, const Candidate *candidate) {
    const Source *makefile = candidate->makefile;
    if (makefile == NULL || override_gives_commands(&lineup->submission->override)) {
        return true;
    }
    return after_place(lineup, makefile) != NULL || after_place(lineup, candidate->source) != NULL;
}

static Role role_of(const Lineup *lineup, const Source *source) {
    return is_singled_out(lineup, source) ? ROLE_AGENT : source->role;
}

/* The course's Makefile is often handed in beside Python or Java, without the C that it needs. */
bool lineup_takes_for_agent(const Lineup *lineup, const Candidate *candidate) {
    if (candidate->makefile != NULL) {
        return candidate->source != candidate->makefile || candidate->is_held;
    }
    return candidate->source == NULL || role_of(lineup, candidate->source) == ROLE_AGENT;
}

static bool is_in_a_name(char character) {
    return isalnum((unsigned char)character) || (character != '\0' && strchr("_-", character));
}

static bool has_word(const char *text, const char *word, size_t length) {
    for (const char *at = text; *at != '\0'; at++) {
        if (strncmp(at, word, length) == 0 && (at == text || !is_in_a_name(at[-1])) &&
            !is_in_a_name(at[length])) {
            return true;
        }
    }
    return false;
}

/* The likeliest source under `folder` that some commands name: by its path, or else by its name,
 * or else as a Java class. */
static const Source *find_named(const Lineup *lineup, const char *commands, const char *folder) {
    enum { BY_PATH, BY_NAME, BY_CLASS };
    for (int by = BY_PATH; by <= BY_CLASS; by++) {
        for (int i = 0; i < lineup->survey.count; i++) {
            const Source *source = lineup->order[i];
            if (source->role > ROLE_SCRIPT || is_make(source) ||
                !path_is_within(source->path, folder) ||
                (by == BY_CLASS && source->language != LANGUAGE_JAVA)) {
                continue;
            }
            const char *word =
                by == BY_PATH ? source->path + strlen(folder) + 1 : source_name(source);
            if (has_word(commands, word, by == BY_CLASS ? strcspn(word, ".") : strlen(word))) {
                return source;
            }
        }
    }
    return NULL;
}

static void follow_plan(const Lineup *lineup, Candidate *candidate) {
    char path[PATH_MAX];
    char plan[3 * OUTPUT_LOG_PART_BYTES];
    path_read_start(candidate_plan(candidate, path), plan, sizeof plan);
    const Source *named = find_named(lineup, plan, candidate->recipe.folder);
    /* A Makefile beside Python or Java may be there only to run it. */
    if (named != NULL && (language_is_native(named->language) || candidate->is_built ||
                          candidate->manner != MANNER_UNTRIED)) {
        candidate->source = named;
        path_format(candidate->recipe.main, "%s",
                    named->path + strlen(candidate->recipe.folder) + 1);
    }
}

/* The next in line is the same at every refresh, so its files are read only once. */
static const Candidate *line_up(Lineup *lineup, const Source *source, const Recipe *recipe,
                                const char *root) {
    Candidate **slot = &lineup->candidates[lineup->count];
    if (lineup->count == LINEUP_MAX_CANDIDATES ||
        (lineup->count == lineup->opened && (*slot = calloc(1, sizeof **slot)) == NULL)) {
        return NULL;
    }
    Candidate *candidate = *slot;
    if (lineup->count++ < lineup->opened) {
        candidate_load(candidate, lineup->marking);
    } else {
        candidate->source = source;
        candidate->recipe = *recipe;
        candidate->makefile = source != NULL && is_make(source) ? source : NULL;
        candidate_open(candidate, lineup->marking, lineup->submission, root,
                       lineup->opened++ > 0 ? slot[-1] : NULL);
    }
    if (candidate->makefile != NULL && candidate->work[0] != '\0') {
        follow_plan(lineup, candidate);
    }
    lineup->waiting = candidate_need(candidate) != NEEDS_NOTHING ? candidate : NULL;
    return candidate;
}

static bool has_been_played(const Lineup *lineup, const Source *source) {
    for (int i = 0; i < lineup->count; i++) {
        const Candidate *earlier = lineup->candidates[i];
        if (candidate_plays(earlier) && lineup_allows(lineup, earlier) && !is_make(source) &&
            survey_is_same_program(&lineup->survey, earlier->source, source)) {
            return true;
        }
    }
    return false;
}

/* A further way is tried only for an agent that failed in the last. */
static void line_up_ways(Lineup *lineup, const Source *source, Role role) {
    Recipe recipe;
    for (int way = 0; recipe_write(&recipe, &lineup->survey, source, way); way++) {
        const Candidate *candidate = line_up(lineup, source, &recipe, source->root);
        lineup->is_cut_short |= candidate == NULL && role == ROLE_AGENT;
        if (candidate == NULL || lineup->waiting != NULL || role != ROLE_AGENT ||
            candidate_plays(candidate) || candidate->manner == MANNER_SILENT ||
            (candidate->is_held && candidate->status != STATUS_MISSING_TOOL)) {
            return;
        }
    }
}

static bool has_real_agent(const Lineup *lineup) {
    for (int i = 0; i < lineup->count; i++) {
        const Candidate *candidate = lineup->candidates[i];
        if (candidate->manner == MANNER_REAL && lineup_allows(lineup, candidate)) {
            return true;
        }
    }
    return false;
}

/* Each role gets its turn only if no likelier program is real. */
static void line_up_sources(Lineup *lineup) {
    for (Role role = ROLE_AGENT; role <= ROLE_SAMPLE && !has_real_agent(lineup); role++) {
        for (int i = 0; i < lineup->survey.count && lineup->waiting == NULL; i++) {
            const Source *source = lineup->order[i];
            if (role_of(lineup, source) == role && is_allowed(lineup, source) &&
                !has_been_played(lineup, source)) {
                line_up_ways(lineup, source, role);
            }
        }
    }
}

/* The source whose recipe gives whichever of the two commands the teacher left out. */
static const Source *find_told_source(const Lineup *lineup, const char *folder) {
    const Override *override = &lineup->submission->override;
    const Source *named = find_named(lineup, override->command ? override->command : "", folder);
    named =
        named != NULL ? named : find_named(lineup, override->build ? override->build : "", folder);
    if (named != NULL ||
        (override->command != NULL && !has_word(override->command, "./agent", strlen("./agent")))) {
        return named;
    }
    for (int i = 0; i < lineup->survey.count; i++) {
        const Source *source = lineup->order[i];
        char own[PATH_MAX];
        if (source->role <= ROLE_SCRIPT && has_language(lineup, source) &&
            (override->command == NULL || language_is_native(source->language)) &&
            strcmp(source_folder(source, own), folder) == 0) {
            return source;
        }
    }
    return NULL;
}

static void line_up_commands(Lineup *lineup) {
    const Override *override = &lineup->submission->override;
    char folder[PATH_MAX];
    const Tree *tree =
        survey_find_folder(&lineup->survey, override->place != NULL ? override->place : "", folder);
    if (tree == NULL) {
        return;
    }
    const Source *source = find_told_source(lineup, folder);
    Recipe recipe = {.language = "", .tools = "", .command = "./agent"};
    if (source != NULL) {
        recipe_write(&recipe, &lineup->survey, source, 0);
    }
    if (source != NULL && strcmp(recipe.folder, folder) != 0) {
        recipe.build[0] = '\0'; /* It is for another folder. */
        path_format(recipe.main, "%s", source->path + strlen(folder) + 1);
    }
    path_format(recipe.folder, "%s", folder);
    if (override->build != NULL) {
        snprintf(recipe.build, sizeof recipe.build, "%s", override->build);
    }
    if (override->command != NULL) {
        snprintf(recipe.command, sizeof recipe.command, "%s", override->command);
        recipe.tools = recipe.build[0] != '\0' ? recipe.tools : "";
    }
    lineup->is_cut_short = line_up(lineup, source, &recipe, tree->root) == NULL;
}

void lineup_refresh(Lineup *lineup) {
    lineup->count = 0;
    lineup->waiting = NULL;
    if (lineup->survey.is_waiting || lineup->order == NULL) {
        return;
    }
    if (override_gives_commands(&lineup->submission->override)) {
        line_up_commands(lineup);
    } else {
        line_up_sources(lineup);
    }
}

void lineup_open(Lineup *lineup, const Marking *marking, const Submission *submission) {
    *lineup = (Lineup){.marking = marking, .submission = submission};
    char work[PATH_MAX];
    survey_take(&lineup->survey, submission->folder, marking_work(marking, submission, work),
                marking_max_bytes(marking));
    size_t count = (size_t)lineup->survey.count;
    lineup->order = calloc(count + 1, sizeof(const Source *));
    lineup->is_cut_short = lineup->order == NULL;
    for (size_t i = 0; lineup->order != NULL && i < count; i++) {
        lineup->order[i] = &lineup->survey.sources[i];
    }
    if (lineup->order != NULL) {
        qsort((void *)lineup->order, count, sizeof(const Source *), compare_sources);
    }
    lineup_refresh(lineup);
}

void lineup_close(Lineup *lineup) {
    for (int i = 0; i < lineup->opened; i++) {
        candidate_close(lineup->candidates[i]);
        free(lineup->candidates[i]);
    }
    free((void *)lineup->order);
    survey_free(&lineup->survey);
}
