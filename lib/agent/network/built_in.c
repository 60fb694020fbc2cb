/* The weights that the build embeds. */
#include "agent/network/network.h"

extern const unsigned char play_net[], guide_net[], endgame_net[], opponent_net[];

const Weights *network_play_weights(void) {
    return (const Weights *)play_net;
}

const Weights *network_guide_weights(void) {
    return (const Weights *)guide_net;
}

const Weights *network_endgame_weights(void) {
    return (const Weights *)endgame_net;
}

const Weights *network_opponent_weights(void) {
    return (const Weights *)opponent_net;
}
