//! Exact running sums over independent samples, from which a mean and its variance follow.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

use crate::prize::Prize;

/// One independent observation: `value / unit` was won over `weight` hands or games.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub value: i128,
    pub unit: u64,
    pub weight: u64,
}

/// Big integers, because the square of a game's winnings can pass 128 bits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SampleSums {
    count: u64,
    /// The denominator of every value below: the least common multiple of the samples' units.
    unit: BigInt,
    values: BigInt,
    weights: BigInt,
    squared_values: BigInt,
    squared_weights: BigInt,
    products: BigInt,
}

impl Sample {
    pub fn of_prize(micros: u64) -> Self {
        Self { value: micros.into(), unit: Prize::MICROS_PER_POINT, weight: 1 }
    }

    pub fn of_winnings(net: i128, big_blind: u64, hands: u64) -> Self {
        Self { value: 100 * net, unit: big_blind, weight: hands }
    }
}

impl Default for SampleSums {
    fn default() -> Self {
        let [values, weights, squared_values, squared_weights, products] = Default::default();
        Self { count: 0, unit: 1.into(), values, weights, squared_values, squared_weights, products }
    }
}

impl SampleSums {
    pub fn add(&mut self, sample: Sample) {
        let Sample { value, unit, weight } = sample;
        self.count += 1;
        self.weights += weight;
        self.squared_weights += u128::from(weight).pow(2);
        // Nearly every sample is small and has the last one's unit, and then takes no allocation.
        match i64::try_from(value).map(i128::from) {
            Ok(value) if self.unit.to_u64() == Some(unit) => {
                self.values += value;
                self.squared_values += value * value;
                self.products += value * i128::from(weight);
            }
            _ => self.add_value(value.into(), unit.into(), weight),
        }
    }

    fn add_value(&mut self, mut value: BigInt, unit: BigInt, weight: u64) {
        if unit != self.unit {
            let common = self.unit.lcm(&unit);
            let growth = &common / &self.unit;
            self.values *= &growth;
            self.products *= &growth;
            self.squared_values *= &growth * &growth;
            value *= &common / unit;
            self.unit = common;
        }
        self.squared_values += &value * &value;
        self.values += &value;
        self.products += value * weight;
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    /// The total value for each unit of weight, unless there is no weight.
    pub fn mean(&self) -> Option<f64> {
        (self.weights != BigInt::ZERO).then(|| ratio(&self.values, &(&self.weights * &self.unit)))
    }

    pub fn standard_error(&self) -> Option<f64> {
        (self.count > 1).then(|| self.variance_of_mean().sqrt())
    }

    /// The variance of [`Self::mean`], by the delta method for a ratio. With equal weights that is
    /// the sample variance over the count. It takes two samples.
    pub fn variance_of_mean(&self) -> f64 {
        let (values, weights) = (&self.values, &self.weights);
        // The sum of (value - mean * weight)^2, multiplied through by the total weight squared.
        let residuals = &self.squared_values * weights.pow(2) - 2 * values * weights * &self.products
            + values.pow(2) * &self.squared_weights;
        ratio(&(residuals * self.count), &(weights.pow(4) * self.unit.pow(2) * (self.count - 1)))
    }
}

/// In lowest terms first, so that equal fractions give equal floats.
fn ratio(numerator: &BigInt, denominator: &BigInt) -> f64 {
    let divisor = numerator.gcd(denominator);
    let (numerator, denominator) = (numerator / &divisor, denominator / &divisor);
    // Pooling many different blinds can take both past the range of a float.
    let excess = denominator.bits().saturating_sub(512);
    let float = |number: BigInt| (number >> excess).to_f64().expect("a big integer always converts");
    float(numerator) / float(denominator)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(samples: &[(i128, u64, u64)]) -> SampleSums {
        let mut tally = SampleSums::default();
        samples.iter().for_each(|&(value, unit, weight)| tally.add(Sample { value, unit, weight }));
        tally
    }

    #[test]
    fn equal_weights_give_the_textbook_mean_and_variance() {
        let tally = tally(&[2, 4, 4, 4, 5, 5, 7, 9].map(|value| (value, 1, 1)));
        assert_eq!((tally.mean(), tally.variance_of_mean()), (Some(5.0), 32.0 / 56.0));
    }

    #[test]
    fn unequal_weights_give_the_ratio_of_the_totals() {
        // The mean is 12 / 6. The residuals are 1, -3 and 2, so the variance is 14 * 3 / 2 / 36.
        let tally = tally(&[(3, 1, 1), (1, 1, 2), (8, 1, 3)]);
        assert_eq!((tally.mean(), tally.variance_of_mean()), (Some(2.0), 21.0 / 36.0));
    }

    #[test]
    fn neither_order_nor_unit_nor_size_loses_anything() {
        let huge = 10_i128.pow(26);
        let (a, b, c) = ((huge * 20 + 20, 20, 1), (huge * 6 + 12, 6, 1), (huge + 3, 1, 1));
        assert_eq!(tally(&[a, b, c]), tally(&[c, a, b]));
        assert_eq!(tally(&[a, b, c]).variance_of_mean(), 1.0 / 3.0);
    }
}
