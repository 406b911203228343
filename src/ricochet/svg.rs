//! A board as a self-contained SVG image, with its shortest route drawn on it.

use super::grid::{Cell, Grid};
use super::picture::{headline, list};
use super::route::{Move, resting_cells, shortest};

const CELL: usize = 32;
const MARGIN: usize = 16;
/// A larger board is scaled down to about this many pixels a side, and its caption is not.
const LARGEST_SIDE: usize = 1600;
const LINE_HEIGHT: usize = 20;
/// A little more than the advance of a monospace font at the caption's size.
const CHARACTER_WIDTH: usize = 8;

const INK: &str = "#1f2937";
const OBSTACLE: &str = "#475569";
const ROUTE: &str = "#2563eb";
const START: &str = "#dc2626";
const GOAL: &str = "#15803d";

/// The board with a shortest route and its moves, or with the resting cells if there is no route.
pub fn svg(board: &[String]) -> String {
    let grid = Grid::new(board);
    let route = shortest(&grid);
    let title = headline(route.as_deref());
    let (overlay, details) = match &route {
        Some(route) => (draw_route(&grid, route), list(route)),
        None => {
            let dots = resting_cells(&grid).into_iter().map(|cell| disc(cell, 6, ROUTE));
            (dots.collect(), "It can rest only on R and the dots.".to_owned())
        }
    };
    let caption: Vec<&str> = title.lines().chain(details.lines()).collect();

    let cell_pixels = (LARGEST_SIDE / grid.height.max(grid.width)).clamp(1, CELL);
    let scale = cell_pixels as f64 / CELL as f64;
    let longest_line = caption.iter().map(|line| line.len()).max().unwrap_or(0);
    let width = (grid.width * cell_pixels).max(longest_line * CHARACTER_WIDTH) + 2 * MARGIN;
    let caption_top = grid.height * cell_pixels + MARGIN + LINE_HEIGHT / 4;
    let height = caption_top + caption.len() * LINE_HEIGHT + MARGIN;

    let squares = draw_board(&grid, board);
    let marks = badge(grid.start, "R", START) + &badge(grid.goal, "G", GOAL);
    let lines = (1..).zip(caption).map(|(number, line)| {
        let y = caption_top + number * LINE_HEIGHT;
        format!("<text x=\"{MARGIN}\" y=\"{y}\">{line}</text>\n")
    });
    let caption: String = lines.collect();
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">
<title>{title}</title>
<rect width="{width}" height="{height}" fill="white"/>
<g transform="translate({MARGIN} {MARGIN}) scale({scale})" font-family="sans-serif" font-weight="bold" text-anchor="middle">
{squares}{overlay}{marks}</g>
<g font-family="monospace" font-size="13" fill="{INK}">
{caption}</g>
</svg>
"#
    )
}

fn draw_board(grid: &Grid, board: &[String]) -> String {
    let width = grid.width * CELL;
    let height = grid.height * CELL;
    let across = (0..=grid.height).map(|row| format!("M0 {}h{width}", row * CELL));
    let down = (0..=grid.width).map(|column| format!("M{} 0v{height}", column * CELL));
    let lines: String = across.chain(down).collect();
    let mut obstacles = String::new();
    for (row, line) in board.iter().enumerate() {
        for (column, _) in line.match_indices('D') {
            obstacles += &format!("M{} {}h{CELL}v{CELL}h-{CELL}z", column * CELL, row * CELL);
        }
    }
    format!(
        r##"<rect width="{width}" height="{height}" fill="#f8fafc"/>
<path d="{lines}" fill="none" stroke="#cbd5e1"/>
<path d="{obstacles}" fill="{OBSTACLE}"/>
"##
    )
}

fn draw_route(grid: &Grid, route: &[Move]) -> String {
    let stops = route.iter().map(|slide| slide.to);
    let points: Vec<String> =
        std::iter::once(grid.start).chain(stops.clone()).map(centre).map(|(x, y)| format!("{x},{y}")).collect();
    let mut drawing =
        format!("<polyline points=\"{}\" fill=\"none\" stroke=\"{ROUTE}\" stroke-width=\"4\"/>\n", points.join(" "));
    for (number, stop) in (1..route.len()).zip(stops) {
        drawing += &badge(stop, &number.to_string(), ROUTE);
    }
    drawing
}

/// A disc with a label that fits inside it.
fn badge(cell: Cell, label: &str, colour: &str) -> String {
    let (x, y) = centre(cell);
    let size = (36 / label.len()).min(15);
    // Not every renderer knows `dominant-baseline`.
    let baseline = y + size * 3 / 8;
    let disc = disc(cell, 13, colour);
    format!("{disc}<text x=\"{x}\" y=\"{baseline}\" font-size=\"{size}\" fill=\"white\">{label}</text>\n")
}

fn disc(cell: Cell, radius: usize, colour: &str) -> String {
    let (x, y) = centre(cell);
    format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{colour}\"/>\n")
}

fn centre(cell: Cell) -> (usize, usize) {
    (cell.column * CELL + CELL / 2, cell.row * CELL + CELL / 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_route_is_a_line_through_numbered_stops() {
        let image = svg(&["R..", "D..", "D.G"].map(String::from));
        assert!(image.contains(r#"points="16,16 80,16 80,80""#), "{image}");
        assert!(image.contains("M0 32h32v32h-32zM0 64h32v32h-32z"), "{image}");
        for label in ["R", "1", "G", "1 right, 2 down"] {
            assert!(image.contains(&format!(">{label}</text>")), "{image}");
        }
    }

    #[test]
    fn without_a_route_the_resting_cells_are_dots() {
        let image = svg(&["R..", ".G.", "..."].map(String::from));
        assert!(!image.contains("<polyline"), "{image}");
        assert_eq!(image.matches(r#"r="6""#).count(), 4, "{image}");
        assert!(image.contains("the answer is -1"), "{image}");
    }
}
