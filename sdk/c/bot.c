// Asks the arena what the cards are worth, and leaves the choice to strategy.c.

#include "holdem/holdem.h"
#include "strategy.h"

enum { SAMPLES = 300 };

static holdem_action act(const holdem_view *view) {
    int opponents = holdem_opponent_count(view);
    holdem_equity_answer equity =
        holdem_equity(view->hole, view->board, view->board_count, opponents, SAMPLES);
    if (equity.error) {
        holdem_log("%s", equity.error);
        return holdem_check_or_fold(view);
    }
    holdem_log("%s %s has %.0f%% against %d", view->hole[0].text, view->hole[1].text, equity.share * 100,
               opponents);
    return choose(view, equity.share);
}

// Add .game_start or .hand_end to keep notes on the others.
int main(void) {
    return holdem_run((holdem_bot){.act = act});
}
