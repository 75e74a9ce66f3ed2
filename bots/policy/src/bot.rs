//! From a network's prediction to an action.

use holdem_engine::training::{OBSERVATION_LEN, observe};
use holdem_sdk::{Action, Bot, Context, Rng, View};

use crate::network::{Network, Prediction};
use crate::settings::{Choose, Settings};
use crate::{Result, host};

/// A network with its settings. It keeps no memory.
pub struct Policy {
    network: Network,
    settings: Settings,
}

impl Policy {
    pub fn load() -> Result<Self> {
        let settings = Settings::load()?;
        Ok(Self { network: Network::load(&settings)?, settings })
    }

    /// The number of an action in the menu.
    fn choose(&self, view: &View<'_>, rng: &mut Rng) -> Result<usize> {
        let Settings { menu, choose } = &self.settings;
        let (mut observation, mut mask) = ([0.0; OBSERVATION_LEN], vec![false; menu.len()]);
        observe(view, &mut observation);
        menu.write_mask(view, &mut mask);
        let scores = match self.network.predict(&observation, &mask)? {
            Prediction::Scores(scores) => scores,
            Prediction::Action(number) => {
                let index = usize::try_from(number).ok().filter(|&index| index < menu.len());
                return index.ok_or_else(|| {
                    format!("the network chose action {number}, outside 0 to {}", menu.len() - 1)
                });
            }
        };
        let legal: Vec<_> = scores.into_iter().enumerate().filter(|&(index, _)| mask[index]).collect();
        if let Some((index, _)) = legal.iter().find(|(_, score)| score.is_nan()) {
            return Err(format!("the network's score for action {index} is NaN"));
        }
        // The first of equal scores wins, as with NumPy's `argmax`.
        let best = legal.iter().copied().reduce(|best, next| if next.1 > best.1 { next } else { best });
        let (best, top_score) = best.expect("calling is always legal");
        Ok(match choose {
            Choose::Sample if top_score.is_finite() => sample(&legal, top_score, rng),
            _ => best,
        })
    }
}

impl Bot for &Policy {
    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action {
        let index = self.choose(view, context.rng()).unwrap_or_else(|problem| host::crash(problem));
        self.settings.menu.action(view, index)
    }
}

/// Draws from the softmax of the scores. Each action replaces the choice so far with its share of the
/// weight so far.
fn sample(legal: &[(usize, f32)], top_score: f32, rng: &mut Rng) -> usize {
    let (mut chosen, mut total) = (None, 0.0);
    for &(index, score) in legal {
        let weight = f64::from(score - top_score).exp();
        total += weight;
        if weight > 0.0 && rng.chance(weight / total) {
            chosen = Some(index);
        }
    }
    chosen.expect("the first action with any weight is always taken")
}
