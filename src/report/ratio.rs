//! A ratio and its interval, as text. Each is empty if it is not known.

use crate::units::show_number;

pub fn interval(low: Option<f64>, high: Option<f64>) -> String {
    low.zip(high).map_or(String::new(), |(low, high)| format!("{}–{}", show_number(low), show_number(high)))
}

pub fn times(ratio: Option<f64>) -> String {
    ratio.map_or(String::new(), |ratio| format!("{}×", show_number(ratio)))
}
