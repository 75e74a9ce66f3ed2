//! PHH's decimal amounts, held exactly and turned into whole chips.

use std::str::FromStr;

use holdem_engine::MAX_CHIPS;
use holdem_sdk::Chips;

/// Results are compared in thousandths of a chip, since a split pot may end in a fraction of one.
pub const FINE: i128 = 1_000;
const MAX_CHIP_DECIMALS: u32 = 9;
/// Beyond what a float can hold, so more would only be noise.
const MAX_DECIMALS: u32 = 18;

/// `digits / 10^decimals`, as it was written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Amount {
    digits: i128,
    decimals: u32,
}

/// How many decimals one chip stands for in a hand: none, or at least cents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DecimalsPerChip(u32);

impl Amount {
    pub fn is_negative(self) -> bool {
        self.digits < 0
    }

    pub fn is_zero(self) -> bool {
        self.digits == 0
    }

    pub fn is_whole(self) -> bool {
        self.needed_decimals() == 0
    }

    /// Whether it is written as money is, and not as a half or a third of a chip.
    pub fn has_cents(self) -> bool {
        self.decimals == 2 || (self.decimals == 1 && self.digits % 5 != 0)
    }

    /// Without the noise of a float that was printed in full, such as 0.30000000000000004.
    fn needed_decimals(self) -> u32 {
        if self.decimals == 0 {
            return 0;
        }
        let rounded = self.at(MAX_CHIP_DECIMALS);
        (0..MAX_CHIP_DECIMALS)
            .find(|decimals| rounded % 10_i128.pow(MAX_CHIP_DECIMALS - decimals) == 0)
            .unwrap_or(MAX_CHIP_DECIMALS)
    }

    /// The digits with so many decimals, rounded.
    fn at(self, decimals: u32) -> i128 {
        match decimals.checked_sub(self.decimals) {
            Some(more) => self.digits * 10_i128.pow(more),
            None => {
                let divisor = 10_i128.pow(self.decimals - decimals);
                (self.digits + self.digits.signum() * divisor / 2) / divisor
            }
        }
    }
}

impl DecimalsPerChip {
    pub const WHOLE_CHIPS: Self = Self(0);

    /// The coarsest scale at which all `amounts` are whole chips.
    pub fn fitting(amounts: impl Iterator<Item = Amount>) -> Self {
        Self(
            amounts
                .map(|amount| {
                    amount.needed_decimals().max(if amount.has_cents() || !amount.is_whole() { 2 } else { 0 })
                })
                .max()
                .unwrap_or(0),
        )
    }

    pub fn has_cents(self) -> bool {
        self.0 > 0
    }

    /// The size of `amount`, unless that is beyond the arena's limit.
    pub fn chips(self, amount: Amount) -> Option<Chips> {
        u64::try_from(amount.at(self.0).abs()).ok().filter(|&chips| chips <= MAX_CHIPS).map(Chips)
    }

    /// In units of which a chip has [`FINE`].
    pub fn fine(self, amount: Amount) -> i128 {
        amount.at(self.0 + FINE.ilog10())
    }

    /// What `chips` are worth, in a unit that is the same at every scale.
    pub fn billionths(self, chips: Chips) -> u128 {
        u128::from(chips.0) * 10_u128.pow(MAX_CHIP_DECIMALS - self.0)
    }

    /// What one in the last place of `amount` is worth, in the same units and at least 1.
    pub fn last_place(self, amount: Amount) -> i128 {
        self.fine(Amount { digits: 1, ..amount }).max(1)
    }

    /// `chips` as the file would write them.
    pub fn show(self, chips: Chips) -> String {
        Amount { digits: chips.0.into(), decimals: self.0 }.to_string()
    }
}

impl FromStr for Amount {
    type Err = ();

    /// A decimal, perhaps with an exponent, of less than 10^18.
    fn from_str(text: &str) -> Result<Self, ()> {
        if let Ok(whole) = text.parse::<u32>() {
            return Ok(Self { digits: whole.into(), decimals: 0 });
        }
        let (number, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (sign, number) = number
            .strip_prefix('-')
            .map_or((1, number.strip_prefix('+').unwrap_or(number)), |rest| (-1, rest));
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let all_digits = whole.bytes().chain(fraction.bytes());
        if whole.len() + fraction.len() == 0
            || whole.len() > 18
            || !all_digits.clone().all(|digit| digit.is_ascii_digit())
        {
            return Err(());
        }
        let kept = fraction.len().min(MAX_DECIMALS as usize);
        let digits = sign
            * all_digits.take(whole.len() + kept).fold(0, |sum, digit| sum * 10 + i128::from(digit - b'0'));
        let amount = match kept as i32 - i32::from(exponent.parse::<i8>().map_err(drop)?) {
            decimals @ 0..=36 => Self { digits, decimals: decimals as u32 },
            short @ -18..0 => {
                Self { digits: digits.checked_mul(10_i128.pow(short.unsigned_abs())).ok_or(())?, decimals: 0 }
            }
            _ => return Err(()),
        };
        (amount.digits.abs() / 10_i128.pow(amount.decimals) < 10_i128.pow(18)).then_some(amount).ok_or(())
    }
}

impl std::fmt::Display for Amount {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (unit, width, sign) =
            (10_i128.pow(self.decimals), self.decimals as usize, if self.is_negative() { "-" } else { "" });
        match (self.digits.abs() / unit, self.digits.abs() % unit) {
            (whole, _) if width == 0 => write!(formatter, "{sign}{whole}"),
            (whole, fraction) => write!(formatter, "{sign}{whole}.{fraction:0width$}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hand_is_counted_in_the_coarsest_chips_that_fit() {
        for (amounts, chips) in [
            ("100 9950.0 1e3", vec![100, 9_950, 1_000]),
            ("0.5 1 -2", vec![50, 100, 200]),
            ("1.00 2", vec![100, 200]),
            ("0.30000000000000004 0.09999999999999998", vec![30, 10]),
            ("0.001 2.5e-1", vec![1, 250]),
        ] {
            let parsed: Vec<Amount> = amounts.split(' ').map(|text| text.parse().unwrap()).collect();
            let scale = DecimalsPerChip::fitting(parsed.iter().copied());
            assert_eq!(
                parsed.iter().map(|&amount| scale.chips(amount).unwrap().0).collect::<Vec<_>>(),
                chips,
                "{amounts}"
            );
        }
    }

    #[test]
    fn other_text_is_refused() {
        for text in [
            "",
            ".",
            "-",
            "1,000",
            "1.2.3",
            "nan",
            "1e99",
            "1e18",
            "1e-99",
            "--1",
            "1e",
            "9999999999999999999",
        ] {
            assert_eq!(text.parse::<Amount>(), Err(()), "{text}");
        }
    }
}
