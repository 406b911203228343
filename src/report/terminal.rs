//! An outline as coloured text. The stream that it is written to strips the colour if it must.

use anstyle::{AnsiColor, Style};

use super::outline::{ASSUMES, Block, DETAILS, Failure, PICTURE, Panel, RERUN, Span, Table, Tone};
use super::{Detail, View};
use crate::text;

const PANEL_LINES: usize = 16;
const WHOLE_PANEL_LINES: usize = 40;
const WIDEST_LINE: usize = 200;

fn paint(text: &str, tone: Tone, bold: bool) -> String {
    let style = match tone {
        Tone::Plain => Style::new(),
        Tone::Good => AnsiColor::Green.on_default(),
        Tone::Bad => AnsiColor::Red.on_default(),
        Tone::Caution => AnsiColor::Yellow.on_default(),
        Tone::Faint => Style::new().dimmed(),
    };
    let style = if bold { style.bold() } else { style };
    if text.is_empty() { String::new() } else { format!("{style}{text}{style:#}") }
}

/// Shows less and less of each panel until all fits. At worst, the middle goes.
fn fitted(blocks: &[Block], view: View) -> Vec<String> {
    let Some(rows) = view.rows else { return lines_of(blocks, view, PANEL_LINES) };
    let height = |line: &String| {
        text::width(&anstream::adapter::strip_str(line).to_string()).div_ceil(view.columns.unwrap_or(usize::MAX)).max(1)
    };
    let fits = |lines: &[String]| lines.iter().map(height).sum::<usize>() <= rows;
    let mut tries = [PANEL_LINES, 8, 4].map(|most| lines_of(blocks, view, most)).into_iter();
    tries.find(|lines| fits(lines)).unwrap_or_else(|| {
        // The failure and the last line say more than the table.
        let told: Vec<&Block> =
            blocks.iter().filter(|block| matches!(block, Block::Failure(_) | Block::Line(_))).collect();
        let last = lines_of(blocks.last(), view, 0);
        let mut lines =
            if told.is_empty() { lines_of(&blocks[..blocks.len() - 1], view, 0) } else { lines_of(told, view, 4) };
        let ending = |is_cut: bool| {
            [vec![paint(if is_cut { "… -v shows the rest" } else { "" }, Tone::Faint, false)], last.clone()].concat()
        };
        let whole = lines.len();
        lines.truncate(rows);
        while !lines.is_empty() && !fits(&[&lines[..], &ending(true)].concat()) {
            lines.pop();
        }
        let ending = ending(lines.len() < whole);
        [lines, ending].concat()
    })
}

/// `most` is how many lines of a panel are shown without `-v`.
fn lines_of<'a>(blocks: impl IntoIterator<Item = &'a Block>, view: View, most: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let mut previous: Option<&Block> = None;
    for block in blocks {
        if !matches!((previous, block), (None, _) | (Some(Block::Line(_) | Block::Failure(_)), Block::Line(_))) {
            lines.push(String::new());
        }
        match block {
            Block::Title(span) | Block::Summary(span) => lines.extend(wrapped(span, true, view)),
            Block::Line(span) => lines.extend(wrapped(span, false, view)),
            Block::Table(table) => lines.extend(table_lines(table, view)),
            Block::Failure(failure) => lines.extend(failure_lines(failure, view, most)),
        }
        previous = Some(block);
    }
    lines
}

pub fn render(blocks: &[Block], view: View) -> String {
    // GitHub's runner takes these for commands wherever they are printed.
    fitted(blocks, view)
        .iter()
        .map(|line| {
            format!(
                "{}{}\n",
                if anstream::adapter::strip_str(line).to_string().trim_start().starts_with("::") { "│" } else { "" },
                line.replace("##[", "## [")
            )
        })
        .collect()
}

/// Breaks at spaces, so that a terminal does not break inside words.
fn wrap(text: &str, columns: usize, indent: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if text::width(line) + 1 + text::width(word) <= columns => *line += &format!(" {word}"),
            Some(_) => lines.push(format!("  {word}")),
            None => lines.push(format!("{indent}{word}")),
        }
    }
    lines
}

fn wrapped(span: &Span, bold: bool, view: View) -> Vec<String> {
    wrap(&span.text, view.columns.unwrap_or(usize::MAX), "").iter().map(|line| paint(line, span.tone, bold)).collect()
}

fn table_lines(table: &Table, view: View) -> Vec<String> {
    let titles: Vec<Span> =
        table.columns.iter().map(|column| Span { text: column.title.clone(), tone: Tone::Faint }).collect();
    let rows = || [&titles].into_iter().chain(&table.rows);
    let widths: Vec<usize> =
        (0..titles.len()).map(|at| rows().map(|row| text::width(&row[at].text)).max().unwrap_or(0)).collect();
    let columns = view.columns.unwrap_or(usize::MAX);
    let gap = if widths.iter().sum::<usize>() + 2 * (widths.len() - 1) <= columns { 2 } else { 1 };
    let last = widths.len() - 1;
    let room = columns.saturating_sub(widths[..last].iter().sum::<usize>() + gap * last).max(8);
    let line = |row: &Vec<Span>| {
        let cells = row.iter().zip(&table.columns).zip(&widths).enumerate().map(|(at, ((cell, column), width))| {
            let padding = " ".repeat(width - text::width(&cell.text));
            match column.numeric {
                true => padding + &paint(&cell.text, cell.tone, false),
                false if at == last => paint(&keep_end(&cell.text, room), cell.tone, false),
                false => paint(&cell.text, cell.tone, false) + &padding,
            }
        });
        text::list(cells, &" ".repeat(gap)).trim_end().to_owned()
    };
    rows().map(line).collect()
}

/// The end of a path says more than its start.
fn keep_end(name: &str, columns: usize) -> String {
    text::shorten(&name.chars().rev().collect::<String>(), columns).chars().rev().collect()
}

fn failure_lines(failure: &Failure, view: View, most: usize) -> Vec<String> {
    let mut lines = vec![format!(
        "{} {}",
        paint(&failure.verdict.text, failure.verdict.tone, true),
        paint(&failure.title, Tone::Plain, true)
    )];
    if !failure.message.is_empty() {
        lines.extend(wrap(&failure.message, view.columns.unwrap_or(usize::MAX), "  "));
    }
    let columns = view.columns.unwrap_or(WIDEST_LINE).saturating_sub(4).max(20);
    // A drawing that is cut misleads.
    let fits = |panel: &&Panel| {
        panel.text.lines().count() <= WHOLE_PANEL_LINES
            && panel.text.lines().all(|line| text::width(line) <= columns + 4)
    };
    for panel in
        failure.panels.iter().filter(|panel| panel.label != PICTURE || view.detail == Detail::Verbose || fits(panel))
    {
        let label = paint(&format!("{}:", panel.label), Tone::Faint, false);
        if panel.label == RERUN {
            lines.push(format!("  {label} {}", panel.text));
            continue;
        }
        if panel.is_whole || panel.label == ASSUMES {
            lines.push(format!("  {label}"));
            let width =
                view.columns.filter(|_| !panel.is_whole).map_or(usize::MAX, |columns| columns.saturating_sub(4));
            lines.extend(panel.text.lines().flat_map(|line| wrap(line, width, "")).map(|line| format!("    {line}")));
            continue;
        }
        let mut body = panel.lines();
        let most =
            if [DETAILS, PICTURE].contains(&&*panel.label) { most * WHOLE_PANEL_LINES / PANEL_LINES } else { most };
        if body.len() > most + 1 && view.detail != Detail::Verbose {
            // A traceback ends with its cause, and so both ends are kept.
            let hidden =
                Span { text: format!("… {} more lines; -v shows them", body.len() - most), tone: Tone::Faint };
            body.splice(most / 2..body.len() - most / 2, [hidden]);
        }
        let whole = view.detail == Detail::Verbose || !panel.label.starts_with("input");
        lines.push(format!("  {label}"));
        lines.extend(body.iter().map(|line| {
            format!(
                "    {}",
                paint(&text::shorten(&line.text, if whole { 2 * WIDEST_LINE } else { columns }), line.tone, false)
            )
        }));
    }
    lines
}
