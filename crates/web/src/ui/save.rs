//! Hands a text to the player to keep: as a file or, inside an app that saves no files, to copy.

use super::{copy, dialog};
use crate::browser::element::el;
use crate::browser::files;
use crate::text;

pub fn text_file(name: &str, content: &str) {
    if files::can_be_saved() {
        return files::save(name, content);
    }
    let content = el("div").child(&el("p.group").text(text::app_saves_no_files())).child(&copy::section(name, content));
    dialog::open(text::keep_as_text(), &content);
}
