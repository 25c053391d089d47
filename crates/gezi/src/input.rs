//! Opens a file, or standard input.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::outcome::Failure;

/// What to call the input in a message.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// Decodes UTF-16, which is what `>` writes in Windows PowerShell, and drops a byte order mark.
pub fn open(path: &Path) -> io::Result<impl BufRead + use<>> {
    let mut source = source(path)?;
    let mut start = Vec::new();
    source.by_ref().take(2).read_to_end(&mut start)?;
    let unmarked = match start[..] {
        [1..=0x7f, 0] => Some(UTF_16LE),
        [0, 1..=0x7f] => Some(UTF_16BE),
        _ => None,
    };
    let decoded = DecodeReaderBytesBuilder::new()
        .encoding(unmarked)
        .utf8_passthru(true)
        .strip_bom(true)
        .build(Cursor::new(start).chain(source));
    Ok(BufReader::with_capacity(1 << 16, decoded))
}

/// All of the input, which is read no further than its limit.
pub fn read_bytes(path: &Path, max_bytes: usize) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    let read = source(path).and_then(|source| source.take(max_bytes as u64 + 1).read_to_end(&mut bytes));
    if read.map_err(|error| Failure::CannotRun(format!("cannot read {}: {error}", name(path))))? > max_bytes {
        return Err(Failure::WrongInput(format!("{} is larger than the limit of {} MiB", name(path), max_bytes >> 20)));
    }
    Ok(bytes)
}

fn source(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}
