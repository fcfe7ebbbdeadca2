//! The board of a game, which a player needs in view.

use std::collections::BTreeSet;

/// The fewest rows and columns.
const SMALLEST: usize = 3;
const MOST_DIGITS: usize = 3;

/// A grid of numbered squares.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Board {
    /// From the top. All have the same length.
    pub rows: Vec<Vec<u16>>,
}

/// A line of the instructions, as the squares that it starts with.
struct Row {
    squares: Vec<u16>,
    has_caption: bool,
}

impl Board {
    /// The first grid in a program's instructions, of three by three or more, in which each square has a number of its own.
    pub fn find(instructions: &str) -> Option<Self> {
        let rows: Vec<Row> = instructions.lines().filter(|line| !line.trim().is_empty()).map(Row::read).collect();
        let grid = rows.chunk_by(|row, next| row.squares.len() == next.squares.len()).find(|grid| is_board(grid))?;
        Some(Self { rows: grid.iter().map(|row| row.squares.clone()).collect() })
    }
}

impl Row {
    fn read(line: &str) -> Self {
        let words = || line.split(|c: char| c.is_whitespace() || c == '|').filter(|word| !word.is_empty());
        let squares: Vec<u16> = words().map_while(square).collect();
        Self { has_caption: words().count() > squares.len(), squares }
    }
}

/// Step numbers and key codes have zeros in front, and squares do not.
fn square(word: &str) -> Option<u16> {
    word.parse().ok().filter(|number: &u16| word.len() <= MOST_DIGITS && number.to_string() == word)
}

/// A row may have a caption beside it, but words after most rows make them keys or data.
fn is_board(grid: &[Row]) -> bool {
    let (height, width) = (grid.len(), grid[0].squares.len());
    let numbers: BTreeSet<u16> = grid.iter().flat_map(|row| row.squares.iter().copied()).collect();
    let captions = grid.iter().filter(|row| row.has_caption).count();
    height.min(width) >= SMALLEST && numbers.len() == height * width && 2 * captions < height
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_is_found_however_its_table_is_written() {
        for text in [
            "The squares:\n\n  7  8  9\n  4  5  6\n  1  2 30\n\nPress A.",
            "-- Start --\n7\t8\t9\t\\| Start \\|\n4\t5\t6\n1\t2\t30",
            "| 7 | 8 | 9 | Start\n\n| 4 | 5 | 6\n\n| 1 | 2 | 30",
        ] {
            assert_eq!(Board::find(text).unwrap().rows, [[7, 8, 9], [4, 5, 6], [1, 2, 30]], "{text}");
        }
    }

    #[test]
    fn other_numbers_are_no_board() {
        for text in
            ["", "1 2 3\n4 5 6", "1 0 2\n0 1 3\n4 5 1", "1 2 3 A\n4 5 6 A\n7 8 9 B", "001 31 25\n002 33 11\n003 35 22"]
        {
            assert_eq!(Board::find(text), None, "{text}");
        }
    }
}
