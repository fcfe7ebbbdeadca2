//! The stored state of one tab.

use hp67_machine::{Location, Step};
use hp67_workbench::Bookmark;
use hp67_workbench::player::{Action, Breakpoint, Pace};
use serde::{Deserialize, Serialize};

use super::item::Text;
use super::version::{Unreadable, version_of};

pub const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TabState {
    pub version: u32,
    pub on: bool,
    pub player: Bookmark,
    pub program: InEditor,
    /// The key of the transcript to test with.
    pub transcript: Option<String>,
    /// Local storage was in use, so it can only be empty now if it has been cleared.
    pub shared: bool,
}

/// The program in the editor.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct InEditor {
    pub name: String,
    pub home: Home,
    /// Its text, where its home does not have that.
    pub text: Option<Text>,
    /// Storage had no room for it, so it is to be stored when there is.
    pub unstored: bool,
    /// The page wrote all of the text, from keyed steps.
    pub listed: bool,
    /// The text had errors, and the calculator held the last program that had none.
    pub faulty: bool,
}

/// Where a program's text is kept.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Home {
    #[default]
    None,
    BuiltIn(String),
    Shelf(String),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Version1 {
    on: bool,
    real_pace: bool,
    program: String,
    state: String,
    history: Option<(String, String)>,
    name: String,
    home: Home,
    listed: bool,
    transcript: Option<String>,
    paper: Vec<String>,
    breakpoints: Vec<Step>,
    watches: Vec<String>,
}

impl TabState {
    /// Reads a state of any version.
    pub fn read(text: &str) -> Result<Self, Unreadable> {
        let state = match version_of(text, VERSION)? {
            1 => serde_json::from_str(text).ok().and_then(Version1::migrated),
            _ => serde_json::from_str(text).ok(),
        };
        state.ok_or(Unreadable::Damaged)
    }
}

impl Version1 {
    fn migrated(self) -> Option<TabState> {
        let history = self.history.as_ref().map(|(program, keys)| (program.as_str(), keys.as_str()));
        let mut player = Bookmark::of_version_1((&self.program, &self.state), history, self.paper).ok()?.resume();
        player.act(Action::Pace(Some(if self.real_pace { Pace::Real } else { Pace::Full })));
        let breaks = self.breakpoints.into_iter().map(|step| Action::Break(Some(Breakpoint::Step(step))));
        for action in breaks.chain(self.watches.iter().filter_map(|name| Location::from_name(name)).map(Action::Watch))
        {
            player.act(action);
        }
        let Self { on, name, home, listed, transcript, .. } = self;
        let shared = matches!(home, Home::Shelf(_));
        let program = InEditor { name, home, text: None, unstored: false, listed, faulty: false };
        Some(TabState { version: VERSION, on, player: Bookmark::of(&player), program, transcript, shared })
    }
}
