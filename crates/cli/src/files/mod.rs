//! All reading and writing of files.

mod contents;
mod disk;
mod examples;
mod gathering;
mod granted;
pub mod interrupts;
mod kind;
mod lines;
mod load;
mod opening;
mod output;
mod replace;
mod walk;
mod written_cards;

pub use self::contents::{Contents, Force, NotWritten};
pub use self::disk::{
    Disk, MOST_BYTES, STANDARD_INPUT, existing, folder_of, has_extension, is_standard_input, name_of, read_source,
};
pub use self::examples::{examples_in, no_examples};
pub use self::gathering::{Gathered, files_under, read_calculator};
pub use self::granted::Granted;
pub use self::lines::InputLines;
pub use self::load::{InputFile, Loaded};
pub use self::opening::{open, open_among, open_for, show_remarks};
pub use self::output::Output;
pub use self::written_cards::WrittenCards;
