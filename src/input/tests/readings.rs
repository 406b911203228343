//! A constraint means what it says, or is refused.

use super::*;

#[test]
fn a_constraint_admits_just_what_it_says() {
    let many_queries = format!("20 40\n1{}\n{}", " 1".repeat(20), "2\n".repeat(39));
    for (layout, constraints, valid, invalid) in [
        ("a", "1 <= a <= 2.5*10^5", "250000", "1.5"),
        ("a", "-2.5×10⁵ <= a <= 1.5 * 10^{2}", "-250000", "151"),
        ("p", "10^-6 <= p <= 1", "0.000001", "0.0000001"),
        ("p", "5*10^-2 <= p <= 2.5*10^-1", "0.25", "0.04"),
        ("n k", "1 <= k <= 100 (k <= n)", "3 3", "3 4"),
        ("n k", "1 <= k <= 100 (k != n)", "3 4", "3 3"),
        ("n\na[n]", "1 <= a_k <= 5 (1 <= k <= n)", "2\n1 5", "2\n1 6"),
        ("n\na[n]", "a[i] != a[j] (i != j)", "2\n1 5", "2\n1 1"),
        ("n\na[n]\nb[n]", "max(a[i]) < min(b[j])", "2\n1 2\n3 4", "2\n1 3\n2 4"),
        ("n q\nq: 1 a[n] | 2", "1 <= a <= 9", &many_queries, "2 1\n1 5"),
        ("s", r#"matches(s, "\D\S")"#, "a1", "1a"),
        ("s", r#"matches(s, "[\x41][[:digit:]](?<end>b)")"#, "A1b", "B1b"),
    ] {
        let model = model(&Form::Layout(layout.into()), constraints).unwrap();
        let admits = |text: &str| model.admit(&Input::Text(text.into())).is_some();
        assert!(admits(valid) && !admits(invalid), "{constraints}");
    }
}

#[test]
fn a_constraint_that_would_be_misread_is_refused() {
    for (layout, constraint, advice) in [
        ("n\nn: g[n]", "g[i][i] == 0", "diagonal(g, 0)"),
        ("n\nn: g[n]", "g[i][j] == g[j][i]", "symmetric(g)"),
        ("n\na[n]\nb[n]", "a[i] < b[j]", "max(a) < min(b)"),
        ("n\na[n]", "a[i] < a[i+2]", "a[i] < a[i+1]"),
        ("p", "0.0 <= p <= 1/2", "0.5"),
        ("p", "10^-13 <= p", "decimals"),
        ("n k", "nk <= 100", "not a known name"),
        ("s", r#"matches(s, "\b[a-z]{3}")"#, r"`\b`"),
    ] {
        let flaw = model(&Form::Layout(layout.into()), constraint).err();
        assert!(matches!(&flaw, Some(Flaw::Rule(_, why)) if why.contains(advice)), "{constraint}: {flaw:?}");
    }
}
