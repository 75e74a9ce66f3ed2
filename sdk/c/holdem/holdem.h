// All that a Texas Hold'em bot needs: fill in a holdem_bot, and pass it to holdem_run.
//
// What the kit hands to a callback is valid until that returns. Structs may gain fields at their end.

#ifndef HOLDEM_H
#define HOLDEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __GNUC__
#define HOLDEM_PRINTF __attribute__((format(printf, 1, 2)))
#else
#define HOLDEM_PRINTF
#endif

enum { HOLDEM_MAX_PLAYERS = 10, HOLDEM_HANDS = 1326 };

typedef long long holdem_chips;

// A card as text, such as (holdem_card){"As"} or (holdem_card){"Td"}.
typedef struct {
    char text[3];
} holdem_card;

typedef enum { HOLDEM_PREFLOP, HOLDEM_FLOP, HOLDEM_TURN, HOLDEM_RIVER } holdem_street;
typedef enum { HOLDEM_TOURNAMENT, HOLDEM_CASH } holdem_format;
typedef enum { HOLDEM_NO_LIMIT, HOLDEM_POT_LIMIT, HOLDEM_FIXED_LIMIT } holdem_betting;
typedef enum { HOLDEM_FOLD, HOLDEM_CHECK, HOLDEM_CALL, HOLDEM_RAISE, HOLDEM_ALL_IN } holdem_action_kind;

// A bot's answer, such as (holdem_action){.kind = HOLDEM_CALL}.
typedef struct {
    holdem_action_kind kind;
    holdem_chips to; // A raise's total for the street.
} holdem_action;

// An action as it was played: never HOLDEM_ALL_IN, and a call only if it cost chips.
typedef struct {
    holdem_street street;
    int player; // The player's position, from 1.
    holdem_action action;
} holdem_move;

// The game that is about to start.
typedef struct {
    holdem_format format;
    holdem_betting betting;
    int id;                // Your id in this game.
    int entrants;          // The whole field in a tournament, or your table in cash.
    const double *payouts; // Prize points by place. None in cash.
    int payout_count;
    uint64_t seed; // The kit has already given it to holdem_random and to rand.
    bool has_fuel_bank;
    long long fuel_left; // What the bank held when this was sent.
    const char *params;  // This entrant's parameters as a JSON object, or NULL. See holdem_param_number.
} holdem_game;

typedef struct {
    int position;       // From 1, clockwise from the first seat left of the button.
    int id;             // The same for the whole game, and drawn anew for the next.
    holdem_chips stack; // Chips not yet bet. Zero means all in.
    holdem_chips bet;   // Chips bet on this street, blinds included.
    bool folded;
} holdem_player;

// All that the player who is due may know about the hand.
typedef struct {
    char hand[64]; // The hand's id in the run's files.
    holdem_street street;
    int you; // Your position, from 1.
    holdem_card hole[2];
    holdem_card board[5];
    int board_count;
    holdem_chips pot;     // All chips paid so far, this street's bets included.
    holdem_chips to_call; // What calling costs now, capped by your stack.
    bool can_raise;
    holdem_chips min_raise_to, max_raise_to; // Totals for this street, if you can raise.
    holdem_chips small_blind, big_blind, ante, big_blind_ante;
    bool dead_small_blind; // Nobody posted it, which makes player 1 the big blind.
    int remaining;         // Players with chips when this round began, at all of a tournament's tables.
    holdem_player players[HOLDEM_MAX_PLAYERS]; // In order of position. The last has the button.
    int player_count;
    const holdem_move *moves; // The hand's actions so far. Blinds and antes are not actions.
    int move_count;
    bool has_fuel_bank;
    long long fuel_left; // What the bank held when this was sent.
} holdem_view;

typedef struct {
    int position;
    int id;
    holdem_chips stack; // After the hand.
    holdem_chips net;   // Chips won, or lost if negative.
    bool has_shown;
    holdem_card shown[2];
} holdem_outcome;

// How a hand ended.
typedef struct {
    char hand[64];
    int you;
    holdem_card hole[2];
    holdem_card board[5];
    int board_count;
    holdem_outcome players[HOLDEM_MAX_PLAYERS];
    int player_count;
    const holdem_move *moves;
    int move_count;
    bool has_fuel_bank;
    long long fuel_left; // What the bank held when this was sent.
} holdem_hand_end;

// A poker player. Only `act` is required.
typedef struct {
    // Called before the first hand. Reset your variables here: a command bot may play many games.
    void (*game_start)(const holdem_game *game);
    // Called when the bot is due. An illegal action is played as a check or fold, and logged.
    holdem_action (*act)(const holdem_view *view);
    // Called after every hand that the bot was dealt into.
    void (*hand_end)(const holdem_hand_end *hand);
} holdem_bot;

// Plays until the input ends, and returns the status for `main`.
int holdem_run(holdem_bot bot);

// The parameter `name`, or `fallback` if there is none of that type.
double holdem_param_number(const holdem_game *game, const char *name, double fallback);
bool holdem_param_flag(const holdem_game *game, const char *name, bool fallback);
// The text is valid until the next call.
const char *holdem_param_text(const holdem_game *game, const char *name, const char *fallback);

// From 2 to 14, which is the ace.
int holdem_rank(holdem_card card);
// One of 'c', 'd', 'h' and 's'.
char holdem_suit(holdem_card card);

// Your own entry in `players`.
const holdem_player *holdem_me(const holdem_view *view);
// How many other players have not folded.
int holdem_opponent_count(const holdem_view *view);
// A check if that is free, else a fold.
holdem_action holdem_check_or_fold(const holdem_view *view);
// The legal raise nearest to `total`, or a call where raising is closed.
holdem_action holdem_raise_or_call(const holdem_view *view, holdem_chips total);

// Adds a line to the bot's file in the run's `logs` folder. In the arena, printf does so too.
void holdem_log(const char *format, ...) HOLDEM_PRINTF;
// A number from 0 up to but not including 1, which follows the game's seed.
double holdem_random(void);

// How good a hand is. The greater value wins, and equal ones split.
typedef struct {
    const char *error; // NULL, or why there is no answer. It is valid until the next query.
    uint32_t value;
    char category[16]; // Such as "high card", "two pair" or "straight flush".
} holdem_strength_answer;

// How a hand fares if no more is bet. Each figure is from 0 to 1.
typedef struct {
    const char *error; // NULL, or why there is no answer. It is valid until the next query.
    double share;      // The mean share of the pot.
    double win;        // How often the hand wins alone.
    double tie;        // How often it splits the pot.
} holdem_equity_answer;

// An equity among ranges, and how precise it is.
typedef struct {
    const char *error; // NULL, or why there is no answer. It is valid until the next query.
    double share, win, tie;
    double standard_error; // Of the share.
    bool exact;            // Whether every possible deal was counted.
} holdem_range_equity_answer;

// The hands that a player may hold. Set one field, as in (holdem_range){.text = "QQ+,AKs"}.
typedef struct {
    const char *text;
    const holdem_card *hole; // The two cards of one hand.
    const double *weights;   // HOLDEM_HANDS of them, in the order of holdem_hand_at.
} holdem_range;

typedef struct {
    holdem_card cards[2];
} holdem_hand;

// The hand at an index below HOLDEM_HANDS: 2c2d, 2c2h, and so on to 2cAs, then 2d2h, and at last AhAs.
holdem_hand holdem_hand_at(int index);

// The arena answers all that follow, so they work only under holdem_run.

// The strength of the best five of 1 to 7 cards.
holdem_strength_answer holdem_strength(const holdem_card *cards, int count);
// The equity of `hole` against 1 to 9 random hands, over `samples` deals that follow holdem_random.
holdem_equity_answer holdem_equity(const holdem_card hole[2], const holdem_card *board, int board_count,
                                   int opponents, int samples);
// The same, over deals that follow `seed`.
holdem_equity_answer holdem_equity_seeded(const holdem_card hole[2], const holdem_card *board,
                                          int board_count, int opponents, int samples, uint64_t seed);

// The equity of `own` against a range for each of 1 to 9 opponents. It is exact if that takes no longer
// than `samples` deals, which follow holdem_random.
holdem_range_equity_answer holdem_range_equity(holdem_range own, const holdem_card *board, int board_count,
                                               const holdem_range *opponents, int opponent_count, int samples);
// The same, over deals that follow `seed`.
holdem_range_equity_answer holdem_range_equity_seeded(holdem_range own, const holdem_card *board,
                                                      int board_count, const holdem_range *opponents,
                                                      int opponent_count, int samples, uint64_t seed);
// Fills `weights` from text such as "QQ+,AKs,A5s-A2s:0.5". Returns NULL, or why there is no answer.
const char *holdem_range_weights(const char *text, double weights[HOLDEM_HANDS]);
// Fills `values` with the strength's value of each hand on `board`, or 0 for one that shares a card with it.
// If `hands` is NULL, that is all HOLDEM_HANDS. Returns NULL, or why there is no answer.
const char *holdem_strengths(const holdem_hand *hands, int hand_count, const holdem_card *board,
                             int board_count, uint32_t *values);

#endif
