#include "servt/mark/choice.h"

#include <string.h>

enum {
    MOST_NAMED = 6,
    MOST_STARTER_CODE = 4500 /* bytes: about twice what the course's C or Python starter has */
};

/* The candidates, less those that are only another way to run one of them, by what they showed. */
typedef enum {
    KIND_DELAYED, /* It has not had its turn, for want of a CPU or the like. */
    KIND_REAL,
    KIND_LACKING, /* It needs something that is not installed. */
    KIND_BROKEN,
    KIND_FIRST_CELL, /* a placeholder, or an agent whose search does nothing */
    KIND_STARTER,
    KIND_OTHER, /* no agent at all */
    KIND_COUNT
} Kind;

typedef struct {
    const Candidate *list[LINEUP_MAX_CANDIDATES];
    int count;
} Group;

static bool is_only_sample(const Lineup *lineup, const Candidate *candidate) {
    return !lineup_takes_for_agent(lineup, candidate) && candidate->source->role == ROLE_SAMPLE;
}

static Kind kind_of(const Lineup *lineup, const Candidate *candidate) {
    if (candidate_plays(candidate)) {
        return candidate->manner == MANNER_REAL      ? KIND_REAL
               : is_only_sample(lineup, candidate)   ? KIND_OTHER
               : candidate->manner == MANNER_STARTER ? KIND_STARTER
                                                     : KIND_FIRST_CELL;
    }
    if (candidate->is_held && candidate->status != STATUS_MISSING_TOOL) {
        return KIND_DELAYED;
    }
    return !lineup_takes_for_agent(lineup, candidate) ? KIND_OTHER
           : candidate->is_held                       ? KIND_LACKING
           : candidate->manner == MANNER_SILENT       ? KIND_OTHER
                                                      : KIND_BROKEN;
}

/* Of the ways to run one program, the first that plays stands for all, or else the first. */
static bool is_shadowed(const Lineup *lineup, int index) {
    const Candidate *candidate = lineup->candidates[index];
    for (int i = 0; i < lineup->count; i++) {
        const Candidate *other = lineup->candidates[i];
        bool is_better = candidate_plays(other) != candidate_plays(candidate)
                             ? candidate_plays(other)
                             : i < index && kind_of(lineup, candidate) != KIND_DELAYED;
        if (is_better && lineup_allows(lineup, other) &&
            survey_is_same_program(&lineup->survey, other->source, candidate->source)) {
            return true;
        }
    }
    return false;
}

static void add_to_list(Error *list, int *count, const char *name, const char *remark) {
    if (*count < MOST_NAMED) {
        error_set(list, "%s%s%.100s%s%.100s%s", list->text, *count > 0 ? ", " : "", name,
                  *remark != '\0' ? " (" : "", remark, *remark != '\0' ? ")" : "");
    } else if (*count == MOST_NAMED) {
        error_set(list, "%s and more", list->text);
    }
    ++*count;
}

static const char *describe(const Candidate *candidate) {
    static const char *const MANNERS[] = {[MANNER_REAL] = "another agent",
                                          [MANNER_STARTER] = "a starter",
                                          [MANNER_FIRST_CELL] = "plays the first free cell",
                                          [MANNER_BROKEN] = "makes no move",
                                          [MANNER_SILENT] = "never connects"};
    return candidate->manner != MANNER_UNTRIED        ? MANNERS[candidate->manner]
           : candidate->status == STATUS_BUILD_FAILED ? "does not build"
                                                      : candidate->note.text;
}

static void list_passed_over(Choice *choice, const Lineup *lineup, const Group groups[]) {
    const Candidate *chosen = choice->chosen;
    Error *list = &choice->passed_over;
    int count = 0;
    for (Kind kind = KIND_REAL; kind < KIND_COUNT; kind++) {
        for (int i = 0; i < groups[kind].count; i++) {
            const Candidate *other = groups[kind].list[i];
            /* Beside a real agent, its modules and tools are not worth naming. */
            if (other != chosen && (kind != KIND_OTHER || (other->source->role == ROLE_AGENT &&
                                                           chosen->manner != MANNER_REAL))) {
                add_to_list(list, &count, other->source->shown, describe(other));
            }
        }
    }
    for (int i = 0; i < lineup->count && lineup->candidates[i] != chosen; i++) {
        const Candidate *other = lineup->candidates[i];
        if (other->makefile != NULL && other->source == chosen->source) {
            add_to_list(list, &count, other->makefile->shown, describe(other));
        }
    }
    if (chosen->snapshot.left_out_count > 0) {
        add_to_list(list, &count, chosen->snapshot.left_out.text, "");
        error_set(list, "%s%s", list->text, chosen->snapshot.left_out_count > 1 ? " and more" : "");
    }
    if (lineup->survey.trouble != STATUS_OK) {
        add_to_list(list, &count, "a part of it", lineup->survey.reason.text);
    }
}

static void choose_none(Choice *choice, const Group *rivals) {
    Error names = {""};
    int count = 0;
    for (int i = 0; i < rivals->count; i++) {
        const Candidate *rival = rivals->list[i];
        choice->rivals[choice->rival_count++] = rival->source;
        add_to_list(&names, &count, rival->source->shown,
                    rival->manner == MANNER_REAL ? "" : describe(rival));
    }
    choice->status = STATUS_AMBIGUOUS;
    error_set(&choice->note, "it holds several agents: %s", names.text);
}

/* Where the teacher has named a language or a folder, the course's name for the agent settles what
 * is left, the shallowest first. */
static const Candidate *find_meant(const Lineup *lineup, const Group *rivals) {
    const Override *override = &lineup->submission->override;
    const Candidate *meant = NULL;
    int least = INT_MAX;
    for (int i = 0; (override->place != NULL || override->language != NULL) && i < rivals->count;
         i++) {
        const Source *source = rivals->list[i]->source;
        if (source_is_called_agent(source) && source_depth(source) <= least) {
            meant = source_depth(source) < least ? rivals->list[i] : NULL;
            least = source_depth(source);
        }
    }
    return meant;
}

static void choose_among(Choice *choice, const Lineup *lineup, const Group *rivals) {
    choice->chosen = rivals->count == 1 ? rivals->list[0] : find_meant(lineup, rivals);
    if (choice->chosen == NULL) {
        choose_none(choice, rivals);
    }
}

/* A launcher and what it starts are one agent, of which the likelier comes first. */
static Group without_launched(const Group *reals) {
    Group kept = {.count = 0};
    for (int i = 0; i < reals->count; i++) {
        const Source *source = reals->list[i]->source;
        bool is_new = true;
        for (int k = 0; is_new && k < kept.count; k++) {
            const Source *earlier = kept.list[k]->source;
            is_new = !source_launches(source, earlier) && !source_launches(earlier, source);
        }
        if (is_new) {
            kept.list[kept.count++] = reals->list[i];
        }
    }
    return kept;
}

/* For a program that cannot have a trial. A starter is one short file. */
static bool is_more_than_a_starter(const Survey *survey, const Source *source) {
    for (int i = 0; i < survey->count; i++) {
        if (source_imports(source, &survey->sources[i])) {
            return true;
        }
    }
    return source->code_size > MOST_STARTER_CODE;
}

/* A draft that works must not stand in for an agent that does not. Of two in one language, one that
 * lacks a library may be either, and one that is broken is the draft, unless its name says
 * otherwise. What a Makefile builds is no draft. */
static bool may_be_meant(const Survey *survey, const Source *failed, Kind kind,
                         const Candidate *real) {
    bool is_alike = failed->language == real->source->language && real->makefile == NULL;
    if (kind == KIND_LACKING) {
        return failed->speaks && (is_alike || is_more_than_a_starter(survey, failed));
    }
    return failed->speaks && is_alike && source_is_called_agent(failed) &&
           !source_is_called_agent(real->source) && source_is_neighbour(failed, real->source);
}

static void choose_real(Choice *choice, const Lineup *lineup, const Group groups[]) {
    Group rivals = without_launched(&groups[KIND_REAL]);
    const Candidate *real = groups[KIND_REAL].list[0];
    for (Kind kind = KIND_LACKING; kind <= KIND_BROKEN; kind++) {
        for (int i = 0; i < groups[kind].count; i++) {
            if (may_be_meant(&lineup->survey, groups[kind].list[i]->source, kind, real)) {
                rivals.list[rivals.count++] = groups[kind].list[i];
            }
        }
    }
    choose_among(choice, lineup, &rivals);
}

/* The one with the most code is the likeliest to have been worked on. */
static const Candidate *find_longest(const Group *starters) {
    const Candidate *longest = starters->list[0];
    for (int i = 1; i < starters->count; i++) {
        const Source *source = starters->list[i]->source;
        if (source->role == ROLE_AGENT && source->code_size > longest->source->code_size) {
            longest = starters->list[i];
        }
    }
    return longest;
}

static const Candidate *find_last_resort(const Group *others) {
    for (int i = 0; i < others->count; i++) {
        const Source *source = others->list[i]->source;
        if (source == NULL || source->role == ROLE_AGENT || source_is_called_agent(source)) {
            return others->list[i];
        }
    }
    return NULL;
}

static void explain_absence(Choice *choice, const Lineup *lineup) {
    const Override *override = &lineup->submission->override;
    const char *files = lineup->survey.some_files.text;
    choice->status = STATUS_NOT_RECOGNISED;
    if (*files == '\0') {
        error_set(&choice->note, "the folder is empty");
    } else if (override->place == NULL && override->language == NULL) {
        error_set(&choice->note,
                  "found no agent in C, C++, Java, Python, or Prolog with agent.wrap, only %s",
                  files);
    } else {
        choice->status = STATUS_BAD_OVERRIDE;
        error_set(&choice->note,
                  "the overrides ask for %s%s%s, and there is no such agent among %s",
                  override->language != NULL ? override->language : "",
                  override->language != NULL && override->place != NULL ? " in " : "",
                  override->place != NULL ? override->place : "", files);
    }
}

static void choose(Choice *choice, const Lineup *lineup, const Group groups[]) {
    const Survey *survey = &lineup->survey;
    bool is_told =
        override_gives_commands(&lineup->submission->override) && status_is_final(survey->trouble);
    if (groups[KIND_DELAYED].count > 0) {
        choice->chosen = groups[KIND_DELAYED].list[0];
    } else if (lineup->is_cut_short) {
        choose_none(choice, &groups[KIND_REAL]);
        error_set(&choice->note, "it holds more programs than are tried");
    } else if (groups[KIND_REAL].count > 0 && survey->trouble != STATUS_UNFINISHED) {
        choose_real(choice, lineup, groups);
    } else if (survey->trouble != STATUS_OK && !(is_told && lineup->count > 0)) {
        choice->status = survey->trouble;
        choice->note = survey->reason;
    } else if (groups[KIND_LACKING].count > 0) {
        choice->chosen = groups[KIND_LACKING].list[0];
    } else if (groups[KIND_BROKEN].count > 0) {
        choose_among(choice, lineup, &groups[KIND_BROKEN]);
    } else if (groups[KIND_FIRST_CELL].count > 0) {
        choice->chosen = find_longest(&groups[KIND_FIRST_CELL]);
    } else if (groups[KIND_STARTER].count > 0) {
        choice->chosen = find_longest(&groups[KIND_STARTER]);
    } else if ((choice->chosen = find_last_resort(&groups[KIND_OTHER])) == NULL) {
        explain_absence(choice, lineup);
    }
}

void choice_make(Choice *choice, const Lineup *lineup) {
    *choice = (Choice){.status = STATUS_UNFINISHED};
    if (lineup->survey.is_waiting || lineup->waiting != NULL) {
        return;
    }
    Group groups[KIND_COUNT] = {{.count = 0}};
    for (int i = 0; i < lineup->count; i++) {
        const Candidate *candidate = lineup->candidates[i];
        if (lineup_allows(lineup, candidate) && !is_shadowed(lineup, i)) {
            Group *group = &groups[kind_of(lineup, candidate)];
            group->list[group->count++] = candidate;
        }
    }
    choose(choice, lineup, groups);
    if (choice->chosen != NULL && groups[KIND_DELAYED].count == 0) {
        list_passed_over(choice, lineup, groups);
    }
}
