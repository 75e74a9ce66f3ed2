//! Numbers as spreadsheets write them. Each spelling has one reading, or none.

/// What stands between the whole part of a number and its decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DecimalMark {
    Point,
    Comma,
}

const GROUP_SEPARATORS: [char; 7] = [',', '.', ' ', '\u{a0}', '\u{202f}', '\'', '’'];

impl DecimalMark {
    /// The signed digits before this mark, without their grouping, and the digits after it.
    fn read(self, text: &str) -> Option<(String, &str)> {
        let mark = if self == Self::Point { '.' } else { ',' };
        let (sign, unsigned) = match text.strip_prefix(['-', '−']) {
            Some(unsigned) => ("-", unsigned),
            None => ("", text.strip_prefix('+').unwrap_or(text)),
        };
        let (whole, decimals) = unsigned.split_once(mark).unwrap_or((unsigned, ""));
        let whole = ungrouped(whole)?;
        let has_digits = !(whole.is_empty() && decimals.is_empty());
        (has_digits && is_digits(decimals)).then(|| (format!("{sign}0{whole}"), decimals))
    }
}

/// A whole number as plain digits. `1,000` is a thousand, and `1.000` is refused, since it could be one.
pub(super) fn whole(text: &str) -> Option<String> {
    let (digits, decimals) = match (DecimalMark::Point.read(text), DecimalMark::Comma.read(text)) {
        (Some(_), Some(_)) if text.contains('.') => return None,
        (with_point, with_comma) => with_point.or(with_comma)?,
    };
    decimals.bytes().all(|digit| digit == b'0').then_some(digits)
}

/// A finite number. `file_mark` decides only whether the comma of a number such as `1,200` marks decimals.
pub(super) fn decimal(text: &str, file_mark: DecimalMark) -> Option<f64> {
    let (text, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, decimals) = match (DecimalMark::Point.read(text), DecimalMark::Comma.read(text)) {
        (Some(_), Some(with_comma)) if file_mark == DecimalMark::Comma && text.contains(',') => with_comma,
        (with_point, with_comma) => with_point.or(with_comma)?,
    };
    format!("{whole}.{decimals}e{exponent}").parse().ok().filter(|number: &f64| number.is_finite())
}

/// Digits may stand in groups of three, with one kind of separator between them.
fn ungrouped(text: &str) -> Option<String> {
    let Some(separator) = text.chars().find(|letter| GROUP_SEPARATORS.contains(letter)) else {
        return is_digits(text).then(|| text.to_owned());
    };
    let groups: Vec<&str> = text.split(separator).collect();
    let is_grouped = (1..=3).contains(&groups[0].len())
        && !groups[0].starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3);
    Some(groups.concat()).filter(|digits| is_grouped && is_digits(digits))
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn whole_number(text: &str) -> Option<i64> {
        whole(text)?.parse().ok()
    }

    #[test]
    fn a_number_has_the_same_value_in_every_kind_of_column_and_file() {
        for (text, value) in [
            ("75", 75.0),
            ("7,5", 7.5),
            ("0,075", 0.075),
            ("-.5", -0.5),
            ("380,00", 380.0),
            ("1000,000", 1_000.0),
            ("1.000,000", 1_000.0),
            ("1,000.000", 1_000.0),
            ("−1\u{202f}200,5", -1_200.5),
            ("+1'200'300", 1_200_300.0),
            ("1.200.300", 1_200_300.0),
            ("1,200,300.25", 1_200_300.25),
        ] {
            for mark in [DecimalMark::Point, DecimalMark::Comma] {
                assert_eq!(decimal(text, mark), Some(value), "{text}");
            }
            assert_eq!(whole_number(text), (value.fract() == 0.0).then_some(value as i64), "{text}");
        }
    }

    #[test]
    fn a_separator_in_the_wrong_place_is_refused() {
        for text in
            ["", "-", ",", "7 5", "7'5", "7,5.0", "0.7,5", "7,5,0", "1,234,00", "1 234'567", "inf", "1e"]
        {
            assert_eq!((whole_number(text), decimal(text, DecimalMark::Point)), (None, None), "{text}");
        }
    }

    #[test]
    fn a_decimal_may_have_an_exponent() {
        assert_eq!(decimal("1,5E-05", DecimalMark::Point), Some(0.000_015));
        assert_eq!(decimal("1e999", DecimalMark::Point), None);
    }
}
