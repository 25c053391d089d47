//! Brings levels in from files or a pasted text. The worker reads them.

use super::super::text;
use super::collection::{self, library};
use super::report::Report;
use super::{moves, numeric, problems, words};
use crate::browser::element::{El, el};
use crate::browser::files::{self, ReadError};
use crate::browser::spawn;
use crate::language::count;
use crate::play::Context;
use crate::ui::{dialog, icons, toast, widgets};
use crate::worker::{self, Job};
use gezi_client::levels::Collection;
use gezi_levels::MAX_FILE_BYTES;
use gezi_protocol::worker::{FileContent, ReadLevels};
use js_sys::{Array, Uint8Array};
use web_sys::File;

const MAX_FILES: usize = 200;
/// Their solutions stay in memory until the player has said whose they are.
const MAX_BYTES_IN_ALL: usize = 128 << 20;

pub fn open(cx: Context) {
    let [button, input] =
        files::chooser(widgets::labelled("button.primary", icons::UPLOAD, text::open_file()), move |files| {
            spawn(read_files(cx, files))
        });
    input.flag("multiple", true);
    let pasted = paste_field(text::paste_here(), "6").attr("wrap", "off");
    let typed = pasted.clone();
    let add = el("button.chip").text(text::add_pasted()).on_click(move || spawn(read_text(cx, typed.value())));
    let content = el("div.stack")
        .child(&el("p.note").text(text::formats()))
        .child(&button)
        .child(&input)
        .child(&pasted)
        .child(&add);
    dialog::open(text::add_levels(), &content);
}

/// A field for text that is pasted rather than written.
pub fn paste_field(label: &str, rows: &str) -> El {
    el("textarea.rows")
        .attr("rows", rows)
        .attr("spellcheck", "false")
        .attr("autocapitalize", "off")
        .attr("aria-label", label)
        .attr("placeholder", label)
}

pub async fn read_dropped(cx: Context, files: Array) {
    read_files(cx, files::listed(&files)).await;
}

async fn read_files(cx: Context, files: Vec<File>) {
    if files.len() > MAX_FILES {
        return toast::warn(&count(words::too_many_files(), &[files.len() as u64, MAX_FILES as u64]));
    }
    let (mut report, mut room) = (Report::default(), MAX_BYTES_IN_ALL);
    for file in files {
        let name = file.name();
        report.begin(&name);
        match files::read(&file, MAX_FILE_BYTES.min(room)).await {
            Ok(bytes) => {
                room = room.saturating_sub(bytes.length() as usize);
                read(cx, &bytes, name.rsplit_once('.').map_or(&name, |(stem, _)| stem), &mut report).await;
            }
            Err(ReadError::TooLarge) if file.size() > MAX_FILE_BYTES as f64 => report.fail(&problems::too_large()),
            Err(ReadError::TooLarge) => report.fail(&count(words::too_much(), &[MAX_BYTES_IN_ALL as u64 >> 20])),
            Err(ReadError::Unreadable) => report.fail(crate::text::file_unreadable()),
        }
    }
    report.show(cx);
}

/// A text pasted over the game is moves to play, or else levels.
pub async fn read_pasted(cx: Context, pasted: String) {
    let is_moves = pasted.trim().is_empty() || gezi_levels::pasted_moves(&pasted).is_some();
    if dialog::is_open() || !is_moves {
        read_text(cx, pasted).await;
    } else if let Err(reason) = moves::enter(&pasted) {
        toast::warn(&reason);
    }
}

async fn read_text(cx: Context, pasted: String) {
    if pasted.len() > MAX_FILE_BYTES {
        return toast::warn(&problems::too_large());
    }
    let mut report = Report::default();
    report.begin("");
    read(cx, &Uint8Array::from(pasted.as_bytes()), text::pasted_levels(), &mut report).await;
    report.show(cx);
}

/// `name` is for a collection that has no title.
async fn read(cx: Context, bytes: &Uint8Array, name: &str, report: &mut Report) {
    toast::tell(text::reading());
    let answer = Job::start_with_bytes(&ReadLevels::default(), bytes, |()| {}).finish().await;
    toast::withdraw(text::reading());
    let (collection, broken, doubts) = match answer {
        Ok(FileContent::Levels { collection, broken, doubts }) => (Collection::from_lines(&collection), broken, doubts),
        Ok(FileContent::Maps(maps)) => {
            return match numeric::Maps::checked(maps, name) {
                Some(maps) => report.add_maps(maps),
                None => report.fail(text::no_levels()),
            };
        }
        Ok(FileContent::Refused { reason, .. }) => return report.refuse(&problems::refusal(&reason)),
        Err(failure) => return report.fail(worker::explain(&failure, crate::text::file_unreadable())),
    };
    if !collection.levels.is_empty() {
        if let Err(refusal) = library(cx).add(&collection, name).await {
            return report.fail(collection::why_not(refusal));
        }
        report.add(collection);
    } else if broken.is_empty() {
        return report.fail(text::no_levels());
    }
    report.note(&broken, &doubts);
}
