//! The markup of the HTML page: self-contained, and with no script.

use std::fmt::{self, Display, Write as _};
use std::io::{self, Write};

use super::chart::Chart;
use super::outline::{Block, Failure, Span, Table, Tone};

pub struct Page<'a> {
    pub summary: Vec<&'a Span>,
    pub blocks: Vec<&'a Block>,
    pub charts: Vec<Chart>,
    pub grids: Vec<Grid>,
    /// Those that the grids link to.
    pub failures: Vec<Failure>,
}

pub struct Grid {
    pub title: String,
    pub solvers: Vec<String>,
    pub rows: Vec<(String, Vec<Cell>)>,
}

#[derive(Default)]
pub struct Cell {
    pub text: String,
    pub tone: Tone,
    /// Its place in the page's failures.
    pub failure: Option<usize>,
}

/// Every text reaches the page through this, in an element or in a quoted attribute.
struct Text<'a>(&'a str);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '<' | '>' | '&' | '"' | '\'' => write!(f, "&#{};", c as u32),
            _ => f.write_char(c),
        })
    }
}

impl Page<'_> {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(include_bytes!("page_head.html"))?;
        for span in &self.summary {
            writeln!(out, r#"<h1 class="{}">{}</h1>"#, span.tone.name(), Text(&span.text))?;
        }
        for chart in &self.charts {
            write_chart(chart, out)?;
        }
        for block in &self.blocks {
            match block {
                Block::Title(span) => writeln!(out, "<h2>{}</h2>", Text(&span.text))?,
                Block::Line(span) => writeln!(out, r#"<p class="{}">{}</p>"#, span.tone.name(), Text(&span.text))?,
                Block::Summary(_) => {}
                Block::Table(table) => write_table(table, out)?,
                Block::Failure(failure) => {
                    let open = if self.blocks.len() < 10 { " open" } else { "" };
                    writeln!(out, "<details{open}><summary>{}</summary>", heading(failure))?;
                    write_panels(failure, out)?;
                    writeln!(out, "</details>")?;
                }
            }
        }
        for grid in &self.grids {
            write_grid(grid, out)?;
        }
        for (at, failure) in self.failures.iter().enumerate() {
            writeln!(out, r##"<article id="failure-{at}"><a href="#closed">Close</a>{}"##, heading(failure))?;
            write_panels(failure, out)?;
            writeln!(out, "</article>")?;
        }
        write!(out, "</body>\n</html>")
    }
}

fn heading(Failure { verdict, title, .. }: &Failure) -> String {
    format!(r#"<b class="{}">{}</b> {}"#, verdict.tone.name(), Text(&verdict.text), Text(title))
}

fn write_panels(failure: &Failure, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "<p>{}</p>", Text(&failure.message))?;
    for panel in &failure.panels {
        write!(out, "<h4>{}</h4>\n<pre>", Text(&panel.label))?;
        if panel.is_diff() {
            for line in panel.lines() {
                writeln!(out, r#"<span class="{}">{}</span>"#, line.tone.name(), Text(&line.text))?;
            }
        } else {
            // A browser drops the first newline of a `pre`, which must not be the text's own.
            write!(out, "\n{}", Text(&panel.text))?;
        }
        writeln!(out, "</pre>")?;
    }
    Ok(())
}

fn write_chart(chart: &Chart, out: &mut dyn Write) -> io::Result<()> {
    let title = Text(&chart.title);
    writeln!(out, "<h2>{title}</h2>")?;
    writeln!(out, r#"<svg viewBox="0 0 760 {}" role="img" aria-label="{title}">"#, chart.height)?;
    for shape in &chart.shapes {
        write!(out, r#"<g class="{}" style="--hue: {}">"#, shape.class, shape.hue)?;
        write!(out, r#"<polyline points="{}"/>"#, shape.points())?;
        for (x, y) in &shape.dots {
            write!(out, r#"<circle cx="{x}" cy="{y}" r="3"/>"#)?;
        }
        let (x, y) = shape.label_at;
        writeln!(out, r#"<text x="{x}" y="{y}" text-anchor="{}">{}</text></g>"#, shape.anchor, Text(&shape.label))?;
    }
    writeln!(out, "</svg>")
}

fn write_table(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "<div class=\"scroll\"><table>\n<tr>")?;
    for column in &table.columns {
        write!(out, "<th{}>{}</th>", if column.numeric { r#" class="number""# } else { "" }, Text(&column.title))?;
    }
    writeln!(out, "</tr>")?;
    for row in &table.rows {
        write!(out, "<tr>")?;
        for (cell, column) in row.iter().zip(&table.columns) {
            let number = if column.numeric { " number" } else { "" };
            write!(out, r#"<td class="{}{number}">{}</td>"#, cell.tone.name(), Text(&cell.text))?;
        }
        writeln!(out, "</tr>")?;
    }
    writeln!(out, "</table></div>")
}

fn write_grid(grid: &Grid, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "<h2>{}</h2>\n<div class=\"scroll grid\"><table>\n<thead><tr><th>Case</th>", Text(&grid.title))?;
    for solver in &grid.solvers {
        write!(out, r#"<th class="number">{}</th>"#, Text(solver))?;
    }
    writeln!(out, "</tr></thead>\n<tbody>")?;
    for (name, cells) in &grid.rows {
        write!(out, "<tr><th>{}</th>", Text(name))?;
        for cell in cells {
            write!(out, r#"<td class="{}">"#, cell.tone.name())?;
            match cell.failure {
                Some(at) => write!(out, r##"<a href="#failure-{at}">{}</a></td>"##, Text(&cell.text))?,
                None => write!(out, "{}</td>", Text(&cell.text))?,
            }
        }
        writeln!(out, "</tr>")?;
    }
    writeln!(out, "</tbody></table></div>")
}
