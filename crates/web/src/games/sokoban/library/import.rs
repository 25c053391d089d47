//! Brings levels in from a file or a pasted text. The worker reads them.

use super::super::text;
use super::collection::{library, or_tell};
use super::{moves, numeric, picker, problems};
use crate::browser::element::{El, el};
use crate::browser::files::{self, ReadError};
use crate::browser::spawn;
use crate::play::Context;
use crate::ui::{dialog, icons, toast, widgets};
use crate::worker::{self, Job};
use gezi_client::levels::Collection;
use gezi_levels::MAX_FILE_BYTES;
use gezi_protocol::worker::{FileContent, ReadLevels};
use js_sys::Uint8Array;
use web_sys::File;

pub fn open(cx: Context) {
    let [button, input] =
        files::chooser(widgets::labelled("button.primary", icons::UPLOAD, text::open_file()), move |file| {
            spawn(read_file(cx, file))
        });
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

pub async fn read_file(cx: Context, file: File) {
    let name = file.name();
    match files::read(&file, MAX_FILE_BYTES).await {
        Ok(bytes) => read(cx, &bytes, name.rsplit_once('.').map_or(&name, |(stem, _)| stem)).await,
        Err(ReadError::TooLarge) => toast::warn(&problems::too_large()),
        Err(ReadError::Unreadable) => toast::warn(crate::text::file_unreadable()),
    }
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
    read(cx, &Uint8Array::from(pasted.as_bytes()), text::pasted_levels()).await;
}

async fn read(cx: Context, bytes: &Uint8Array, name: &str) {
    toast::tell(text::reading());
    let answer = Job::start_with_bytes(&ReadLevels::default(), bytes, |()| {}).finish().await;
    toast::withdraw(text::reading());
    let (collection, broken, doubts) = match answer {
        Ok(FileContent::Levels { collection, broken, doubts }) => (collection, broken, doubts),
        Ok(FileContent::Maps(maps)) => return numeric::open(cx, maps, name),
        Ok(FileContent::Refused { reason, .. }) => return toast::warn(&problems::refusal(&reason)),
        Err(failure) => return toast::warn(worker::explain(&failure, crate::text::file_unreadable())),
    };
    let collection = Collection::from_lines(&collection);
    let id = (!collection.levels.is_empty()).then(|| collection.heading.id.clone());
    if id.is_some() && or_tell(library(cx).add(&collection, name).await).is_none() {
        return;
    }
    match id {
        Some(id) if broken.is_empty() && doubts.is_empty() => picker::show(cx, &id),
        None if broken.is_empty() => toast::warn(text::no_levels()),
        _ => problems::report(cx, id, &broken, &doubts),
    }
}
