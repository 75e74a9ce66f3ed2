// Run with `cc -o test_strategy test_strategy.c strategy.c holdem/*.c && ./test_strategy`.

#undef NDEBUG
#include <assert.h>
#include <stdio.h>

#include "strategy.h"

// Heads-up on the flop, with stacks of 1,000.
static holdem_action_kind facing(holdem_chips bet, holdem_chips pot, double share) {
    holdem_move move = {HOLDEM_FLOP, 1, {HOLDEM_RAISE, bet}};
    holdem_view view = {
        .street = HOLDEM_FLOP,
        .you = 2,
        .pot = pot,
        .to_call = bet,
        .can_raise = true,
        .min_raise_to = 2 * bet,
        .max_raise_to = 1000,
        .players = {{.position = 1, .stack = 1000 - bet, .bet = bet}, {.position = 2, .stack = 1000}},
        .player_count = 2,
        .moves = &move,
        .move_count = 1,
    };
    return choose(&view, share).kind;
}

int main(void) {
    assert(facing(50, 150, 0.9) == HOLDEM_RAISE);
    assert(facing(20, 120, 0.4) == HOLDEM_CALL);
    assert(facing(400, 500, 0.2) == HOLDEM_FOLD);
    puts("ok");
    return 0;
}
