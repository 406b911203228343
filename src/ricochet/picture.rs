//! A board as plain text, with its shortest route drawn on it.

use super::grid::{Cell, Direction, Grid, Table};
use super::route::{Move, resting_cells, shortest};

const LINE_WIDTH: usize = 80;
/// A longer list of moves loses its middle.
const MOST_MOVES_LISTED: usize = 60;

/// The board with a shortest route and its moves, or with the resting cells if there is no route.
pub fn text(board: &[String]) -> String {
    let grid = Grid::new(board);
    let mut canvas = Canvas::new(&grid);
    let caption = match shortest(&grid) {
        Some(route) => {
            canvas.draw_route(&grid, &route);
            let mut caption = format!("{}\n{}", headline(Some(&route)), list(&route));
            if canvas.shows_last_digits {
                caption += "Stops show only the last digit of their number.\n";
            }
            caption
        }
        None => {
            for cell in resting_cells(&grid) {
                canvas.labels[cell] = Some("o".to_owned());
            }
            format!("{}\nIt can rest only on R and the cells marked o.\n", headline(None))
        }
    };
    format!("{}\n{caption}", canvas.render(board))
}

/// The answer in a sentence.
pub(super) fn headline(route: Option<&[Move]>) -> String {
    match route.map(<[Move]>::len) {
        None => "No route: the robot cannot rest on G, so the answer is -1.".to_owned(),
        Some(1) => "The shortest route takes 1 move.".to_owned(),
        Some(moves) => format!("The shortest route takes {moves} moves."),
    }
}

/// The numbered moves, wrapped into lines.
pub(super) fn list(route: &[Move]) -> String {
    let numbered = (1..).zip(route);
    let mut items: Vec<_> = numbered.map(|(number, slide)| format!("{number} {}", name(slide.direction))).collect();
    if items.len() > MOST_MOVES_LISTED {
        let middle = MOST_MOVES_LISTED / 3..items.len() - MOST_MOVES_LISTED / 3;
        let gap = format!("({} more)", middle.len());
        items.splice(middle, [gap]);
    }

    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            // Strictly less, to leave room for the comma that ends a line.
            Some(line) if line.len() + 2 + item.len() < LINE_WIDTH => *line += &format!(", {item}"),
            _ => lines.push(item),
        }
    }
    lines.join(",\n") + "\n"
}

fn name(direction: Direction) -> &'static str {
    match direction {
        Direction::Up => "up",
        Direction::Down => "down",
        Direction::Left => "left",
        Direction::Right => "right",
    }
}

/// What is drawn over the board.
struct Canvas {
    /// The columns of text that a cell takes.
    cell_width: usize,
    shows_last_digits: bool,
    labels: Table<Option<String>>,
    /// Whether the route joins a cell to the one on its left.
    joined_left: Table<bool>,
    /// Whether the route joins a cell to the one above it.
    joined_up: Table<bool>,
}

impl Canvas {
    fn new(grid: &Grid) -> Self {
        Self {
            cell_width: (LINE_WIDTH / grid.width).clamp(1, 2),
            shows_last_digits: false,
            labels: grid.table(None),
            joined_left: grid.table(false),
            joined_up: grid.table(false),
        }
    }

    fn draw_route(&mut self, grid: &Grid, route: &[Move]) {
        // The last stop is drawn as `G`, and a space keeps neighbouring numbers apart.
        let digits = (route.len() - 1).to_string().len();
        if (digits + 1) * grid.width <= LINE_WIDTH {
            self.cell_width = digits + 1;
        } else {
            self.shows_last_digits = digits > 1;
        }
        for (number, Move { from, to, .. }) in (1..).zip(route) {
            let shown: usize = if self.shows_last_digits { number % 10 } else { number };
            self.labels[*to] = Some(shown.to_string());
            for row in from.row.min(to.row) + 1..=from.row.max(to.row) {
                self.joined_up[Cell { row, ..*to }] = true;
            }
            for column in from.column.min(to.column) + 1..=from.column.max(to.column) {
                self.joined_left[Cell { column, ..*to }] = true;
            }
        }
    }

    fn render(&self, board: &[String]) -> String {
        let mut text = String::new();
        for (row, line) in board.iter().enumerate() {
            for (column, symbol) in line.char_indices() {
                let cell = Cell { row, column };
                let across = self.joined_left[cell];
                let down = self.joined_up[cell];
                let shown = match (symbol, &self.labels[cell]) {
                    ('.', Some(label)) => label,
                    ('.', None) if across && down => "+",
                    ('.', None) if across => "-",
                    ('.', None) if down => "|",
                    _ => &line[column..=column],
                };
                let padding = if across { "-" } else { " " };
                text += &padding.repeat(self.cell_width - shown.len());
                text += shown;
            }
            text.push('\n');
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use ricochet_judge::Rng;

    use super::super::generate::varied;
    use super::*;

    #[test]
    fn draws_the_route_of_the_first_example() {
        let board = ["...D..R", ".D.G...", "....D.D", "D....D.", "..D...."].map(String::from);
        let expected = [
            " 4---3 D . . R",
            " | D 2-G-----1",
            " 5-----6 D . D",
            " D . . . . D .",
            " . . D . . . .",
            "",
            "The shortest route takes 7 moves.",
            "1 down, 2 left, 3 up, 4 left, 5 down, 6 right, 7 up",
        ];
        assert_eq!(text(&board).lines().collect::<Vec<_>>(), expected);
    }

    #[test]
    fn draws_the_resting_cells_when_there_is_no_route() {
        let expected = [
            " R . o",
            " . G .",
            " o . o",
            "",
            "No route: the robot cannot rest on G, so the answer is -1.",
            "It can rest only on R and the cells marked o.",
        ];
        let picture = text(&["R..", ".G.", "..."].map(String::from));
        assert_eq!(picture.lines().collect::<Vec<_>>(), expected);
    }

    #[test]
    fn a_picture_is_no_wider_than_it_must_be_and_its_caption_is_short() {
        let mut rng = Rng::new(1);
        for side in (3..=100).flat_map(|side| [side; 4]) {
            let board = varied(&mut rng, side);
            let picture = text(&board);
            let lines: Vec<_> = picture.lines().collect();
            let (drawing, caption) = lines.split_at(board.len());
            let widest = LINE_WIDTH.max(board[0].len());
            assert!(drawing.iter().all(|line| line.len() <= widest), "{picture}");
            assert!(caption.iter().all(|line| line.len() <= LINE_WIDTH), "{picture}");
            assert!(caption.len() <= 12, "{picture}");
        }
    }
}
