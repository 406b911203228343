//! Sizes, times and shares, as users write and read them.

use std::fmt::{self, Display};
use std::time::Duration;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size(pub u64);

impl Size {
    pub const fn mib(count: u64) -> Self {
        Self(count << 20)
    }
}

impl Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let units = [(30, "GiB"), (20, "MiB"), (10, "KiB"), (0, "B")];
        let (shift, unit) = units.into_iter().find(|(shift, _)| self.0 >> shift > 0).unwrap_or(units[3]);
        let amount = format!("{:.1}", self.0 as f64 / (1u64 << shift) as f64);
        write!(f, "{} {unit}", amount.trim_end_matches(".0"))
    }
}

/// A positive number followed by one of `units`, as a multiple of the smallest.
fn quantity(text: &str, units: &[(&str, f64)], most: f64) -> Option<u64> {
    let text = text.trim().to_lowercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let (_, scale) = units.iter().find(|(names, _)| names.split(' ').any(|name| name == &text[number.len()..]))?;
    let amount = (number.trim().parse::<f64>().ok()? * scale).round();
    (1.0..=most).contains(&amount).then_some(amount as u64)
}

/// Judges write "256 MB" for 256 MiB, so both spellings are binary.
pub fn parse_size(text: &str) -> Result<Size, String> {
    let units = [("b", 1.0), ("k kb kib", 1024.0), ("m mb mib", 1048576.0), ("g gb gib", 1073741824.0)];
    quantity(text, &units, 1e15)
        .map(Size)
        .ok_or_else(|| format!("`{text}` is not a size; write a positive number and a unit, such as 256MiB or 1GiB"))
}

/// A bare number counts seconds.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    let units = [("ns", 1.0), ("us µs μs", 1e3), ("ms", 1e6), ("s sec ", 1e9), ("m min", 60e9), ("h", 3600e9)];
    quantity(text, &units, 1e17)
        .map(Duration::from_nanos)
        .ok_or_else(|| format!("`{text}` is not a time; write a positive number and a unit, such as 2s or 500ms"))
}

/// "5%" as 0.05. A bare number could mean either, and so is refused.
pub fn parse_percent(text: &str) -> Result<f64, String> {
    let number = text.trim().strip_suffix('%').or((text == "0").then_some(text));
    number
        .and_then(|number| number.trim().parse::<f64>().ok())
        .filter(|percent| percent.is_finite() && *percent >= 0.0)
        .map(|percent| percent / 100.0)
        .ok_or_else(|| format!("`{text}` is not a percentage; write one such as 5%"))
}

pub fn parse_tolerance(text: &str) -> Result<f64, String> {
    let amount = text.trim().parse().ok().filter(|amount: &f64| amount.is_finite() && *amount >= 0.0);
    let Some(amount) = amount else {
        return Err(format!("`{text}` is not a tolerance; write a number from 0 to below 1, such as 1e-6"));
    };
    if amount < 1.0 {
        return Ok(amount);
    }
    // The usual slips are a lost minus sign, and a count of decimals.
    let decimals = if amount <= 15.0 && !text.contains(['e', 'E']) { amount } else { amount.log10() };
    let meant = if decimals > 1.0 && decimals.fract() == 0.0 { decimals } else { 6.0 };
    Err(format!("a tolerance of {} would accept almost any answer; did you mean 1e-{meant}?", text.trim()))
}

/// Three significant digits.
pub fn show_number(number: f64) -> String {
    let decimals = [99.95, 9.995, 0.9995, 0.09995, 0.009995].iter().take_while(|&&step| number < step).count();
    format!("{number:.decimals$}")
}

pub fn show_nanos(nanos: u64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    match units.into_iter().find(|(scale, _)| nanos as f64 >= scale * 0.9995) {
        Some((scale, unit)) => format!("{} {unit}", show_number(nanos as f64 / scale)),
        None => format!("{nanos} ns"),
    }
}

pub fn show_time(time: Duration) -> String {
    show_nanos(nanos(time))
}

pub fn nanos(time: Duration) -> u64 {
    u64::try_from(time.as_nanos()).unwrap_or(u64::MAX)
}

/// A decimal number, and so no `inf` or `nan`.
pub fn parse_number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantities_are_read_with_their_units() {
        assert_eq!(parse_time("1.5s"), Ok(Duration::from_millis(1500)));
        assert_eq!(parse_time("2"), Ok(Duration::from_secs(2)));
        assert_eq!(parse_time("250 ms"), Ok(Duration::from_millis(250)));
        assert_eq!(parse_size("256 MB"), Ok(Size::mib(256)));
        assert_eq!(parse_percent("5%"), Ok(0.05));
        for bad in ["", "0s", "-1s", "nan", "inf", "1e99s", "2 weeks"] {
            assert!(parse_time(bad).is_err(), "{bad}");
        }
        assert!(parse_size("256").is_err());
        assert!(parse_percent("5").is_err());
    }

    #[test]
    fn times_keep_three_digits_across_unit_boundaries() {
        let shown = [999, 1000, 12_345, 999_700, 2_000_000_000].map(show_nanos);
        assert_eq!(shown, ["999 ns", "1.00 µs", "12.3 µs", "1.00 ms", "2.00 s"]);
    }
}
