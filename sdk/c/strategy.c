// Raises with hands well above the table's average, and calls when the pot pays for it.

#include "strategy.h"

static const double BLUFF_RATE = 0.1;

holdem_action choose(const holdem_view *view, double share) {
    // The share is against random cards, and each raise says that someone holds better.
    int raises = 0;
    double doubted_share = share;
    for (int index = 0; index < view->move_count; index++) {
        holdem_move move = view->moves[index];
        if (move.street == view->street && move.action.kind == HOLDEM_RAISE) {
            raises++;
            doubted_share *= 0.75;
        }
    }
    int opponents = holdem_opponent_count(view);
    double average = 1.0 / (opponents + 1);
    holdem_chips pot_after_call = view->pot + view->to_call;
    holdem_chips current_bet = holdem_me(view)->bet + view->to_call;
    holdem_action bet = holdem_raise_or_call(view, current_bet + pot_after_call * 2 / 3);

    if (share > average * (1.3 + 0.25 * raises)) return bet;
    if (view->to_call == 0 && opponents == 1 && holdem_random() < BLUFF_RATE) return bet;
    if (view->to_call > 0 && doubted_share > (double)view->to_call / (double)pot_after_call) {
        return (holdem_action){.kind = HOLDEM_CALL};
    }
    return holdem_check_or_fold(view);
}
