#include "agent/cli/commands.h"
#include "agent/cli/options.h"
#include "agent/diagnosis/diagnosis_output.h"
#include "common/base/progress.h"
#include "common/game/nineboard.h"
#include "common/results/reader.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char HELP[] =
    "usage: agent mistakes [OPTION...] RESULTS_FILE... NAME\n"
    "\n"
    "Finds what is wrong with the entrant NAME from its nine-board games: how far it really sees,\n"
    "and which bug it has, if its errors and forfeits single one out. Ends with the three "
    "simplest\n"
    "examples. A match of 162 games is enough.\n"
    "\n"
    "  -d, --depth N      how many moves it is meant to search, counting both sides\n"
    "  --command COMMAND  what starts it, for the commands to paste\n"
    "  --all              show every example\n"
    "  --json             print one JSON object instead\n"
    "\n"
    "Examples:\n"
    "  servt match --openings all --out games.csv 'mine=python3 agent.py' alphabeta:4\n"
    "  agent mistakes games.csv mine\n"
    "  agent mistakes --depth 6 --command 'python3 agent.py' monday.csv tuesday.csv mine\n";

enum { NAMES_LISTED = 8 };

typedef struct {
    const char **operands; /* the files, and then the name */
    int operand_count;
    int depth;
    bool json;
    Patient patient;

    Gradebook gradebook;
    const Game *small_game; /* one that it played instead, or NULL */
    long small_games;
    char others[NAMES_LISTED + 1][RESULTS_MAX_NAME + 1]; /* the first names that were not its own */
    int other_count;
    Progress progress;
    long games_read;
} Diagnosing;

static void take_operand(Args *args, void *context) {
    Diagnosing *diagnosing = context;
    diagnosing->operands[diagnosing->operand_count++] = args_operand(args);
}

static void read_arguments(Args *args, Diagnosing *diagnosing) {
    size_t words = 0;
    while (args->next[words] != NULL) {
        words++;
    }
    diagnosing->operands = calloc(words + 1, sizeof(const char *));
    if (diagnosing->operands == NULL) {
        args_fail(args, "out of memory");
    }
    const Option options[] = {
        option_int("-d", &diagnosing->depth, 1, OPTIONS_MAX_DEPTH),
        option_int("--depth", &diagnosing->depth, 1, OPTIONS_MAX_DEPTH),
        option_text("--command", &diagnosing->patient.command),
        option_flag("--all", &diagnosing->patient.all_examples),
        option_flag("--json", &diagnosing->json),
        option_operands(take_operand, diagnosing),
    };
    args_parse(args, options);
    if (diagnosing->operand_count < 2) {
        args_misuse(args, "a results file and an entrant's name are needed");
    }
    diagnosing->patient.name = diagnosing->operands[--diagnosing->operand_count];
    diagnosing->patient.agent_path = command_program_path();
}

static void note_other_name(Diagnosing *diagnosing, const char *name) {
    for (int i = 0; i < diagnosing->other_count; i++) {
        if (strcmp(diagnosing->others[i], name) == 0) {
            return;
        }
    }
    if (diagnosing->other_count <= NAMES_LISTED) {
        snprintf(diagnosing->others[diagnosing->other_count++], RESULTS_MAX_NAME + 1, "%s", name);
    }
}

static void take_row(const Args *args, Diagnosing *diagnosing, const ResultRow *row,
                     const char *path, long number) {
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        Error error;
        if (strcmp(row->names[side], diagnosing->patient.name) != 0) {
            note_other_name(diagnosing, row->names[side]);
        } else if (row->position->game != &NINEBOARD) {
            diagnosing->small_game = row->position->game;
            diagnosing->small_games++;
        } else if (!gradebook_add(&diagnosing->gradebook, row, side, path, number, &error)) {
            args_fail(args, "%s", error.text);
        }
    }
}

static void read_file(const Args *args, Diagnosing *diagnosing, const char *path) {
    Error error;
    ResultsReader *reader = results_open(path, &error);
    ResultsStatus status = RESULTS_FAULT;
    const ResultRow *row;
    long rows = 0;
    while (reader != NULL && (status = results_next(reader, &row, &error)) == RESULTS_ROW) {
        rows++;
        take_row(args, diagnosing, row, path, row->game > 0 ? row->game : rows);
        diagnosing->games_read++;
        progress_show(&diagnosing->progress, (double)diagnosing->games_read, "%d games graded",
                      diagnosing->gradebook.game_count);
    }
    progress_clear(&diagnosing->progress);
    if (status == RESULTS_FAULT) {
        args_fail(args, "%s", error.text);
    }
    if (status == RESULTS_TORN) {
        args_tell(args, "%s", error.text);
    }
    results_close(reader);
}

/* About how many rows the files have, for the progress line. 0 if one is a pipe, which can be read
 * only once. */
static double count_lines(const Diagnosing *diagnosing) {
    double lines = 0;
    for (int i = 0; i < diagnosing->operand_count; i++) {
        const char *path = diagnosing->operands[i];
        struct stat status;
        FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
        if (file == NULL) {
            return 0;
        }
        for (int byte; (byte = getc(file)) != EOF;) {
            lines += byte == '\n';
        }
        fclose(file);
    }
    return lines;
}

static noreturn void fail_without_games(const Args *args, const Diagnosing *diagnosing) {
    const char *name = diagnosing->patient.name;
    if (diagnosing->small_game != NULL) {
        args_fail(args, "'%s' played only %s, and this is for nineboard: try agent review", name,
                  diagnosing->small_game->name);
    }
    if (diagnosing->other_count == 0) {
        args_fail(args, "%s no games",
                  diagnosing->operand_count == 1 ? "the file holds" : "the files hold");
    }
    char names[sizeof diagnosing->others + 8 * NAMES_LISTED] = "";
    char *end = names;
    for (int i = 0; i < diagnosing->other_count && i < NAMES_LISTED; i++) {
        end = stpcpy(stpcpy(stpcpy(end, i > 0 ? ", '" : "'"), diagnosing->others[i]), "'");
    }
    args_fail(args, "no entrant is named '%s'; there are %s%s", name, names,
              diagnosing->other_count > NAMES_LISTED ? " and more" : "");
}

static int run(Args *args) {
    Diagnosing diagnosing = {0};
    read_arguments(args, &diagnosing);
    Error error;
    if (!gradebook_open(&diagnosing.gradebook, &error)) {
        args_fail(args, "%s", error.text);
    }
    progress_start(&diagnosing.progress, 0, count_lines(&diagnosing));
    for (int i = 0; i < diagnosing.operand_count; i++) {
        read_file(args, &diagnosing, diagnosing.operands[i]);
    }
    if (diagnosing.gradebook.game_count == 0) {
        fail_without_games(args, &diagnosing);
    }
    if (diagnosing.small_games > 0) {
        args_tell(args, "games other than nineboard are left out: %ld", diagnosing.small_games);
    }
    Diagnosis diagnosis;
    if (!diagnose(&diagnosis, &diagnosing.gradebook, diagnosing.depth, &error)) {
        args_fail(args, "%s", error.text);
    }
    (diagnosing.json ? diagnosis_write_json : diagnosis_write_text)(stdout, &diagnosis,
                                                                    &diagnosing.patient);
    diagnosis_free(&diagnosis);
    gradebook_close(&diagnosing.gradebook);
    free(diagnosing.operands);
    return EXIT_SUCCESS;
}

const Command AGENT_MISTAKES = {"mistakes", HELP, run};
