//! An outline as GitHub Markdown.

use super::outline::{Block, Failure, Span, Table, Tone};
use crate::text;

/// Blocks that would pass `most` bytes are left out, though never the summary.
pub fn render(blocks: &[Block], most: usize) -> String {
    let mut parts: Vec<_> = blocks.iter().map(|block| Some(block_text(block))).collect();
    // Tables say the most for their size, so failures give way first.
    let mut order: Vec<usize> = (0..blocks.len()).collect();
    order.sort_by_key(|&at| (!matches!(blocks[at], Block::Summary(_)), matches!(blocks[at], Block::Failure(_))));
    let mut room = most.saturating_sub(100);
    for at in order {
        match room.checked_sub(parts[at].as_ref().map_or(0, String::len)) {
            Some(left) => room = left,
            None => parts[at] = None,
        }
    }
    // A page is read from the top, unlike a terminal, so the result goes first.
    if let Some(at) = blocks.iter().position(|block| matches!(block, Block::Summary(_))) {
        parts[..=at].rotate_right(1);
    }
    let omitted = parts.iter().filter(|part| part.is_none()).count();
    let note = (omitted > 0).then(|| format!("{} left out for size.\n", text::count(omitted, "section")));
    parts.into_iter().flatten().chain(note).collect()
}

fn block_text(block: &Block) -> String {
    match block {
        Block::Title(span) => format!("### {}\n\n", escape(&span.text)),
        Block::Line(span) => format!("{}\n\n", escape(&span.text)),
        Block::Summary(span) => format!("**{}**\n\n", escape(&span.text)),
        Block::Table(table) => table_text(table),
        Block::Failure(failure) => failure_text(failure),
    }
}

fn escape(text: &str) -> String {
    let mut safe = String::new();
    for (at, c) in text.trim().char_indices() {
        match c {
            '<' => safe.push_str("&lt;"),
            '>' => safe.push_str("&gt;"),
            '&' => safe.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '$' | '!' | '@' => safe.extend(['\\', c]),
            '-' | '+' | '=' | ':' if at == 0 => safe.extend(['\\', c]),
            _ => safe.push(c),
        }
    }
    safe.replace("://", "\\://")
}

fn table_text(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let cell =
        |span: &Span| if span.tone == Tone::Bad { format!("**{}**", escape(&span.text)) } else { escape(&span.text) };
    let titles = line(table.columns.iter().map(|column| escape(&column.title)).collect());
    let rule = line(table.columns.iter().map(|column| if column.numeric { "--:" } else { "---" }.into()).collect());
    titles + &rule + &table.rows.iter().map(|row| line(row.iter().map(cell).collect())).collect::<String>() + "\n"
}

fn failure_text(failure: &Failure) -> String {
    let mut text =
        format!("#### {} {}\n\n{}\n\n", failure.verdict.text, escape(&failure.title), escape(&failure.message));
    for panel in &failure.panels {
        // A fence that is longer than any run of backticks inside cannot be closed early.
        let fence = "`".repeat(panel.text.split(|c| c != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
        text += &format!(
            "{}:\n\n{fence}{}\n{}\n{fence}\n\n",
            panel.label,
            if panel.is_diff() { "diff" } else { "text" },
            panel.text
        );
    }
    text
}
