#include "agent/diagnosis/diagnosis_output.h"

#include "agent/analysis/explanation.h"
#include "agent/diagnosis/forfeits.h"
#include "common/base/text.h"
#include "common/game/nineboard.h"
#include "common/game/phrase.h"

#include <stdlib.h>
#include <string.h>

enum { JSON_VERSION = 1, COMMANDS = 2, WORD_TEXT = 4096, COMMAND_TEXT = 3 * WORD_TEXT };

enum { SHOWN_EXAMPLES = 3 };

/* An example in words. */
typedef struct {
    const GradedGame *game;
    const GameState *state;
    char position[GRADEBOOK_MAX_DIGITS + 1];
    Verdict played;
    Verdict better;
    Explanation explanation;
    char commands[COMMANDS][COMMAND_TEXT];
} Telling;

/* As one word of a shell command. One that is too long gives `fallback`, as half would mislead. */
static const char *quote(const char *word, const char *fallback, char text[WORD_TEXT]) {
    static const char PLAIN[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
                                "_-+./:,@";
    if (word == NULL || strlen(word) > WORD_TEXT / 4 - 1) {
        return fallback;
    }
    if (word[0] != '\0' && word[strspn(word, PLAIN)] == '\0') {
        return word;
    }
    char *end = stpcpy(text, "'");
    for (; *word != '\0'; word++) {
        end = stpcpy(end, *word == '\'' ? "'\\''" : (char[]){*word, '\0'});
    }
    stpcpy(end, "'");
    return text;
}

/* servt is named as the user named the agent: ./servt, or nineboard-servt. */
static void make_commands(Telling *example, const Patient *patient) {
    int stem = (int)strlen(patient->agent_path) - (int)strlen("agent");
    char servt[WORD_TEXT] = "./servt";
    if (stem >= 0 && strcmp(patient->agent_path + stem, "agent") == 0) {
        snprintf(servt, sizeof servt, "%.*sservt", stem, patient->agent_path);
    }
    char program[WORD_TEXT];
    char entrant[WORD_TEXT];
    snprintf(example->commands[0], COMMAND_TEXT, "%s ask %s %s", quote(servt, "./servt", program),
             quote(patient->command, "COMMAND", entrant), example->position);
    snprintf(example->commands[1], COMMAND_TEXT, "%s analyse %s",
             quote(patient->agent_path, "./agent", program), example->position);
}

static Verdict verdict_on(const Decision *decision, Move move) {
    int result = (int)decision->results[move];
    return result != 0 ? tactics_verdict(&decision->state, move, result)
                       : (Verdict){.line_length = 1, .line = {move}};
}

static void explain_forfeit(Explanation *explanation, const GradedGame *game) {
    static const char *const HOW[CAUSE_COUNT] = {[CAUSE_TIMEOUT] = "sent no move in time",
                                                 [CAUSE_ILLEGAL_MOVE] = "sent an illegal move",
                                                 [CAUSE_DISCONNECT] = "crashed or hung up"};
    *explanation = (Explanation){.count = 1};
    snprintf(explanation->sentences[0], EXPLANATION_SENTENCE, "%c had to play in board %d, and %s.",
             side_letter(game->side), game->end.focus + 1, HOW[game->cause]);
    int length = forfeit_loses_within(&game->end);
    if (length > 0) {
        snprintf(explanation->sentences[explanation->count++], EXPLANATION_SENTENCE,
                 "Every move there loses within %d moves.", length);
    }
}

static void tell(Telling *example, const Example *from, const Patient *patient) {
    const Decision *decision = from->decision;
    example->game = from->game;
    example->state = decision != NULL ? &decision->state : &from->game->end;
    snprintf(example->position, sizeof example->position, "%.*s", example->state->turns + 1,
             example->game->digits);
    make_commands(example, patient);
    if (decision == NULL) {
        explain_forfeit(&example->explanation, from->game);
        return;
    }
    example->played = verdict_on(decision, decision->move);
    example->better = verdict_on(decision, decision->better);
    explain_mistake(&example->explanation, &NINEBOARD, &decision->state, &example->played,
                    &example->better);
}

static int count_shown(const Diagnosis *diagnosis, const Patient *patient) {
    return patient->all_examples || diagnosis->example_count < SHOWN_EXAMPLES
               ? diagnosis->example_count
               : SHOWN_EXAMPLES;
}

static void write_escaped(FILE *out, const char *text) {
    char shown[4 * COMMAND_TEXT];
    fputs(text_escape(shown, sizeof shown, text, strlen(text)), out);
}

static void write_distances(FILE *out, const Diagnosis *diagnosis) {
    fputs("\nmoves away               chances  errors   share  harmless\n", out);
    for (int length = 1; length <= TACTICS_HORIZON; length++) {
        const Distance *distance = &diagnosis->evidence.sight.at[length];
        fprintf(out, "%4d  %-17s %8d %7d ", length,
                length % 2 == 1 ? "a win to take" : "a loss to avoid", distance->chances,
                distance->errors);
        if (distance->chances > 0) {
            fprintf(out, "%6.1f%%", 100.0 * distance->errors / distance->chances);
        } else {
            fprintf(out, "%7s", "-");
        }
        fprintf(out, " %9d\n", distance->harmless);
    }
    fprintf(out, "Harmless: slower wins (%d), and giving up early when already lost (%d).\n",
            diagnosis->evidence.sight.slower_wins, diagnosis->evidence.sight.early_losses);
}

static void write_examples(FILE *out, const Diagnosis *diagnosis, const Patient *patient) {
    for (int i = 0; i < count_shown(diagnosis, patient); i++) {
        Telling example;
        tell(&example, &diagnosis->examples[i], patient);
        fprintf(out, "\n%s %d: game %ld of ",
                diagnosis->health == HEALTH_SOUND ? "Beyond its depth, example" : "Example", i + 1,
                example.game->number);
        write_escaped(out, example.game->file);
        fprintf(out, ", move %d\n\n", example.state->turns + 1);
        explanation_write_text(out, &example.explanation, &NINEBOARD, example.state);
        for (int command = 0; command < COMMANDS; command++) {
            fputs("    ", out);
            write_escaped(out, example.commands[command]);
            fputc('\n', out);
        }
    }
    if (diagnosis->example_count > 0 && patient->command == NULL) {
        fputs("\nCOMMAND is what starts the agent; --command fills it in.\n", out);
    }
}

void diagnosis_write_text(FILE *out, const Diagnosis *diagnosis, const Patient *patient) {
    const Gradebook *gradebook = diagnosis->evidence.gradebook;
    write_escaped(out, patient->name);
    fprintf(out, ": %s\nGames: %d (%d won, %d drawn, %d lost). Moves: %ld.\n",
            diagnosis->remarks.summary, gradebook->game_count, diagnosis->won, diagnosis->drawn,
            diagnosis->lost, gradebook->move_count);
    for (int i = 0; i < diagnosis->remarks.count; i++) {
        fputc('\n', out);
        explanation_write_wrapped(out, diagnosis->remarks.list[i].text);
    }
    if (gradebook->decision_count > 0) {
        write_distances(out, diagnosis);
    }
    write_examples(out, diagnosis, patient);
}

static void write_json_blind(Json *json, const char *key, const Diagnosis *diagnosis, Flaw flaw) {
    json_begin_array(json, key);
    for (unsigned spots = diagnosis_blind_spots(diagnosis, flaw); spots != 0; spots &= spots - 1) {
        char line[PHRASE_TEXT];
        if (flaw == FLAW_LINE) {
            json_string(json, NULL, phrase_cells(GRID_LINES[grid_first(spots)], line));
        } else {
            json_integer(json, NULL, grid_first(spots) + 1);
        }
    }
    json_end_array(json);
}

static void write_json_remarks(Json *json, const Diagnosis *diagnosis) {
    json_string(json, "summary", diagnosis->remarks.summary);
    json_begin_array(json, "verdict");
    for (int i = 0; i < diagnosis->remarks.count; i++) {
        json_break(json, 2);
        json_string(json, NULL, diagnosis->remarks.list[i].text);
    }
    json_end_array(json);
    json_begin_array(json, "findings");
    for (int i = 0; i < diagnosis->remarks.count; i++) {
        if (diagnosis->remarks.list[i].fault != NULL) {
            json_break(json, 2);
            json_begin_object(json, NULL);
            json_string(json, "kind", diagnosis->remarks.list[i].fault);
            json_string(json, "text", diagnosis->remarks.list[i].text);
            json_end_object(json);
        }
    }
    json_end_array(json);
}

static void write_json_length(Json *json, int length) {
    json_integer(json, "moves_ahead", length);
    json_string(json, "kind", length % 2 == 1 ? "win" : "loss");
}

static void write_json_distances(Json *json, const Diagnosis *diagnosis) {
    json_begin_array(json, "distances");
    for (int length = 1; length <= TACTICS_HORIZON; length++) {
        json_break(json, 2);
        json_begin_object(json, NULL);
        write_json_length(json, length);
        json_integer(json, "chances", diagnosis->evidence.sight.at[length].chances);
        json_integer(json, "errors", diagnosis->evidence.sight.at[length].errors);
        json_integer(json, "harmless", diagnosis->evidence.sight.at[length].harmless);
        json_end_object(json);
    }
    json_end_array(json);
}

static void write_json_error(Json *json, const Decision *decision, const Telling *example) {
    char line[VERDICT_LINE_TEXT];
    verdict_write_json_move(json, "move", &NINEBOARD, decision->move);
    verdict_write_json_move(json, "better", &NINEBOARD, decision->better);
    write_json_length(json, decision_error_length(decision));
    bool loses = example->played.proven == VALUE_LOSS;
    json_string(json, "line", loses ? verdict_line_text(&NINEBOARD, &example->played, line) : "");
    json_string(json, "better_line", verdict_line_text(&NINEBOARD, &example->better, line));
}

static void write_json_forfeit(Json *json) {
    json_null(json, "move");
    json_null(json, "better");
    json_null(json, "moves_ahead");
    json_string(json, "kind", "forfeit");
    json_string(json, "line", "");
    json_string(json, "better_line", "");
}

static void write_json_example(Json *json, const Example *from, int reach, const Patient *patient) {
    Telling example;
    tell(&example, from, patient);
    json_begin_object(json, NULL);
    json_string(json, "file", example.game->file);
    json_integer(json, "game", example.game->number);
    json_integer(json, "number", example.state->turns + 1);
    verdict_write_json_side(json, example.state->side);
    json_string(json, "position", example.position);
    json_integer(json, "board", example.state->focus + 1);
    if (from->decision != NULL) {
        write_json_error(json, from->decision, &example);
    } else {
        write_json_forfeit(json);
    }
    char right[PHRASE_TEXT];
    json_string(json, "right",
                phrase_cells(from->decision != NULL ? decision_right_moves(from->decision, reach)
                                                    : free_cells_of(example.state),
                             right));
    explanation_write_json(json, "text", &example.explanation);
    json_begin_array(json, "commands");
    for (int i = 0; i < COMMANDS; i++) {
        json_string(json, NULL, example.commands[i]);
    }
    json_end_array(json);
    json_end_object(json);
}

static void write_json_if_known(Json *json, const char *key, int number) {
    if (number > 0) {
        json_integer(json, key, number);
    } else {
        json_null(json, key);
    }
}

static void write_json_totals(Json *json, const Diagnosis *diagnosis) {
    json_integer(json, "games", diagnosis->evidence.gradebook->game_count);
    json_integer(json, "won", diagnosis->won);
    json_integer(json, "drawn", diagnosis->drawn);
    json_integer(json, "lost", diagnosis->lost);
    json_integer(json, "forfeits", diagnosis->forfeits);
    json_integer(json, "moves", diagnosis->evidence.gradebook->move_count);
    json_integer(json, "slower_wins", diagnosis->evidence.sight.slower_wins);
    json_integer(json, "early_losses", diagnosis->evidence.sight.early_losses);
    json_integer(json, "horizon", TACTICS_HORIZON);
    json_integer(json, "tested_depth", diagnosis->evidence.sight.tested_depth);
    write_json_if_known(json, "turning_move", diagnosis->turning_move);
    write_json_if_known(json, "elo_below_plain", diagnosis->comparison.elo_below);
    if (diagnosis->evidence.gradebook->decision_count > 0) {
        json_integer(json, "clean_depth", diagnosis->evidence.sight.clean_depth);
    } else {
        json_null(json, "clean_depth");
    }
    if (diagnosis->health != HEALTH_UNKNOWN) {
        json_bool(json, "sound", diagnosis->health == HEALTH_SOUND);
    } else {
        json_null(json, "sound");
    }
}

void diagnosis_write_json(FILE *out, const Diagnosis *diagnosis, const Patient *patient) {
    Json json = {.out = out};
    json_begin_object(&json, NULL);
    json_integer(&json, "version", JSON_VERSION);
    json_string(&json, "game", NINEBOARD.name);
    json_string(&json, "name", patient->name);
    write_json_totals(&json, diagnosis);
    write_json_blind(&json, "blind_lines", diagnosis, FLAW_LINE);
    write_json_blind(&json, "blind_cells", diagnosis, FLAW_CELL);
    write_json_blind(&json, "blind_boards", diagnosis, FLAW_BOARD);
    write_json_remarks(&json, diagnosis);
    write_json_distances(&json, diagnosis);
    json_begin_array(&json, "examples");
    for (int i = 0; i < count_shown(diagnosis, patient); i++) {
        json_break(&json, 2);
        write_json_example(&json, &diagnosis->examples[i], diagnosis->reach, patient);
    }
    json_end_array(&json);
    json_end_object(&json);
    fputc('\n', out);
}
