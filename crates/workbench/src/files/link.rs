//! A program in the fragment of a link to the page: `v1.`, and then JSON in zlib in URL-safe Base64.

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::GeneralPurpose;
use base64::engine::general_purpose::NO_PAD;
use hp67_compiler::Compiled;
use hp67_compiler::text::printable;
use hp67_machine::{Card, DataCard};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::source::Source;

const VERSION: u32 = 1;
const DAMAGED: &str = "The link is damaged or cut short. Ask for it again, and copy all of it.";
const TOO_LARGE: &str = "The program in the link is larger than the limit of 4 MiB.";
/// The words after a link may have been joined to it, and then its last letter can be any.
const BASE64: GeneralPurpose = GeneralPurpose::new(&URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));
/// The head of zlib at its best compression, in Base64.
const PAYLOAD_START: &str = "eN";
/// A text is searched for no more links than this.
const MOST_LINKS: usize = 50;

#[derive(Serialize, Deserialize)]
struct Linked<P> {
    name: String,
    program: P,
}

/// The fragment for a program in the form in which the page stores it.
pub fn write(name: &str, program: &impl Serialize) -> Result<String, &'static str> {
    let json = serde_json::to_vec(&Linked { name: name.into(), program }).unwrap_or_default();
    if json.len() > Source::MOST_BYTES {
        return Err(TOO_LARGE);
    }
    Ok(format!("v{VERSION}.{}", BASE64.encode(compress_to_vec_zlib(&json, 9))))
}

/// The fragment for a program as source, with the registers that came with it.
pub(crate) fn to_program(program: &Compiled) -> Result<String, &'static str> {
    let words = program.registers.clone().map(|registers| {
        let sides = Card::Data(DataCard { registers, ..DataCard::default() }).sides();
        sides.iter().map(|side| side.words().to_vec()).collect::<Vec<_>>()
    });
    write(&program.title, &serde_json::json!({ "text": program.to_source(), "strict": true, "registers": words }))
}

/// The name and the program. The packed program knows its own end, so anything may follow it.
pub fn read<P: DeserializeOwned>(fragment: &str) -> Result<(String, P), &'static str> {
    let (version, payload) = parts(fragment).ok_or(DAMAGED)?;
    if version > VERSION {
        return Err("The link comes from a newer hp67.");
    }
    let letters = payload.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte)).count();
    // One letter more than a group of four is no byte yet.
    let packed = BASE64.decode(&payload[..letters - usize::from(letters % 4 == 1)]).map_err(|_| DAMAGED)?;
    let json = decompress_to_vec_zlib_with_limit(&packed, Source::MOST_BYTES)
        .map_err(|error| if error.status == TINFLStatus::HasMoreOutput { TOO_LARGE } else { DAMAGED })?;
    let Linked { name, program } = serde_json::from_slice(&json).map_err(|_| DAMAGED)?;
    Ok((printable(&name).chars().take(100).collect(), program))
}

fn parts(fragment: &str) -> Option<(u32, &str)> {
    let (version, payload) = fragment.strip_prefix('v')?.split_once('.')?;
    Some((version.parse().ok()?, payload))
}

/// The fragments of the links in a text, each with whatever follows it. A mail may have broken a link anywhere, quoted
/// its lines, ended them with `=`, or escaped its `#`.
pub fn fragments_in(text: &str) -> Vec<String> {
    let unwrapped: String = text.chars().filter(|&c| c.is_ascii_graphic() && !">|=".contains(c)).collect();
    let unwrapped = unwrapped.replace("%23", "#");
    let pieces = unwrapped.split('#');
    let is_link = |&(page, fragment): &(&str, &str)| {
        parts(fragment).is_some_and(|(_, payload)| payload.starts_with(PAYLOAD_START) || page.ends_with(".html"))
    };
    pieces.clone().zip(pieces.skip(1)).filter(is_link).take(MOST_LINKS).map(|(_, fragment)| fragment.into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const PROGRAM: &str = "LBL A\nx²\nRTN";

    #[test]
    fn a_link_that_is_cut_anywhere_is_refused() {
        let link = write("Square", &PROGRAM).unwrap();
        assert_eq!(read(&link), Ok(("Square".into(), PROGRAM.to_owned())));
        for length in 0..link.len() {
            assert_eq!(read::<String>(&link[..length]), Err(DAMAGED), "{length}");
        }
    }

    #[test]
    fn a_link_unpacks_to_no_more_than_a_file_may_hold() {
        let packed = compress_to_vec_zlib(&vec![b' '; Source::MOST_BYTES + 1], 1);
        assert_eq!(read::<String>(&format!("v1.{}", BASE64.encode(packed))), Err(TOO_LARGE));
        assert_eq!(read::<String>("v2.anything"), Err("The link comes from a newer hp67."));
    }

    #[test]
    fn a_link_is_found_wherever_a_mail_has_broken_it() {
        let link = format!("https://example.org/hp67.html#{}", write("Square", &PROGRAM).unwrap());
        for (at, joint) in (0..link.len()).flat_map(|at| ["\r\n", "\n> > ", "=\n", " "].map(|joint| (at, joint))) {
            let mail = format!("See #v1.2 and <{}{joint}{}>\n{}", &link[..at], &link[at..], &"Love Ann"[..at % 8]);
            let found: Vec<_> = fragments_in(&mail).iter().map(|fragment| read(fragment)).collect();
            assert_eq!(found, [Ok(("Square".into(), PROGRAM.to_owned()))], "{mail}");
        }
    }
}
