//! What the page is given to draw and to do.

use serde::Serialize;

use crate::examples::Order;
use crate::request::File;
use crate::storage::outbox::Write;
use crate::table::{TableMenus, TableOrder};
use crate::view::assistance::Assistance;
use crate::view::calculator::View;
use crate::view::explanation::ExplanationView;
use crate::view::faceplate::Faceplate;
use crate::view::program::{ProgramView, Question};
use crate::view::shelf::ShelfView;

/// The state of the calculator, and whatever else has changed.
#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Update {
    pub view: View,
    pub news: Vec<News>,
}

/// Something that has changed, or that the page is to do once.
#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum News {
    Faceplate {
        faceplate: Faceplate,
    },
    /// `is_loaded` says that its card has just gone in.
    Program {
        program: Box<ProgramView>,
        is_loaded: bool,
    },
    Explanation {
        explanation: ExplanationView,
    },
    Assistance {
        assistance: Assistance,
    },
    Transcript {
        text: String,
    },
    Shelf {
        shelf: ShelfView,
    },
    Formats {
        program: Vec<Format>,
        pages: Vec<Format>,
        data: Vec<Format>,
    },
    Ask {
        question: Question,
    },
    Attend {
        to: Attention,
    },
    /// The page answers with `Request::Written`.
    Write {
        chains: Vec<Vec<Write>>,
    },
    /// The page asks the browser for lasting storage, and answers with `Request::Persistence`.
    Persist,
    Download {
        file: File,
    },
    Copy {
        text: String,
    },
    Link {
        link: SharedLink,
    },
    Examine {
        order: Order,
    },
    TableMenus {
        menus: TableMenus,
    },
    Tabulate {
        order: TableOrder,
    },
}

/// What the user needs next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Attention {
    Calculator,
    Errors,
    Editor,
    Library,
}

#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Format {
    pub name: &'static str,
    pub extension: &'static str,
}

#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct SharedLink {
    pub address: String,
    pub advice: &'static str,
    /// All that it holds.
    pub source: String,
}
