//! The catalogue's work on all cores, with its progress on a terminal.

use std::path::PathBuf;

use hp67_workbench::Remarks;
use hp67_workbench::catalog::{Stage, Workers};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use crate::files::Gathered;

pub struct AllCores;

impl AllCores {
    pub fn gather(&self, found: &[Result<PathBuf, Remarks>]) -> Gathered {
        with_progress("opening files", found, Gathered::from).into_iter().collect()
    }
}

impl Workers for AllCores {
    fn map<T: Sync, R: Send>(&self, stage: Stage, items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
        let doing = match stage {
            Stage::Pairing => "pairing sides",
            Stage::Reading => "reading programs",
            Stage::Testing => "running examples",
            Stage::Comparing => "looking for near copies",
            Stage::Publishing => "making pages",
        };
        with_progress(doing, items, work)
    }
}

fn with_progress<'i, T: Sync, R: Send>(
    doing: &'static str,
    items: &'i [T],
    work: impl Fn(&'i T) -> R + Sync,
) -> Vec<R> {
    // It draws nothing where standard error is no terminal.
    let bar = ProgressBar::new(items.len() as u64).with_message(doing);
    if let Ok(style) = ProgressStyle::with_template("{bar:20} {pos} of {len}, {wide_msg}") {
        bar.set_style(style);
    }
    bar.tick();
    let results = items.par_iter().map(&work).inspect(|_| bar.inc(1)).collect();
    bar.finish_and_clear();
    results
}
