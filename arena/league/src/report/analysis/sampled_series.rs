//! A line of any length, in a bounded number of points.

const MAX_POINTS: usize = 240;

/// Every so many of the points that it was given, with the first and the last.
#[derive(Clone, Debug, Default)]
pub struct SampledSeries<T = f64> {
    kept: Vec<(f64, T)>,
    given: u64,
    /// The stride is 2 to this power.
    halvings: u32,
    last: Option<(f64, T)>,
}

impl<T: Copy> SampledSeries<T> {
    pub fn push(&mut self, x: f64, y: T) {
        self.last = Some((x, y));
        if self.given.trailing_zeros() >= self.halvings {
            self.kept.extend(self.last.take());
        }
        self.given += 1;
        if self.kept.len() > MAX_POINTS {
            self.kept = self.kept.iter().copied().step_by(2).collect();
            self.halvings += 1;
        }
    }

    pub fn points(&self) -> impl Iterator<Item = (f64, T)> + Clone {
        self.kept.iter().copied().chain(self.last)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_keeps_its_ends_and_even_steps() {
        for length in [1, 240, 241, 242, 100_000] {
            let mut curve = SampledSeries::default();
            (0..length).for_each(|x| curve.push(x.into(), x));
            let kept: Vec<i32> = curve.points().map(|(_, y)| y).collect();
            assert!(kept.len() <= MAX_POINTS + 1 && kept.len() >= (length as usize).min(MAX_POINTS / 2));
            assert_eq!((kept[0], kept[kept.len() - 1]), (0, length - 1));
            assert!(kept[..kept.len() - 1].windows(2).all(|pair| pair[1] - pair[0] == kept[1]), "{kept:?}");
        }
    }
}
