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
    /// The same again for a whole deep stack in a tournament.
    pub tournament_caution: f32,
    /// What a call before the flop costs extra, as a share of it, for each player but one still to act.
    pub crowd_caution: f32,
    /// The share of the pot that seeing the flop adds, with deep stacks.
    pub flop_base: f32,
    /// The same for acting last on it, or against not doing so.
    pub flop_position: f32,
    /// The same for each point of equity above a fair share.
    pub flop_edge: f32,
    /// The same for the square of that.
    pub flop_premium: f32,
    /// The same for suited, connected and paired cards.
    pub flop_potential: f32,
    /// The same for opponents who give up on the flop.
    pub flop_steal: f32,
    /// The share of the pot that a draw adds after the flop.
    pub draw_potential: f32,
    /// How much is believed of a gain that the look at later streets finds.
    pub hope: f32,
    /// How much is believed of a loss that it finds.
    pub fear: f32,
    /// How much is believed of what can be won later from an opponent who calls anything.
    pub patience: f32,
}

impl Tuning {
    /// What the house bot plays with.
    ///
    /// Before the flop it is tighter than the search would have it: `flop_base`, `flop_steal` and the cautions
    /// for crowds, tournaments and preflop raises were set by trials in short games and against tight tables.
    pub const BEST: Self = Self {
        raise_caution: 0.4,
        preflop_raise_caution: 0.25,
        overbet_caution: 0.41,
        tournament_caution: 1.0,
        crowd_caution: 0.1,
        flop_base: -0.15,
        flop_position: 0.04,
        flop_edge: 1.45,
        flop_premium: 5.85,
        flop_potential: 0.38,
        flop_steal: 0.7,
        draw_potential: 0.24,
        hope: 0.56,
        fear: 0.98,
        patience: 1.08,
    };
}
