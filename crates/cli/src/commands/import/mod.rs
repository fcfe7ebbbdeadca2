//! `hp67 import`

mod examples;
mod pages;
mod programs;
mod questions;
mod reading;
mod sheets;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;
use hp67_compiler::import::Imported;
use hp67_compiler::{Filling, ReadOptions};
use hp67_machine::Model;
use hp67_workbench::{Remarks, SaveFormat};
use serde_json::json;

use self::pages::PageChoice;
use crate::arguments::{Forcing, model};
use crate::failure::{Failure, note, print, to_standard_error};
use crate::files::{Contents, Force, interrupts, is_standard_input};

#[derive(Args)]
pub struct ImportOptions {
    /// Text files, pictures or PDFs, or - for standard input. Several files are read as the pages of one listing
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The .hp67 file to write [default: standard output]
    #[arg(short, long, value_name = "FILE", value_parser = source_name)]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: Forcing,
    /// The pages to take from a PDF, such as 3-5 or 2,4
    #[arg(long)]
    pages: Option<PageChoice>,
    /// Decide uncertain steps by trying their choices on this transcript or page with examples. Repeatable
    #[arg(long, value_name = "FILE")]
    example: Vec<PathBuf>,
    /// Print the likeliest steps and the uncertain ones as JSON, and ask no questions
    #[arg(long)]
    json: bool,
    /// Take the Nth listing of a text that holds several
    #[arg(long, value_name = "N")]
    listing: Option<usize>,
    /// Read the listing as this model's, if its key codes fit both or its text names another calculator
    #[arg(long, value_parser = model())]
    model: Option<Model>,
}

fn source_name(name: &str) -> Result<PathBuf, &'static str> {
    let is_source = SaveFormat::of_name(name) == Some(SaveFormat::Source);
    is_source.then(|| name.into()).ok_or("the extension must be .hp67, as only source can mark a step")
}

pub fn import(options: &ImportOptions) -> Result<(), Failure> {
    let mut inputs = [&options.files[..], &options.example].concat();
    if let Some(output) = &options.output {
        interrupts::watch();
        Contents::one(output, Vec::new()).spare(&inputs)?;
    }
    let reading = ReadOptions::default().with_listing(options.listing).with_model(options.model);
    let mut imported = reading::read(&options.files, options.pages.as_ref(), &reading)?;
    if !options.example.is_empty() {
        inputs.extend(examples::settle(&mut imported, &options.example)?);
    }
    let write = |imported: &Imported, force: Force| -> Result<(), Remarks> {
        let Some(output) = &options.output else { return Ok(()) };
        Contents::one(output, imported.to_source().into()).write(&inputs, force)?.into_iter().for_each(note);
        Ok(())
    };
    write(&imported, options.force.given())?;
    let has_user =
        io::stdin().is_terminal() && io::stderr().is_terminal() && !inputs.iter().any(|path| is_standard_input(path));
    if has_user && !options.json && imported.tally().to_check > 0 {
        // The file is the one that has just been written.
        questions::ask(&mut imported, |imported| write(imported, Force::Given))?;
    }
    if options.json {
        print(&reply(&imported))?;
    } else if options.output.is_none() {
        print(&imported.to_source())?;
    }
    to_standard_error(&format!("{}\n", imported.tally()));
    Ok(())
}

fn reply(imported: &Imported) -> String {
    let codes: String = imported.codes().iter().map(|code| format!("{:02x}", code.byte())).collect();
    let doubts = imported.doubts().into_iter().map(|doubt| {
        let choices: Vec<String> = doubt.choices.iter().map(Filling::to_string).collect();
        json!({"step": doubt.step, "text": doubt.as_read, "choices": choices})
    });
    let tally = imported.tally();
    let reply = json!({"codes": codes, "doubts": Vec::from_iter(doubts), "corrected": tally.corrected, "settled": tally.settled});
    format!("{reply}\n")
}
