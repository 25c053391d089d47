//! libpq's file of passwords, with `host:port:database:user:password` on each line.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

const MAX_BYTES: u64 = 1 << 20;

/// Like libpq, passes over a file that is missing, or open to other users.
pub fn read(path: &Path) -> String {
    let Ok(file) = File::open(path) else { return String::new() };
    #[cfg(unix)]
    if file.metadata().is_ok_and(|found| std::os::unix::fs::MetadataExt::mode(&found) & 0o077 != 0) {
        return String::new();
    }
    io::read_to_string(file.take(MAX_BYTES)).unwrap_or_default()
}

/// The password of the first line whose other fields are these, or `*`.
pub fn find(text: &str, wanted: [&str; 4]) -> Option<String> {
    let lines = text.lines().filter(|line| !line.starts_with('#')).map(fields);
    let mut fitting =
        lines.filter(|line| line.iter().zip(wanted).all(|(field, wanted)| field == "*" || field == wanted));
    fitting.find_map(|line| line.into_iter().nth(wanted.len()))
}

fn fields(line: &str) -> Vec<String> {
    let (mut fields, mut field, mut characters) = (Vec::new(), String::new(), line.chars());
    while let Some(character) = characters.next() {
        match character {
            ':' => fields.push(std::mem::take(&mut field)),
            '\\' => field.push(characters.next().unwrap_or('\\')),
            other => field.push(other),
        }
    }
    fields.push(field);
    fields
}
