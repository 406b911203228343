//! The geometry of the HTML report's charts. All have logarithmic scales.

use super::{of_bench, of_history};
use crate::results::{BenchedProblem, BenchedSolver};
use crate::text;
use crate::units::{show_nanos, show_number};

const WIDTH: f64 = 760.0;
const ROW: f64 = 26.0;
const HUES: [u32; 8] = [215, 25, 140, 290, 0, 180, 55, 325];

pub struct Chart {
    pub title: String,
    pub height: f64,
    pub shapes: Vec<Shape>,
}

/// `class` is a tone, `rule` for the grid, or `series` with a `hue`.
pub struct Shape {
    pub class: &'static str,
    pub hue: u32,
    pub line: Vec<(f64, f64)>,
    pub dots: Vec<(f64, f64)>,
    pub label: String,
    pub label_at: (f64, f64),
    pub anchor: &'static str,
}

impl Shape {
    fn new(
        class: &'static str,
        line: Vec<(f64, f64)>,
        label: &str,
        label_at: (f64, f64),
        anchor: &'static str,
    ) -> Self {
        Self {
            class,
            hue: 0,
            line,
            dots: Vec::new(),
            label: text::shorten(&text::escape_line(label), 30),
            label_at,
            anchor,
        }
    }

    pub fn points(&self) -> String {
        text::list(self.line.iter().map(|(x, y)| format!("{x:.1},{y:.1}")), " ")
    }
}

struct Scale {
    low: f64,
    high: f64,
    from: f64,
    to: f64,
}

impl Scale {
    fn over(values: impl Iterator<Item = f64> + Clone, from: f64, to: f64) -> Self {
        let logs = values.map(|value| value.max(1e-9).ln());
        let low = logs.clone().fold(f64::MAX, f64::min);
        let high = logs.fold(f64::MIN, f64::max);
        let margin = (high - low) * 0.05 + 0.05;
        Self { low: low - margin, high: high + margin, from, to }
    }

    fn place(&self, value: f64) -> f64 {
        (self.from + (value.max(1e-9).ln() - self.low) / (self.high - self.low) * (self.to - self.from)).round()
    }

    /// Round values, as finely spaced as there is room for.
    fn ticks(&self) -> Vec<f64> {
        let steps: &[f64] = match self.high - self.low {
            ..1.0 => &[1.0, 1.1, 1.25, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0],
            ..7.0 => &[1.0, 2.0, 5.0],
            _ => &[1.0],
        };
        let all = (-6..13).flat_map(|power| steps.iter().map(move |step| step * 10f64.powi(power)));
        all.filter(|tick| (self.low..=self.high).contains(&tick.ln())).collect()
    }
}

pub fn intervals(problem: &BenchedProblem) -> Option<Chart> {
    let solvers = of_bench::in_order(problem).into_iter();
    let rows: Vec<_> =
        solvers.filter_map(|solver| Some((solver, solver.ratio?, solver.ratio_low?, solver.ratio_high?))).collect();
    let scale = Scale::over(rows.iter().flat_map(|&(_, _, low, high)| [low, high]).chain([1.0]), 230.0, WIDTH - 20.0);
    let bottom = ROW * rows.len() as f64;
    let rule = |tick: f64| {
        let x = scale.place(tick);
        Shape::new(
            if tick == 1.0 { "faint" } else { "rule" },
            vec![(x, 0.0), (x, bottom)],
            &format!("{}×", show_number(tick)),
            (x, bottom + 14.0),
            "middle",
        )
    };
    let bars = rows.iter().zip(0..).map(|(&(solver, ratio, low, high), row)| {
        let y = ROW * (f64::from(row) + 0.5);
        let bar = Shape::new(
            of_bench::tone(solver.outcome, solver.ok).name(),
            vec![(scale.place(low), y), (scale.place(high), y)],
            &solver.name,
            (220.0, y),
            "end",
        );
        Shape { dots: vec![(scale.place(ratio), y)], ..bar }
    });
    let shapes = scale.ticks().into_iter().map(rule).chain(bars).collect();
    (!rows.is_empty()).then(|| Chart {
        title: format!("{}: time ratios with their intervals; left is faster", problem.name),
        height: bottom + 30.0,
        shapes,
    })
}

pub fn growth(problem: &BenchedProblem) -> Option<Chart> {
    let mut curves: Vec<_> = problem
        .solvers
        .iter()
        .filter_map(|solver| Some((&solver.name, solver.growth.as_ref().filter(|growth| !growth.points.is_empty())?)))
        .collect();
    // Slowest first, so that the legend is in the order of the curves' ends.
    curves.sort_by_key(|(_, growth)| std::cmp::Reverse(growth.points.last().copied()));
    let right = WIDTH - 240.0;
    let bottom = (ROW * curves.len() as f64).max(280.0);
    let points = curves.iter().flat_map(|(_, growth)| &growth.points);
    let across = Scale::over(points.clone().map(|point| point.0 as f64), 70.0, right);
    let up = Scale::over(points.clone().map(|point| point.1 as f64), bottom, 8.0);
    let mut shapes: Vec<_> = up
        .ticks()
        .into_iter()
        .map(|tick| {
            let y = up.place(tick);
            Shape::new("rule", vec![(70.0, y), (right, y)], &show_nanos(tick as u64), (62.0, y), "end")
        })
        .collect();
    for size in points.map(|point| point.0).collect::<std::collections::BTreeSet<_>>() {
        let x = across.place(size as f64);
        shapes.push(Shape::new("rule", vec![(x, 8.0), (x, bottom)], &size.to_string(), (x, bottom + 14.0), "middle"));
    }
    for (at, (name, growth)) in curves.iter().enumerate() {
        let line: Vec<_> =
            growth.points.iter().map(|&(size, time)| (across.place(size as f64), up.place(time as f64))).collect();
        let label = growth.exponent.map_or(name.to_string(), |exponent| format!("{name} n^{exponent:.2}"));
        let curve = Shape::new("series", line.clone(), &label, (right + 12.0, 16.0 + ROW * at as f64), "start");
        shapes.push(Shape { hue: HUES[at % HUES.len()], dots: line, ..curve });
    }
    (!curves.is_empty()).then(|| Chart {
        title: format!("{}: time for one input, by its size", problem.name),
        height: bottom + 30.0,
        shapes,
    })
}

pub fn history(solver: &BenchedSolver) -> Option<Chart> {
    const MOST_LABELS: usize = 10;
    let left = 70.0;
    let right = WIDTH - 20.0;
    let bottom = 220.0;
    let count = solver.commits().count();
    let across = |at: usize| (left + (right - left) * (at as f64 + 0.5) / count as f64).round();
    let ratios = solver.commits().flat_map(|time| [time.ratio, time.ratio_low, time.ratio_high]).flatten();
    let up = Scale::over(ratios.chain([1.0]), bottom, 8.0);
    let rule = |tick: f64| {
        let y = up.place(tick);
        let class = if tick == 1.0 { "faint" } else { "rule" };
        Shape::new(class, vec![(left, y), (right, y)], &format!("{}×", show_number(tick)), (left - 8.0, y), "end")
    };
    let mut shapes: Vec<Shape> = up.ticks().into_iter().map(rule).collect();
    let line: Vec<_> =
        solver.commits().enumerate().filter_map(|(at, time)| Some((across(at), up.place(time.ratio?)))).collect();
    let is_empty = line.is_empty();
    shapes.push(Shape { hue: HUES[0], ..Shape::new("series", line, "", (0.0, 0.0), "start") });
    for (at, time) in solver.commits().enumerate() {
        let point = |ratio: f64| (across(at), up.place(ratio));
        let label = if at % count.div_ceil(MOST_LABELS) == 0 { text::short_id(&time.commit) } else { "" };
        let bar = [time.ratio_low, time.ratio_high].into_iter().flatten().map(point).collect();
        let shape =
            Shape::new(of_history::tone(time.outcome).name(), bar, label, (across(at), bottom + 14.0), "middle");
        shapes.push(Shape { dots: time.ratio.map(point).into_iter().collect(), ..shape });
    }
    (!is_empty).then(|| Chart {
        title: format!("{}: time at each commit, over that of the newest", text::escape_line(&solver.name)),
        height: bottom + 30.0,
        shapes,
    })
}
