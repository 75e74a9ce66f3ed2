//! The population that `shark` is tuned against: one bot that draws a new style for every game.

use holdem_sdk::{Action, Bot, Category, Chips, Context, Rng, Street, View, strength};

#[derive(Default)]
pub struct Generated(Option<Style>);

/// Shares are of all hands, from the best down, heads-up and against an ordinary bet.
struct Style {
    plays: f64,
    opens: f64,
    reraises: f64,
    calls: f64,
    bets: f64,
    raises: f64,
    /// From 0 to about 1: how much it tightens for more opponents, larger bets, and earlier bets.
    minds_opponents: f64,
    minds_price: f64,
    minds_history: f64,
    /// Chances.
    bluffs: f64,
    slow_plays: f64,
    whims: f64,
    /// In pots, with the worst hand and with the best.
    sizes: [f64; 2],
    /// Whether it knows only the kind of its hand after the flop, and no draws.
    is_crude: bool,
}

impl Style {
    fn draw(rng: &mut Rng) -> Self {
        // Most stay near sound play. The rest may be anywhere.
        let wildness = if rng.chance(0.65) { 0.35 } else { 1.0 };
        let mut near = |low: f64, sound: f64, high: f64| {
            let offset = wildness * (rng.below(2_001) as f64 / 1_000.0 - 1.0);
            sound + offset * if offset < 0.0 { sound - low } else { high - sound }
        };
        let size = near(0.2, 0.7, 2.0);
        Self {
            plays: near(0.1, 0.7, 1.3),
            opens: near(0.0, 0.5, 1.1),
            reraises: near(0.0, 0.1, 0.4),
            calls: near(0.12, 0.48, 1.1),
            bets: near(0.05, 0.28, 0.7),
            raises: near(0.0, 0.08, 0.3),
            minds_opponents: near(0.0, 0.8, 1.1),
            minds_price: near(-0.3, 0.8, 1.3).max(0.0),
            minds_history: near(-0.5, 0.6, 1.2).max(0.0),
            bluffs: near(-0.2, 0.12, 0.6),
            slow_plays: near(-0.2, 0.12, 0.5),
            whims: near(-0.2, -0.15, 0.5),
            sizes: [size, size * near(0.7, 1.0, 3.0)],
            is_crude: near(0.0, 0.5, 1.0) > 0.58,
        }
    }

    /// About what share of all hands look better than this one.
    fn rank(&self, view: &View<'_>, context: &mut Context) -> f64 {
        let (hole, board) = (view.hole(), view.board());
        if self.is_crude && !board.is_empty() {
            let (mine, shared) = (strength(&[&hole, board].concat()).category(), strength(board).category());
            let has_top_card = hole.iter().any(|own| board.iter().all(|card| own.rank() >= card.rank()));
            return match mine {
                _ if mine == shared => 0.75,
                Category::Pair if has_top_card => 0.15,
                Category::Pair => 0.33,
                Category::TwoPair => 0.07,
                _ => 0.02,
            };
        }
        if board.is_empty() {
            let [high, low] =
                [hole[0].max(hole[1]), hole[0].min(hole[1])].map(|card| f64::from(card.rank().value()));
            let bonus = if high == low { 20.0 } else { 4.0 / (high - low) }
                + 3.0 * f64::from(hole[0].suit() == hole[1].suit());
            let points = 2.0 * high + low + bonus;
            return if points > 38.0 {
                0.12 - (points - 38.0) / 150.0
            } else {
                0.12 + (38.0 - points) / 26.0
            }
            .clamp(0.005, 1.0);
        }
        let equity = context.equity(hole, board, 1, 100).expect("a view holds a possible deal").share();
        (1.0 - equity) * (0.6 + 0.8 * (1.0 - equity)).min(1.1)
    }
}

impl Bot for Generated {
    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action {
        let style = self.0.get_or_insert_with(|| Style::draw(context.rng()));
        let whim = context.rng().chance(style.whims);
        let rank = if whim { context.rng().below(100) as f64 / 100.0 } else { style.rank(view, context) };

        let (pot, to_call) = (view.pot().as_f64(), view.to_call().as_f64());
        let (stake, others) =
            (view.player(view.you()).bet() + view.to_call(), (view.opponents().count() - 1) as f64);
        let raises = view.moves().iter().filter(|played| matches!(played.action(), Action::RaiseTo(_)));
        let is_raised = raises.clone().any(|played| played.street() == view.street());
        let (stays, raises, heat) = if view.street() == Street::Preflop {
            let size = (stake.as_f64() / view.big_blind().as_f64() - 3.0).max(0.0);
            let heat = 0.4 * others * style.minds_opponents + 0.15 * size * style.minds_price;
            if is_raised {
                (0.8 * style.plays, style.reraises, heat)
            } else {
                (style.plays, style.opens, heat)
            }
        } else {
            let earlier =
                raises.filter(|played| played.street() != Street::Preflop).count() - usize::from(is_raised);
            let size = if is_raised { to_call / (pot - to_call).max(1.0) - 0.7 } else { 0.0 };
            let heat = 0.15 * others * style.minds_opponents
                + 0.6 * size * style.minds_price
                + 0.35 * earlier as f64 * style.minds_history;
            (style.calls, if is_raised { style.raises } else { style.bets }, heat)
        };

        let rng = context.rng();
        let bluffs =
            rng.chance(style.bluffs * if is_raised { 0.25 } else { 1.0 } / (1.0 + others + heat.max(0.0)));
        if bluffs || (rank * (1.0 + heat) < raises && !rng.chance(style.slow_plays)) {
            let pots = style.sizes[usize::from(rank < 0.1)];
            view.raise_or_call(stake + Chips(((pot + to_call) * pots) as u64))
        } else if rank * (1.0 + heat) < stays || rank < 0.025 {
            Action::Call
        } else {
            view.check_or_fold()
        }
    }
}
