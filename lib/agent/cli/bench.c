#include "agent/bench/depth.h"
#include "agent/bench/race.h"
#include "agent/cli/commands.h"
#include "agent/cli/options.h"
#include "common/base/textfile.h"
#include "common/game/nineboard.h"

#include <inttypes.h>
#include <stdlib.h>

static const char HELP[] =
    "usage: agent bench [OPTION...] [PART]\n"
    "\n"
    "Times the search on fixed positions. The last line is a signature: a count of nodes that\n"
    "is the same on every machine. PART is one of:\n"
    "\n"
    "  depth              time to each depth, beside alphabeta and minimax (the default)\n"
    "  race               full-width depth 12 from the 15 openings, against alphabeta (a minute)\n"
    "  vector             each vector path of this machine against the portable one\n"
    "  threads            the solver on several threads against one\n"
    "  signature          nothing else\n"
    "\n"
    "  --time SECONDS     depth: for each position and search (default 1)\n"
    "  -d DEPTH           race: how deep (default 12)\n"
    "  --threads N        threads: how many (default 2)\n"
    "  --positions FILE   threads: solve the first word of each line (default: 3 late positions)\n"
    "  --json             print one JSON object instead\n"
    "\n"
    "Examples:\n"
    "  agent bench\n"
    "  agent bench race -d 10\n";

enum { MOST_POSITIONS = 10000, LONGEST_LINE = 4096 };

typedef enum { PART_DEPTH, PART_RACE, PART_VECTOR, PART_THREADS, PART_SIGNATURE } Part;
static const char *const PART_NAMES[] = {"depth", "race", "vector", "threads", "signature"};

typedef struct {
    Part part;
    bool json;
    int depth;
    int threads;
    int state_count;
    GameState states[MOST_POSITIONS];
    DepthFigures figures;
    Race race;
} Bench;

static void take_positions(Args *args, void *context) {
    Bench *bench = context;
    TextFile file;
    Error error;
    if (!textfile_open(&file, args_text(args), LONGEST_LINE, &error)) {
        args_fail(args, "%s", error.text);
    }
    bench->state_count = 0;
    while (!file.failed && textfile_next_entry(&file, &error)) {
        Position position;
        Error cause = {"the game has not begun or is over"};
        file.line[strcspn(file.line, " \t")] = '\0';
        if (!position_parse(&position, &NINEBOARD, file.line, &cause) ||
            position.state.turns == 0 || position.state.outcome != OUTCOME_NONE) {
            textfile_fail(&file, &error, "%s", cause.text);
        } else if (bench->state_count == MOST_POSITIONS) {
            textfile_fail(&file, &error, "more than %d positions", MOST_POSITIONS);
        } else {
            bench->states[bench->state_count++] = position.state;
        }
    }
    textfile_close(&file);
    if (file.failed || bench->state_count == 0) {
        args_fail(args, "%s", file.failed ? error.text : "the file holds no position");
    }
}

static Part find_part(const Args *args, const char *name) {
    for (Part part = PART_DEPTH; part <= PART_SIGNATURE; part++) {
        if (strcmp(name, PART_NAMES[part]) == 0) {
            return part;
        }
    }
    args_misuse(args, "unknown part '%s'; the parts are depth, race, vector, threads and signature",
                name);
}

static void read_arguments(Args *args, Bench *bench) {
    const char *part = NULL;
    const Option options[] = {
        option_flag("--json", &bench->json),
        option_number("--time", &bench->figures.seconds, 0.001, 3600),
        option_int("-d", &bench->depth, 1, 20),
        option_int("--threads", &bench->threads, 2, ENGINE_MAX_THREADS),
        option_custom("--positions", take_positions, bench),
        option_one_operand(&part),
    };
    args_parse(args, options);
    bench->part = part != NULL ? find_part(args, part) : PART_DEPTH;
}

static bool measure(Bench *bench, Error *error) {
    switch (bench->part) {
    case PART_DEPTH:
        return depth_measure(&bench->figures, error);
    case PART_RACE:
        return race_to_depth(bench->depth, &bench->race, error);
    case PART_VECTOR:
        return race_kernels(&bench->race, error);
    case PART_THREADS:
        return race_threads(bench->states, bench->state_count, bench->threads, &bench->race, error);
    default:
        return true;
    }
}

static void print_text(const Bench *bench, uint64_t signature) {
    if (bench->part == PART_DEPTH) {
        depth_print(&bench->figures);
    } else if (bench->part != PART_SIGNATURE) {
        race_print(&bench->race);
    }
    printf("vector path %s\nsignature %" PRIu64 "\n", kernel_available(0)->name, signature);
}

static void print_json(const Bench *bench, uint64_t signature) {
    Json json = {.out = stdout};
    json_begin_object(&json, NULL);
    json_integer(&json, "version", 1);
    json_string(&json, "part", PART_NAMES[bench->part]);
    if (bench->part == PART_DEPTH) {
        depth_write_json(&json, &bench->figures);
    } else {
        race_write_json(&json, &bench->race);
    }
    json_break(&json, 0);
    json_string(&json, "vector_path", kernel_available(0)->name);
    json_unsigned(&json, "signature", signature);
    json_end_object(&json);
    putchar('\n');
}

static int run(Args *args) {
    static Bench bench;
    bench.depth = 12;
    bench.threads = 2;
    bench.figures.seconds = 1;
    for (; bench.state_count < SUITE_STAGE_SIZE; bench.state_count++) {
        bench.states[bench.state_count] =
            suite_state(SUITE[SUITE_STAGES - 1].positions[bench.state_count]);
    }
    read_arguments(args, &bench);
    Error error;
    uint64_t signature = 0;
    if (!measure(&bench, &error) || !race_signature(&signature, &error)) {
        args_fail(args, "%s", error.text);
    }
    (bench.json ? print_json : print_text)(&bench, signature);
    return EXIT_SUCCESS;
}

const Command AGENT_BENCH = {"bench", HELP, run};
