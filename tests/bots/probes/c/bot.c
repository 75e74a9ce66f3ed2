#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "holdem/holdem.h"

static holdem_betting betting;

static const char *truth(bool value) {
    return value ? "true" : "false";
}

static void print_cards(const char *name, const holdem_card *cards, int count) {
    printf("\"%s\":[", name);
    for (int n = 0; n < count; n++) printf("%s\"%s\"", n ? "," : "", cards[n].text);
    printf("],");
}

static void print_actions(const holdem_move *moves, int count) {
    printf("\"actions\":\"");
    for (int n = 0; n < count; n++) {
        if (n > 0) putchar(moves[n].street == moves[n - 1].street ? ' ' : '/');
        printf("%d%c", moves[n].player, "fxcr"[moves[n].action.kind]);
        if (moves[n].action.kind == HOLDEM_RAISE) printf("%lld", moves[n].action.to);
    }
    printf("\"}}\n");
}

static void note_answers(const holdem_card *hole, const holdem_card *board, int count) {
    holdem_card cards[7] = {hole[0], hole[1]};
    memcpy(cards + 2, board, (size_t)count * sizeof *board);
    holdem_strength_answer best = holdem_strength(cards, 2 + count);
    holdem_equity_answer odds = holdem_equity_seeded(hole, board, count, 2, 20, 7);
    // A command bot's input may end before a query about the last hand is answered.
    if (best.error || odds.error) return;
    printf("note {");
    print_cards("hole", hole, 2);
    print_cards("board", board, count);
    printf("\"ranks\":[\"%d%c\",\"%d%c\"],", holdem_rank(hole[0]), holdem_suit(hole[0]), holdem_rank(hole[1]),
           holdem_suit(hole[1]));
    printf("\"strength\":[%u,\"%s\"],\"equity\":[%.17g,%.17g,%.17g]}\n", best.value, best.category, odds.share,
           odds.win, odds.tie);
}

static void game_start(const holdem_game *game) {
    const char *bettings[] = {"no-limit", "pot-limit", "fixed-limit"};
    betting = game->betting;
    holdem_log("note {\"random\":%.17g}", holdem_random());
    printf("note {\"saw\":{\"type\":\"game_start\",\"format\":\"%s\",\"betting\":\"%s\",\"id\":%d,"
           "\"entrants\":%d,\"seed\":%llu,\"payouts\":[",
           game->format == HOLDEM_CASH ? "cash" : "tournament", bettings[betting], game->id, game->entrants,
           (unsigned long long)game->seed);
    for (int n = 0; n < game->payout_count; n++) printf("%s%g", n ? "," : "", game->payouts[n]);
    printf("],\"params\":%s}}\n", game->params ? game->params : "{}");
    if (!game->params) return;
    assert(holdem_param_number(game, "bluff", 1) == 0.25 && holdem_param_number(game, "say", 1) == 1);
    assert(!holdem_param_flag(game, "loud", true) && holdem_param_flag(game, "absent", true));
    assert(!strcmp(holdem_param_text(game, "say", ""), "é\"}") && !holdem_param_text(game, "bluff", NULL));
}

static void note_view(const holdem_view *view) {
    const char *streets[] = {"preflop", "flop", "turn", "river"};
    printf("note {\"saw\":{\"type\":\"act\",\"hand\":\"%s\",\"street\":\"%s\",\"you\":%d,\"pot\":%lld,"
           "\"to_call\":%lld,\"small_blind\":%lld,\"big_blind\":%lld,\"ante\":%lld,\"big_blind_ante\":%lld,"
           "\"dead_small_blind\":%s,\"remaining\":%d,",
           view->hand, streets[view->street], holdem_me(view)->position, view->pot, view->to_call,
           view->small_blind, view->big_blind, view->ante, view->big_blind_ante,
           truth(view->dead_small_blind), view->remaining);
    if (view->can_raise) {
        printf("\"min_raise_to\":%lld,\"max_raise_to\":%lld,", view->min_raise_to, view->max_raise_to);
    } else {
        printf("\"min_raise_to\":null,\"max_raise_to\":null,");
    }
    print_cards("hole", view->hole, 2);
    print_cards("board", view->board, view->board_count);
    for (int n = 0; n < view->player_count; n++) {
        holdem_player player = view->players[n];
        printf("%s{\"id\":%d,\"stack\":%lld,\"bet\":%lld,\"folded\":%s}", n ? "," : "\"players\":[", player.id,
               player.stack, player.bet, truth(player.folded));
    }
    printf("],");
    print_actions(view->moves, view->move_count);
}

static holdem_action act(const holdem_view *view) {
    if (betting == HOLDEM_FIXED_LIMIT) {
        holdem_log("division by zero");
        exit(1);
    }
    puts("{\"action\":\"fold\"}");
    note_view(view);
    if (view->has_fuel_bank) holdem_log("note {\"fuel_left\":%lld}", view->fuel_left);
    note_answers(view->hole, view->board, view->board_count);
    holdem_log("note {\"refused\":\"%s\"}", holdem_strength((holdem_card[]){{"As"}, {"As"}}, 2).error);
    switch (holdem_rank(view->hole[0])) {
    case 2: return holdem_raise_or_call(view, 0);
    case 3: return holdem_raise_or_call(view, 1000000000000000000);
    case 4: return holdem_check_or_fold(view);
    case 5: return (holdem_action){.kind = HOLDEM_ALL_IN};
    default: return (holdem_action){.kind = HOLDEM_CALL};
    }
}

static void hand_end(const holdem_hand_end *hand) {
    printf("note {\"saw\":{\"type\":\"hand_end\",\"hand\":\"%s\",\"you\":%d,", hand->hand, hand->you);
    print_cards("hole", hand->hole, 2);
    print_cards("board", hand->board, hand->board_count);
    for (int n = 0; n < hand->player_count; n++) {
        holdem_outcome player = hand->players[n];
        printf("%s{", n ? "," : "\"players\":[");
        if (player.has_shown) print_cards("shown", player.shown, 2);
        else printf("\"shown\":null,");
        printf("\"id\":%d,\"stack\":%lld,\"net\":%lld}", player.id, player.stack, player.net);
    }
    printf("],");
    print_actions(hand->moves, hand->move_count);
    note_answers(hand->hole, hand->board, hand->board_count);
}

int main(void) {
    return holdem_run((holdem_bot){.game_start = game_start, .act = act, .hand_end = hand_end});
}
