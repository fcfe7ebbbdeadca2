//! `bind WASM FOLDER` does what the `wasm-bindgen` command does, in a locked version that nobody has to install.

use std::env;
use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [wasm, folder] = &env::args_os().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: bind WASM FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).web(true)?.typescript(true).omit_default_module_path(true).remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}
