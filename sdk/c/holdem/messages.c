// The arena's messages as structs. Fields that are not known are passed over.

#include <stdlib.h>
#include <string.h>

#include "internal.h"

#define KEY(name) holdem_json_is(field.key, name)
#define INTEGER holdem_json_integer(field.value)

static int read_cards(const char *list, holdem_card *cards, int room) {
    int count = 0;
    HOLDEM_JSON_EACH(card, list) {
        if (count < room) holdem_json_copy(card.value, cards[count++].text, sizeof cards->text);
    }
    return count;
}

static const char *past_digits(const char *at) {
    while (*at >= '0' && *at <= '9') at++;
    return at;
}

// Reads a hand's actions, such as "3r60 1c 2c/1x".
static const holdem_move *read_moves(const char *text, int *count) {
    static holdem_move *moves;
    static int room;
    holdem_street street = HOLDEM_PREFLOP;
    *count = 0;
    for (const char *at = text + 1; *at >= '1' && *at <= '9'; at++) {
        if (*count == room) {
            room = 2 * room + 64;
            moves = holdem_resized(moves, (size_t)room * sizeof *moves);
        }
        holdem_move move = {.street = street, .player = (int)holdem_json_integer(at)};
        at = past_digits(at);
        switch (*at) {
        case 'f': move.action.kind = HOLDEM_FOLD; break;
        case 'x': move.action.kind = HOLDEM_CHECK; break;
        case 'c': move.action.kind = HOLDEM_CALL; break;
        case 'r': move.action = (holdem_action){HOLDEM_RAISE, holdem_json_integer(at + 1)}; break;
        default: return moves;
        }
        moves[(*count)++] = move;
        at = past_digits(at + 1);
        if (*at == '/') street++;
        else if (*at != ' ') break;
    }
    return moves;
}

static const double *read_payouts(const char *list, int *count) {
    static double *payouts;
    *count = 0;
    HOLDEM_JSON_EACH(payout, list) {
        payouts = holdem_resized(payouts, (size_t)(*count + 1) * sizeof *payouts);
        payouts[(*count)++] = strtod(payout.value, NULL);
    }
    return payouts;
}

static const char *read_params(const char *object) {
    static char *params;
    size_t length = holdem_json_length(object);
    params = holdem_resized(params, length + 1);
    params[length] = '\0';
    return memcpy(params, object, length);
}

static holdem_street read_street(const char *name) {
    if (holdem_json_is(name, "preflop")) return HOLDEM_PREFLOP;
    if (holdem_json_is(name, "flop")) return HOLDEM_FLOP;
    return holdem_json_is(name, "turn") ? HOLDEM_TURN : HOLDEM_RIVER;
}

static holdem_format read_format(const char *name) {
    return holdem_json_is(name, "cash") ? HOLDEM_CASH : HOLDEM_TOURNAMENT;
}

static holdem_betting read_betting(const char *name) {
    if (holdem_json_is(name, "pot-limit")) return HOLDEM_POT_LIMIT;
    return holdem_json_is(name, "fixed-limit") ? HOLDEM_FIXED_LIMIT : HOLDEM_NO_LIMIT;
}

static int read_players(const char *list, holdem_player *players) {
    int count = 0;
    HOLDEM_JSON_EACH(row, list) {
        if (count == HOLDEM_MAX_PLAYERS) break;
        holdem_player *player = &players[count];
        player->position = ++count;
        HOLDEM_JSON_EACH(field, row.value) {
            if (KEY("id")) player->id = (int)INTEGER;
            else if (KEY("stack")) player->stack = INTEGER;
            else if (KEY("bet")) player->bet = INTEGER;
            else if (KEY("folded")) player->folded = *field.value == 't';
        }
    }
    return count;
}

static int read_outcomes(const char *list, holdem_outcome *players) {
    int count = 0;
    HOLDEM_JSON_EACH(row, list) {
        if (count == HOLDEM_MAX_PLAYERS) break;
        holdem_outcome *player = &players[count];
        player->position = ++count;
        HOLDEM_JSON_EACH(field, row.value) {
            if (KEY("id")) player->id = (int)INTEGER;
            else if (KEY("stack")) player->stack = INTEGER;
            else if (KEY("net")) player->net = INTEGER;
            else if (KEY("shown")) player->has_shown = read_cards(field.value, player->shown, 2) == 2;
        }
    }
    return count;
}

static bool read_fuel(const char *number, long long *fuel) {
    *fuel = holdem_json_integer(number);
    return true;
}

holdem_game holdem_read_game(const char *message) {
    holdem_game game = {0};
    HOLDEM_JSON_EACH(field, message) {
        if (KEY("format")) game.format = read_format(field.value);
        else if (KEY("betting")) game.betting = read_betting(field.value);
        else if (KEY("id")) game.id = (int)INTEGER;
        else if (KEY("entrants")) game.entrants = (int)INTEGER;
        else if (KEY("payouts")) game.payouts = read_payouts(field.value, &game.payout_count);
        else if (KEY("seed")) game.seed = (uint64_t)INTEGER;
        else if (KEY("params")) game.params = read_params(field.value);
        else if (KEY("fuel_left")) game.has_fuel_bank = read_fuel(field.value, &game.fuel_left);
    }
    return game;
}

static long long take_integer(holdem_cursor *rest) {
    long long number = 0;
    if (HOLDEM_SKIP(rest, "null")) return 0;
    for (; *rest->at >= '0' && *rest->at <= '9'; rest->at++) number = number * 10 + (*rest->at - '0');
    return number;
}

static bool take_flag(holdem_cursor *rest) {
    return !HOLDEM_SKIP(rest, "false") && HOLDEM_SKIP(rest, "true");
}

// Returns where the string starts.
static const char *take_string(holdem_cursor *rest) {
    const char *start = rest->at;
    if (!HOLDEM_SKIP(rest, "\"")) return "\"\"";
    while (*rest->at && *rest->at != '"') rest->at++;
    rest->at += *rest->at == '"';
    return start;
}

static int take_cards(holdem_cursor *rest, holdem_card *cards, int room) {
    int count = 0;
    for (; count < room && rest->end - rest->at > 4 && *rest->at == '"'; count++) {
        cards[count] = (holdem_card){{rest->at[1], rest->at[2], '\0'}};
        rest->at += 4 + (rest->at[4] == ',');
    }
    return count;
}

// Each field of a line that is spelt just as the arena spells it, in a tenth of the time.
#define FIELD(before, reading) \
    if (!HOLDEM_SKIP(rest, before)) return false; \
    reading

static bool read_view_as_written(holdem_cursor *rest, holdem_view *view) {
    FIELD("{\"type\":\"act\",\"hand\":", holdem_json_copy(take_string(rest), view->hand, sizeof view->hand));
    FIELD(",\"street\":", view->street = read_street(take_string(rest)));
    FIELD(",\"you\":", view->you = (int)take_integer(rest));
    FIELD(",\"hole\":[", take_cards(rest, view->hole, 2));
    FIELD("],\"board\":[", view->board_count = take_cards(rest, view->board, 5));
    FIELD("],\"pot\":", view->pot = take_integer(rest));
    FIELD(",\"to_call\":", view->to_call = take_integer(rest));
    FIELD(",\"min_raise_to\":", view->min_raise_to = take_integer(rest));
    FIELD(",\"max_raise_to\":", view->max_raise_to = take_integer(rest));
    FIELD(",\"small_blind\":", view->small_blind = take_integer(rest));
    FIELD(",\"big_blind\":", view->big_blind = take_integer(rest));
    FIELD(",\"ante\":", view->ante = take_integer(rest));
    FIELD(",\"big_blind_ante\":", view->big_blind_ante = take_integer(rest));
    FIELD(",\"dead_small_blind\":", view->dead_small_blind = take_flag(rest));
    FIELD(",\"remaining\":", view->remaining = (int)take_integer(rest));
    if (!HOLDEM_SKIP(rest, ",\"players\":[")) return false;
    do {
        holdem_player *player = &view->players[view->player_count];
        player->position = ++view->player_count;
        FIELD("{\"id\":", player->id = (int)take_integer(rest));
        FIELD(",\"stack\":", player->stack = take_integer(rest));
        FIELD(",\"bet\":", player->bet = take_integer(rest));
        FIELD(",\"folded\":", player->folded = take_flag(rest));
    } while (view->player_count < HOLDEM_MAX_PLAYERS && HOLDEM_SKIP(rest, "},"));
    FIELD("}],\"actions\":", view->moves = read_moves(take_string(rest), &view->move_count));
    view->has_fuel_bank = HOLDEM_SKIP(rest, ",\"fuel_left\":");
    view->fuel_left = take_integer(rest);
    view->can_raise = view->max_raise_to > 0;
    return HOLDEM_SKIP(rest, "}");
}

holdem_view holdem_read_view(const char *message, size_t length) {
    holdem_view view = {0};
    if (read_view_as_written(&(holdem_cursor){message, message + length}, &view)) return view;
    view = (holdem_view){0};
    HOLDEM_JSON_EACH(field, message) {
        if (KEY("hand")) holdem_json_copy(field.value, view.hand, sizeof view.hand);
        else if (KEY("street")) view.street = read_street(field.value);
        else if (KEY("you")) view.you = (int)INTEGER;
        else if (KEY("hole")) read_cards(field.value, view.hole, 2);
        else if (KEY("board")) view.board_count = read_cards(field.value, view.board, 5);
        else if (KEY("pot")) view.pot = INTEGER;
        else if (KEY("to_call")) view.to_call = INTEGER;
        else if (KEY("min_raise_to")) view.min_raise_to = INTEGER;
        else if (KEY("max_raise_to")) view.max_raise_to = INTEGER;
        else if (KEY("small_blind")) view.small_blind = INTEGER;
        else if (KEY("big_blind")) view.big_blind = INTEGER;
        else if (KEY("ante")) view.ante = INTEGER;
        else if (KEY("big_blind_ante")) view.big_blind_ante = INTEGER;
        else if (KEY("dead_small_blind")) view.dead_small_blind = *field.value == 't';
        else if (KEY("remaining")) view.remaining = (int)INTEGER;
        else if (KEY("players")) view.player_count = read_players(field.value, view.players);
        else if (KEY("actions")) view.moves = read_moves(field.value, &view.move_count);
        else if (KEY("fuel_left")) view.has_fuel_bank = read_fuel(field.value, &view.fuel_left);
    }
    view.can_raise = view.max_raise_to > 0;
    return view;
}

holdem_hand_end holdem_read_hand_end(const char *message) {
    holdem_hand_end hand = {0};
    HOLDEM_JSON_EACH(field, message) {
        if (KEY("hand")) holdem_json_copy(field.value, hand.hand, sizeof hand.hand);
        else if (KEY("you")) hand.you = (int)INTEGER;
        else if (KEY("hole")) read_cards(field.value, hand.hole, 2);
        else if (KEY("board")) hand.board_count = read_cards(field.value, hand.board, 5);
        else if (KEY("players")) hand.player_count = read_outcomes(field.value, hand.players);
        else if (KEY("actions")) hand.moves = read_moves(field.value, &hand.move_count);
        else if (KEY("fuel_left")) hand.has_fuel_bank = read_fuel(field.value, &hand.fuel_left);
    }
    return hand;
}
