//! Arrays that are distinct, sorted or permutations.

use super::graphs;
use super::reader::{Reader, each};
use super::subject::{About, Kind};

/// Rows wider than this are not told apart.
const WIDEST: usize = 5;

/// The array whose elements a path such as `a[i]` stands for.
fn array(reader: &Reader, path: &str) -> String {
    let outer = ["[i]", "[j]"].iter().find_map(|index| path.strip_suffix(index));
    outer.filter(|_| reader.depth(path) == 0).unwrap_or(path).into()
}

pub fn distinct(reader: &mut Reader, About { paths, kind }: &About) -> Option<()> {
    let are_single =
        paths.iter().all(|path| reader.depth(path) == 0 && !path.ends_with("[i]") && !path.ends_with("[j]"));
    match (&paths[..], kind) {
        ([u, v], Kind::Tuple) => return graphs::distinct_pairs(reader, u, v),
        (_, Kind::Tuple) => return reader.state(&format!("distinct({})", paths.join(", "))),
        ([_, _, ..], Kind::Named) if are_single && paths.iter().all(|path| !path.contains('[')) => {
            return reader.state(&format!("distinct({})", paths.join(", ")));
        }
        // Arrays may have to differ from each other too, but trees and lists are each taken alone.
        ([_, _, ..], Kind::Contents | Kind::Elements)
            if !paths.iter().all(|path| reader.linked(None).contains(path)) =>
        {
            return None;
        }
        _ => {}
    }
    paths.iter().try_for_each(|path| distinct_within(reader, path, *kind))
}

pub fn distinct_within(reader: &mut Reader, path: &str, kind: Kind) -> Option<()> {
    let (depth, is_part) = (reader.depth(path), path.contains('['));
    match (depth, kind) {
        (..0, _) => reader.state(&format!("distinct_chars({})", reader.leaf(path))),
        (0, Kind::Contents | Kind::Elements) if reader.is_text(path) && !path.ends_with(']') => {
            reader.state(&format!("distinct_chars({path})"))
        }
        (2, Kind::Named | Kind::Elements) => {
            let is_grid = reader.known.lines.iter().any(|line| line.contains(&format!("len({path}[0])")));
            distinct_rows(reader, &each(path))
                .filter(|_| !is_grid)
                .or_else(|| reader.state(&format!("distinct({path})")))
        }
        (1, Kind::Named) if is_part => distinct_rows(reader, path),
        (0, _) if path.ends_with("[i][j]") => reader.state(&format!("distinct({})", reader.owner(path)?.formal)),
        _ => reader.state(&format!("distinct({})", array(reader, path))),
    }
}

fn distinct_rows(reader: &mut Reader, rows: &str) -> Option<()> {
    let is_stated =
        |width: &usize| {
            reader.known.lines.iter().any(|line| {
                line.contains(&format!("len({rows}) == {width}")) || *line == format!("{width} == len({rows})")
            })
        };
    let has_other_bound = reader.known.lines.iter().any(|line| line.contains(&format!("len({rows})")));
    let widths: Vec<usize> = (2..=WIDEST).filter(|width| is_stated(width) || !has_other_bound).collect();
    widths.into_iter().find_map(|width| {
        reader.attempt(|reader| {
            reader.state(&format!("len({rows}) == {width}"))?;
            let columns: Vec<String> = (0..width).map(|at| format!("{rows}[{at}]")).collect();
            distinct(reader, &About { paths: columns, kind: Kind::Tuple })
        })
    })
}

/// `order` is a word such as "non-decreasing" or "strictly increasing".
pub fn sorted(reader: &mut Reader, path: &str, order: &str) -> Option<()> {
    let (array, order) = (array(reader, path), order.to_lowercase());
    // Rows are ordered by their first column, which says all if that has no value twice.
    let by_rows = reader.depth(&array) > 1;
    let array = if by_rows { format!("{array}[i][0]") } else { array };
    let descends = (order.contains("decreasing") || order.contains("descending")) != order.contains("non");
    let line = match descends {
        true if array.contains('[') => return None,
        true => format!("{array}[i] >= {array}[i+1]"),
        false => format!("sorted({array})"),
    };
    let strict = format!("{line}\ndistinct({array})");
    match order.as_str() {
        _ if by_rows || order.contains("strictly") => reader.state(&strict),
        "increasing" | "decreasing" => reader.state_first([strict, line]),
        _ => reader.state(&line),
    }
}

/// Of the numbers from 0 or from 1, as the examples show.
pub fn permutation(reader: &mut Reader, path: &str) -> Option<()> {
    let path = array(reader, path);
    let line = format!("permutation({path})");
    let bounded = [1, 0].map(|first| format!("{first} <= {}\n{line}", each(&path)));
    reader.state_first([line].into_iter().chain(bounded))
}
