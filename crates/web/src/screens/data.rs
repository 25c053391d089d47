//! Exporting everything, and opening an export or a shared game's file.

use super::errors;
use crate::browser::element::{El, el};
use crate::browser::files::{self, ReadError};
use crate::browser::spawn;
use crate::language::{count, fill};
use crate::play::{Context, account, export};
use crate::ui::{appearance, choices, dialog, icons, toast, widgets};
use crate::{host, settings, text};
use gezi_client::NotStored;
use gezi_client::transfer::{self, FORMAT, ImportError, MAX_BYTES};
use gezi_json::Json;
use gezi_rules::{Record, Session};
use web_sys::File;

/// Browsers refuse longer addresses.
const MAX_FRAGMENT_BYTES: usize = 1_000_000;

pub fn buttons(cx: Context) -> El {
    let export =
        widgets::labelled("button", icons::DOWNLOAD, text::export_all()).on_click(move || export::everything(cx));
    let [import, input] =
        files::chooser(widgets::labelled("button", icons::UPLOAD, text::import_file()), move |files| {
            spawn(async move {
                if let Err(reason) = open(cx, &files[0]).await {
                    toast::warn(&fill(text::import_failed(), &[&reason]));
                }
            });
        });
    let paste = widgets::labelled("button", icons::PENCIL, text::import_text()).on_click(move || ask_for_text(cx));
    let menu = el("div.menu");
    if host::has_leaderboards() {
        menu.add(&widgets::labelled("button", icons::DEVICES, account::label()).on_click(move || account::open(cx)));
    }
    menu.child(&export).child(&import).child(&input).child(&paste)
}

/// For an export that was copied, where no file could be saved.
fn ask_for_text(cx: Context) {
    let field = el("textarea").attr("rows", "5").attr("aria-label", text::pasted_export()).attr("data-autofocus", "");
    let (typed, error) = (field.clone(), el("p.error").attr("role", "alert"));
    let shown = error.clone();
    let import = el("button.primary").text(text::import()).on_click(move || {
        let (content, shown) = (typed.value(), shown.clone());
        shown.clear();
        spawn(async move { shown.set_text(&take(cx, &content).await.err().unwrap_or_default()) });
    });
    let content = el("div.stack").child(&el("p.note").text(text::pasted_export())).child(&field);
    dialog::open(text::import_text(), &content.child(&error).child(&import));
}

async fn open(cx: Context, file: &File) -> Result<(), String> {
    let bytes = files::read(file, MAX_BYTES).await.map_err(|error| match error {
        ReadError::TooLarge => count(text::file_too_large(), &[MAX_BYTES as u64 >> 20]),
        ReadError::Unreadable => text::file_unreadable().into(),
    })?;
    let content = String::from_utf8(bytes.to_vec()).map_err(|_| text::not_an_export())?;
    take(cx, &content).await
}

async fn take(cx: Context, content: &str) -> Result<(), String> {
    if content.len() > MAX_BYTES {
        return Err(count(text::file_too_large(), &[MAX_BYTES as u64 >> 20]));
    }
    let json = Json::parse_around_records(content.trim_start_matches('\u{feff}'))
        .map_err(|error| [text::not_an_export(), " ", &errors::of_json(&error)].concat())?;
    match json.get_string("format") {
        Some(format) if format == FORMAT => merge(cx, json).await,
        _ if json.get("game").is_some() => open_record(cx, json),
        _ => Err(text::not_an_export().into()),
    }
}

fn open_record(cx: Context, json: Json) -> Result<(), String> {
    let record = Record::from_json(json.text()).and_then(|record| Session::replay(&record).map(|_| record));
    let link = Some(record.map_err(|error| errors::of_record(&error))?.to_link())
        .filter(|link| link.len() <= MAX_FRAGMENT_BYTES);
    cx.go(&link.ok_or_else(|| count(text::file_too_large(), &[1]))?);
    Ok(())
}

async fn merge(cx: Context, json: Json<'_>) -> Result<(), String> {
    toast::tell(text::importing());
    let merged = transfer::import(&cx.client, json).await.map_err(|error| match error {
        ImportError::Newer => text::export_newer().into(),
        ImportError::Damaged(place, cause) => {
            fill(text::export_damaged(), &[&place, &cause.as_ref().map(errors::of_record).unwrap_or_default()])
        }
        ImportError::TooManyActions => text::export_too_long().into(),
        ImportError::NotRead => text::not_read().into(),
        ImportError::NotStored(NotStored::NoRoom) => text::import_no_room().into(),
        ImportError::NotStored(NotStored::Outdated) => text::import_outdated().into(),
    })?;
    merged
        .settings
        .iter()
        .filter(|(key, _)| settings::stored(key).is_none())
        .for_each(|(key, value)| choices::store(key, value));
    settings::detect_language();
    appearance::apply();
    dialog::close();
    cx.reload();
    toast::tell(&count(text::imported(), &[merged.games]));
    Ok(())
}
