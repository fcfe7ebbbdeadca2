//! What a game needs in view above the paper: its board, and its labelled figures.

use hp67_workbench::player::{Board, Figure, Player};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

pub struct Aside {
    pub title: &'static str,
    pub lines: Vec<Line<'static>>,
}

impl Aside {
    /// Those that the program has.
    pub fn all_of(player: &Player) -> impl Iterator<Item = Self> {
        let board = Board::find(&player.session().lettering().notes).map(|board| Self::board(&board, player.square()));
        let figures = player.figures();
        board.into_iter().chain((!figures.is_empty()).then(|| Self::figures(&figures)))
    }

    /// With its frame.
    pub fn width(&self) -> usize {
        self.lines.iter().map(Line::width).max().unwrap_or(0) + 2
    }

    pub fn height(&self) -> usize {
        self.lines.len() + 2
    }

    fn board(board: &Board, marked: Option<u16>) -> Self {
        let width = board.rows.iter().flatten().max().map_or(0, |most| most.to_string().len());
        let square = |&number: &u16| {
            let text = Span::from(format!("{number:width$}"));
            [if Some(number) == marked { text.reversed() } else { text }, " ".into()]
        };
        let row = |row: &Vec<u16>| [" ".into()].into_iter().chain(row.iter().flat_map(square)).collect();
        Self { title: "Board", lines: board.rows.iter().map(row).collect() }
    }

    fn figures(figures: &[Figure]) -> Self {
        /// Room for most labels and values, so that the pane seldom changes its width.
        const LABEL: usize = 20;
        const VALUE: usize = 9;
        let line = |figure: &Figure| {
            let line = Line::from(format!(" {:LABEL$.LABEL$} {:>VALUE$} ", figure.label, figure.value));
            if figure.is_current { line.reversed() } else { line }
        };
        Self { title: "Figures", lines: figures.iter().map(line).collect() }
    }
}
