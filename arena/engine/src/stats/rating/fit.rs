//! The skills that best explain a season's totals.
//!
//! Each night has a level, which says how hard its field was. Skills follow from the levels, and
//! levels from the skills. Merely taking turns needs hundreds of sweeps once versions come and go,
//! so the levels take Newton's steps, and resamples share the slopes of the first fit.

use super::{Night, PRIOR_HANDS, PRIOR_WINS};

const TOLERANCE: f64 = 1e-5;
const MAX_STEPS: usize = 200;
/// A step that is no smaller than this share of the last shows that the slopes are stale.
const STALE: f64 = 0.7;

type Matrix = Vec<Vec<f64>>;

pub(super) struct Totals {
    /// By player, with the prior: tournaments' worth of prizes, or bb/100 times hands.
    pub won: Vec<f64>,
    /// In cash, by night and entrant.
    hands: Vec<Vec<f64>>,
}

pub(super) struct RatingFit<'a> {
    is_cash: bool,
    nights: &'a [Night],
    levels: Vec<f64>,
    /// Turns what a sweep would change in the levels into Newton's step.
    inverse: Matrix,
}

struct FitIteration {
    skills: Vec<f64>,
    /// By player: what its winnings were divided by.
    exposures: Vec<f64>,
    /// By night: the level that these skills imply, less the level that they came from.
    gaps: Vec<f64>,
}

impl Totals {
    /// `counts` says how many times each of a night's games is to count.
    pub fn of(
        is_cash: bool,
        nights: &[Night],
        priors: Vec<f64>,
        mut counts: impl FnMut(&Night) -> Vec<f64>,
    ) -> Self {
        let mut totals = Self { won: priors, hands: Vec::new() };
        for night in nights {
            let (counts, entrants) = (counts(night), night.field.len());
            // A lead over the others is a smaller lead over the mean, which counts the player too.
            let unit = if is_cash { night.hands_a_game * (1.0 - 1.0 / entrants as f64) } else { 1.0 };
            for score in &night.scores {
                totals.won[night.field[score.entrant]] += counts[score.game] * score.value * unit;
            }
            if is_cash {
                let mut hands = vec![0.0; entrants];
                night
                    .scores
                    .iter()
                    .for_each(|score| hands[score.entrant] += counts[score.game] * night.hands_a_game);
                totals.hands.push(hands);
            }
        }
        totals
    }
}

impl<'a> RatingFit<'a> {
    /// With each player's skill.
    pub fn new(is_cash: bool, nights: &'a [Night], totals: &Totals) -> (Self, Vec<f64>) {
        let even = |night: &Night| {
            if is_cash { 0.0 } else { libm::log(night.games as f64 / night.field.len() as f64) }
        };
        let mut fit =
            Self { is_cash, nights, levels: nights.iter().map(even).collect(), inverse: Vec::new() };
        fit.inverse = fit.inverse_at(totals, &fit.levels, &fit.sweep(totals, &fit.levels));
        let (levels, sweep) = fit.solve(totals);
        (fit.inverse, fit.levels) = (fit.inverse_at(totals, &levels, &sweep), levels);
        (fit, sweep.skills)
    }

    /// The skills for totals that are much like the first.
    pub fn near(&self, totals: &Totals) -> Vec<f64> {
        self.solve(totals).1.skills
    }

    fn solve(&self, totals: &Totals) -> (Vec<f64>, FitIteration) {
        let (mut levels, mut fresh, mut last_size) = (self.levels.clone(), None, f64::INFINITY);
        let mut sweep = self.sweep(totals, &levels);
        for _ in 0..MAX_STEPS {
            let (mut steps, mut size) = product(fresh.as_ref().unwrap_or(&self.inverse), &sweep.gaps);
            if size < TOLERANCE {
                break;
            }
            if size > STALE * last_size {
                (steps, size) = product(fresh.insert(self.inverse_at(totals, &levels, &sweep)), &sweep.gaps);
            }
            // Cash is linear. A tournament's level is a logarithm, where a long step overshoots.
            let damping = if self.is_cash { 1.0 } else { size.max(1.0) };
            levels.iter_mut().zip(steps).for_each(|(level, step)| *level += step / damping);
            (sweep, last_size) = (self.sweep(totals, &levels), size);
        }
        (levels, sweep)
    }

    fn sweep(&self, totals: &Totals, levels: &[f64]) -> FitIteration {
        let mut skills = totals.won.clone();
        let mut exposures = vec![if self.is_cash { PRIOR_HANDS } else { PRIOR_WINS }; skills.len()];
        for (index, (night, &level)) in self.nights.iter().zip(levels).enumerate() {
            if self.is_cash {
                for (&player, hands) in night.field.iter().zip(&totals.hands[index]) {
                    skills[player] += hands * level;
                    exposures[player] += hands;
                }
            } else {
                let wins_a_weight = libm::exp(level);
                night.field.iter().for_each(|&player| exposures[player] += wins_a_weight);
            }
        }
        skills.iter_mut().zip(&exposures).for_each(|(skill, exposure)| *skill /= exposure);
        let gap = |(index, night): (usize, &Night)| {
            let field = night.field.iter().map(|&player| skills[player]);
            let implied = match totals.hands.get(index) {
                Some(hands) => {
                    field.zip(hands).map(|(skill, hands)| skill * hands).sum::<f64>()
                        / hands.iter().sum::<f64>()
                }
                None => libm::log(night.games as f64 / field.sum::<f64>()),
            };
            implied - levels[index]
        };
        let gaps = self.nights.iter().enumerate().map(gap).collect();
        FitIteration { skills, exposures, gaps }
    }

    /// One night's level moves another's through each player who was at both: by the first night's
    /// part in the player's skill, times the player's part in the second night's field.
    fn inverse_at(&self, totals: &Totals, levels: &[f64], sweep: &FitIteration) -> Matrix {
        let mut attendances = vec![Vec::new(); sweep.skills.len()];
        for (index, night) in self.nights.iter().enumerate() {
            let weights = || night.field.iter().map(|&player| sweep.skills[player]).collect();
            let presences: Vec<f64> = totals.hands.get(index).cloned().unwrap_or_else(weights);
            let total: f64 = presences.iter().sum();
            for (&player, presence) in night.field.iter().zip(presences) {
                let exposure = if self.is_cash { presence } else { libm::exp(levels[index]) };
                attendances[player].push((index, presence / total, exposure / sweep.exposures[player]));
            }
        }
        let mut slopes = identity(levels.len());
        for nights in &attendances {
            for &(moved, part_of_field, _) in nights {
                nights.iter().for_each(|&(mover, _, part_of_skill)| {
                    slopes[moved][mover] -= part_of_field * part_of_skill
                });
            }
        }
        inverted(slopes)
    }
}

/// With its largest magnitude.
fn product(matrix: &Matrix, vector: &[f64]) -> (Vec<f64>, f64) {
    let product: Vec<f64> =
        matrix.iter().map(|row| row.iter().zip(vector).map(|(a, b)| a * b).sum()).collect();
    let size = product.iter().fold(0.0, |size, item| item.abs().max(size));
    (product, size)
}

fn identity(size: usize) -> Matrix {
    (0..size).map(|row| (0..size).map(|column| f64::from(row == column)).collect()).collect()
}

/// By Gauss and Jordan. The prior makes the diagonal dominant, so no rows need swapping.
fn inverted(mut matrix: Matrix) -> Matrix {
    for pivot in 0..matrix.len() {
        let mut row = std::mem::take(&mut matrix[pivot]);
        let divisor = std::mem::replace(&mut row[pivot], 1.0);
        row.iter_mut().for_each(|item| *item /= divisor);
        for other in matrix.iter_mut().filter(|other| !other.is_empty()) {
            let factor = std::mem::take(&mut other[pivot]);
            other.iter_mut().zip(&row).for_each(|(item, above)| *item -= factor * above);
        }
        matrix[pivot] = row;
    }
    matrix
}
