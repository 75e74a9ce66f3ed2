//! The figures that were found by play rather than by reasoning. `tests/bench/run tune` searches for them.

/// How wary to be, and what a hand is worth beyond its equity.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// A chip lost in a raise counts this much more than a chip won, since the best of several guesses
    /// tends to be a lucky one.
    pub raise_caution: f32,
    /// The same before the flop.
    pub preflop_raise_caution: f32,
    /// The same again for what is risked beyond a raise by the pot, where reads are thinnest.
    pub overbet_caution: f32,
    /// The same again for a whole deep stack in a tournament. It was set by a sweep, not by the search.
    pub tournament_caution: f32,
    /// The share of the pot that seeing the flop adds, with deep stacks.
    pub flop_base: f32,
    /// The same for acting last on it, or against not doing so.
    pub flop_position: f32,
    /// The same for each point of equity above a fair share.
    pub flop_edge: f32,
    /// The same for the square of that.
    pub flop_premium: f32,
    /// The same against each point below a fair share.
    pub flop_handicap: f32,
    /// The same for suited, connected and paired cards.
    pub flop_potential: f32,
    /// The same for rivals who give up on the flop.
    pub flop_steal: f32,
    /// The share of the pot that a draw adds after the flop.
    pub draw_potential: f32,
    /// How much is believed of a gain that the look at later streets finds.
    pub hope: f32,
    /// How much is believed of a loss that it finds.
    pub fear: f32,
    /// How much is believed of what can be won later from a rival who calls anything.
    pub patience: f32,
}

impl Tuning {
    /// What the house bot plays with.
    pub const BEST: Self = Self {
        raise_caution: 0.31,
        preflop_raise_caution: 0.2,
        overbet_caution: 0.34,
        tournament_caution: 1.0,
        flop_base: -0.1,
        flop_position: 0.05,
        flop_edge: 1.8,
        flop_premium: 8.0,
        flop_handicap: 0.1,
        flop_potential: 0.25,
        flop_steal: 0.6,
        draw_potential: 0.25,
        hope: 0.46,
        fear: 1.11,
        patience: 1.1,
    };
}
