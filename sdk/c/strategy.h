#ifndef STRATEGY_H
#define STRATEGY_H

#include "holdem/holdem.h"

// The action for a hand that takes `share` of the pot against random cards.
holdem_action choose(const holdem_view *view, double share);

#endif
