//! Zip files, unpacked in memory and within limits, and packed.

use std::io::Write;
use std::path::Path;

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use rawzip::path::ZipFilePath;
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, DataDescriptorOutput, ZipArchive, ZipArchiveWriter};
use rawzip::{ZipFileHeaderRecord, ZipSliceArchive};

use super::remarks::Remarks;
use super::source::Source;

/// The most files and folders in a zip.
pub const MOST_ENTRIES: usize = 50_000;
/// The most bytes of a zip, packed or unpacked.
pub const MOST_BYTES: usize = 256 << 20;

const TOO_LARGE: &str = "the zip holds more than the limit of 256 MiB: unpack it, and give the folder";
const NO_ZIP: &str = "the zip is damaged or cut short";

/// The upper half of code page 437, in which a zip has the names that are not UTF-8.
const OLD_LETTERS: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
    └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}";

/// The name decides, since the documents of office programs are zips too.
pub fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// Whether a path inside a collection is hidden, or in a hidden folder. What macOS adds to a zip is.
pub fn is_hidden(path: &Path) -> bool {
    path.iter().any(|part| part.as_encoded_bytes().starts_with(b".") || part == "__MACOSX")
}

/// The files of a zip whose paths in it are wanted, each as if the zip were a folder. No path leads outside that.
///
/// A file that is too large is cut just past the limit of a [`Source`], so that opening it says so.
pub fn unpack(zip: &Source, is_wanted: impl Fn(&Path) -> bool) -> Vec<Result<Source, Remarks>> {
    let refused = |why: &str| vec![Err(Remarks::error(zip.name(), why))];
    if zip.bytes().len() > MOST_BYTES {
        return refused(TOO_LARGE);
    }
    let Ok(archive) = ZipArchive::from_slice(zip.bytes()) else { return refused(NO_ZIP) };
    let entries = match entries_of(&archive) {
        Ok(entries) => entries,
        Err(why) => return refused(why),
    };
    let files = entries.iter().filter(|entry| !entry.mode().is_symlink());
    let named = files.filter_map(|entry| Some((path_of(entry)?, entry)));
    let file = |(path, entry): (String, &ZipFileHeaderRecord)| {
        let name = format!("{}/{path}", zip.name());
        let bytes = match is_zip(Path::new(&path)) {
            true => Err("a zip inside a zip is not opened: unpack the outer one"),
            false => contents(&archive, entry),
        };
        Ok(Source::new(&name, bytes.map_err(|why| Remarks::error(&name, why))?).with_path(zip.path().join(path)))
    };
    named.filter(|(path, _)| is_wanted(Path::new(path))).map(file).collect()
}

type Archive<'z> = ZipSliceArchive<&'z [u8]>;

/// Nothing is unpacked before the list is known to keep to the limits, and no file beyond the size that it states.
fn entries_of<'a>(archive: &'a Archive) -> Result<Vec<ZipFileHeaderRecord<'a>>, &'static str> {
    let entries: Vec<_> = archive.entries().take(MOST_ENTRIES + 1).collect::<Result<_, _>>().map_err(|_| NO_ZIP)?;
    let total = |size: fn(&ZipFileHeaderRecord<'a>) -> u64| entries.iter().map(size).fold(0, u64::saturating_add);
    if entries.len() > MOST_ENTRIES {
        return Err("the zip has more entries than the limit of 50,000: unpack it, and give the folder");
    }
    if total(ZipFileHeaderRecord::uncompressed_size_hint) > MOST_BYTES as u64 {
        return Err(TOO_LARGE);
    }
    // Entries that share their bytes would have them unpacked over and over.
    let overlap = total(ZipFileHeaderRecord::compressed_size_hint) > archive.get_ref().len() as u64;
    let are_missing = (entries.len() as u64) < archive.entries_hint();
    if overlap || are_missing { Err(NO_ZIP) } else { Ok(entries) }
}

/// A folder has none.
fn path_of(entry: &ZipFileHeaderRecord) -> Option<String> {
    let bytes = entry.file_path().as_bytes();
    let letter = |&byte: &u8| byte.checked_sub(0x80).and_then(|at| OLD_LETTERS.chars().nth(at.into()));
    let old_name = || bytes.iter().map(|byte| letter(byte).unwrap_or(char::from(*byte))).collect();
    let name: String = str::from_utf8(bytes).map_or_else(|_| old_name(), String::from);
    (!name.ends_with(['/', '\\'])).then(|| ZipFilePath::from_str(&name).as_str().into())
}

fn contents(archive: &Archive, entry: &ZipFileHeaderRecord) -> Result<Vec<u8>, &'static str> {
    const DAMAGED: &str = "its part of the zip is damaged";
    if entry.flags().is_encrypted() {
        return Err("it is locked with a password: unpack the zip first");
    }
    let packed = archive.get_entry(entry.wayfinder()).map_err(|_| DAMAGED)?.data();
    let stated = entry.uncompressed_size_hint() as usize;
    let most = stated.min(Source::MOST_BYTES + 1);
    let bytes = match entry.compression_method() {
        CompressionMethod::STORE => packed[..most.min(packed.len())].to_vec(),
        CompressionMethod::DEFLATE => decompress_to_vec_with_limit(packed, most).unwrap_or_else(|cut| cut.output),
        _ => return Err("it is packed in a way that hp67 does not know: unpack the zip first"),
    };
    let is_sound = bytes.len() > Source::MOST_BYTES || rawzip::crc32(&bytes) == entry.crc32();
    is_sound.then_some(bytes).ok_or(DAMAGED)
}

/// A zip of these files. Their date is in seconds since 1970.
pub fn pack(files: &[(String, Vec<u8>)], date: u64) -> Vec<u8> {
    let date = UtcDateTime::from_unix(date as i64);
    let write = || {
        let mut archive = ZipArchiveWriter::new(Vec::new());
        for (name, bytes) in files {
            let file = archive.new_file(name).compression_method(CompressionMethod::DEFLATE).last_modified(date);
            let (mut entry, _) = file.start()?;
            entry.write_all(&compress_to_vec(bytes, 6))?;
            entry.finish(DataDescriptorOutput::new(rawzip::crc32(bytes), bytes.len() as u64))?;
        }
        archive.finish()
    };
    write().expect("writing to memory cannot fail")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
        pack(&files.iter().map(|&(name, bytes)| (name.into(), bytes.into())).collect::<Vec<_>>(), 0)
    }

    /// The name and length of each file, or what is said of it.
    fn opened(zip: Vec<u8>) -> Vec<String> {
        let words = |file: Source| format!("{} {}", file.name(), file.bytes().len());
        let files = unpack(&Source::new("z.zip", zip), |path| !is_hidden(path));
        files.into_iter().map(|file| file.map_or_else(|why| why.to_string(), words)).collect()
    }

    fn replaced(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
        while let Some(at) = bytes.windows(old.len()).position(|window| window == old) {
            bytes[at..at + old.len()].copy_from_slice(new);
        }
        bytes
    }

    /// With another unpacked size in the list of its entries.
    fn stating(size: u32) -> Vec<u8> {
        let mut bytes = zip(&[("a", &[b'1'; 1_000])]);
        let list = bytes.windows(4).position(|window| window == b"PK\x01\x02").unwrap();
        bytes[list + 24..list + 28].copy_from_slice(&size.to_le_bytes());
        bytes
    }

    #[test]
    fn files_come_back_under_the_name_of_the_zip() {
        let files: [(&str, &[u8]); 4] = [("é/a.txt", b"LBL A"), ("b", b""), ("__MACOSX/._b", b"1"), ("in.zip", b"")];
        let inner = "z.zip/in.zip: a zip inside a zip is not opened: unpack the outer one";
        assert_eq!(opened(zip(&files)), ["z.zip/é/a.txt 5", "z.zip/b 0", inner]);
    }

    #[test]
    fn any_name_stays_inside() {
        for (name, path) in
            [(&b"../../x"[..], "x"), (b"/tmp/x1", "tmp/x1"), (b"C:\\..\\x", "x"), (b"Gr\x94\xe1e.x", "Größe.x")]
        {
            let bytes = replaced(zip(&[("nnnnnnn", b"1")]), b"nnnnnnn", name);
            assert_eq!(opened(bytes), [format!("z.zip/{path} 1")]);
        }
    }

    #[test]
    fn sizes_are_held_to_the_limits_and_to_what_is_stated() {
        assert_eq!(opened(stating(1_000)), ["z.zip/a 1000"]);
        assert_eq!(opened(stating(10)), ["z.zip/a: its part of the zip is damaged"]);
        assert_eq!(opened(stating(MOST_BYTES as u32 + 1)), [format!("z.zip: {TOO_LARGE}")]);
        assert_eq!(opened(zip(&[("a", &vec![0; Source::MOST_BYTES + 9])])), ["z.zip/a 4194305"]);
    }

    #[test]
    fn a_zip_that_is_cut_anywhere_is_refused() {
        let whole = zip(&[("a", b"LBL A")]);
        for length in 0..whole.len() {
            assert_eq!(opened(whole[..length].into()), [format!("z.zip: {NO_ZIP}")]);
        }
    }
}
