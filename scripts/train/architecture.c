#include "train/architecture.h"

typedef struct {
    uint16_t count;
    uint16_t features[FEATURES_MOST_ACTIVE];
} FeatureList;

static FeatureList lists[2][2][PATTERN_COUNT]; /* by side, then board 0 standing or in play */
static PatternId pattern_images[GRID_SYMMETRIES][PATTERN_COUNT];
static uint16_t mask_images[GRID_SYMMETRIES][GRID_FULL + 1];

void architecture_init(void) {
    endgame_board_init();
    for (int id = 0; id < PATTERN_COUNT; id++) {
        for (int view = 0; view < 4; view++) {
            FeatureList *list = &lists[view / 2][view % 2][id];
            list->count = features_list(id, view / 2, view % 2 * BOARD_COUNT, list->features);
        }
    }
    for (int symmetry = 0; symmetry < GRID_SYMMETRIES; symmetry++) {
        uint16_t *image_of = mask_images[symmetry];
        for (unsigned marks = 0; marks <= GRID_FULL; marks++) {
            image_of[marks] = grid_transform(marks, symmetry);
        }
        for (unsigned x_marks = 0; x_marks <= GRID_FULL; x_marks++) {
            for (unsigned o_marks = 0; o_marks <= GRID_FULL; o_marks++) {
                if (!(x_marks & o_marks) && !grid_has_line(x_marks) && !grid_has_line(o_marks)) {
                    pattern_images[symmetry][pattern_of(x_marks, o_marks)] =
                        pattern_of(image_of[x_marks], image_of[o_marks]);
                }
            }
        }
    }
}

static int list_pattern_features(const Board *board, int symmetry, uint16_t *features) {
    int count = 0;
    for (int i = 0; i <= BOARD_COUNT; i++) {
        bool in_play = i == BOARD_COUNT;
        int index = in_play ? board->focus : i;
        const FeatureList *list =
            &lists[board->side][in_play][pattern_images[symmetry][board->pattern[index]]];
        int first = GRID_IMAGE[symmetry][index] * (FEATURE_COUNT / BOARD_COUNT);
        for (int j = 0; j < FEATURES_MOST_ACTIVE; j++) {
            features[count + j] = (uint16_t)(first + list->features[j]);
        }
        count += list->count;
    }
    return count;
}

/* Without its key. */
static Board image_of_board(const Board *board, int symmetry) {
    const uint16_t *image_of = mask_images[symmetry];
    Board image = {.threats = {image_of[board->threats[0]], image_of[board->threats[1]]},
                   .focus = GRID_IMAGE[symmetry][board->focus],
                   .side = board->side};
    for (int index = 0; index < BOARD_COUNT; index++) {
        int place = GRID_IMAGE[symmetry][index];
        image.marks[SIDE_X][place] = image_of[board->marks[SIDE_X][index]];
        image.marks[SIDE_O][place] = image_of[board->marks[SIDE_O][index]];
        image.pattern[place] = pattern_images[symmetry][board->pattern[index]];
    }
    return image;
}

static int list_endgame_features(const Board *board, int symmetry, uint16_t *features) {
    int count = list_pattern_features(board, symmetry, features);
    Board image = image_of_board(board, symmetry);
    EndgameBoard endgame = endgame_board_from(&image);
    unsigned inputs[ENDGAME_FIXED_INPUTS];
    endgame_fixed_inputs(&endgame, inputs);
    for (int i = BOARD_COUNT + 1; i < ENDGAME_FIXED_INPUTS; i++) {
        count += endgame_features_list(inputs[i], &features[count]);
    }
    for (unsigned moves = board_safe_moves(&image); moves != 0; moves &= moves - 1) {
        unsigned input = endgame_move_input(&endgame, image.threats[image.side], grid_first(moves));
        count += endgame_features_list(input, &features[count]);
    }
    return count;
}

const Architecture ARCHITECTURE_WIDE = {sizeof(Weights), FEATURE_COUNT, NETWORK_SUMS, 1,
                                        list_pattern_features};
const Architecture ARCHITECTURE_ENDGAME = {sizeof(EndgameWeights), ENDGAME_FEATURE_COUNT,
                                           ENDGAME_SUMS, BOARD_COUNT, list_endgame_features};
