//! Exporting everything, and opening an export or a shared game's file.

use crate::browser::element::{El, el};
use crate::browser::files::{self, ReadError};
use crate::browser::{spawn, time};
use crate::language::{count, fill};
use crate::play::Context;
use crate::ui::{appearance, choices, dialog, icons, toast, widgets};
use crate::{settings, text};
use gezi_client::NotStored;
use gezi_client::transfer::{self, FORMAT, ImportError, MAX_BYTES};
use gezi_json::Json;
use gezi_rules::{Record, Session};
use web_sys::File;

/// Browsers refuse longer addresses.
const MAX_FRAGMENT_BYTES: usize = 1_000_000;

pub fn buttons(cx: Context) -> El {
    let export = widgets::labelled("button", icons::DOWNLOAD, text::export_all()).on_click(move || {
        spawn(async move {
            let Ok(json) = transfer::export(&cx.client, &settings::to_json()).await else {
                return toast::warn(text::not_read());
            };
            files::save(&format!("gezi-{}.json", time::today()), &json);
        });
    });
    let [import, input] =
        files::chooser(widgets::labelled("button", icons::UPLOAD, text::import_file()), move |file| {
            spawn(async move {
                if let Err(reason) = open(cx, &file).await {
                    toast::warn(&fill(text::import_failed(), &[&reason]));
                }
            });
        });
    el("div.menu").child(&export).child(&import).child(&input)
}

async fn open(cx: Context, file: &File) -> Result<(), String> {
    let bytes = files::read(file, MAX_BYTES).await.map_err(|error| match error {
        ReadError::TooLarge => count(text::file_too_large(), &[MAX_BYTES as u64 >> 20]),
        ReadError::Unreadable => text::file_unreadable().into(),
    })?;
    let content = String::from_utf8(bytes.to_vec()).map_err(|_| text::not_an_export())?;
    let json = Json::parse_around_records(content.trim_start_matches('\u{feff}'))
        .map_err(|error| [text::not_an_export(), " ", &error.to_string()].concat())?;
    match json.get_string("format") {
        Some(format) if format == FORMAT => merge(cx, json).await,
        _ if json.get("game").is_some() => open_record(cx, json),
        _ => Err(text::not_an_export().into()),
    }
}

fn open_record(cx: Context, json: Json) -> Result<(), String> {
    let record = Record::from_json(json.text()).and_then(|record| Session::replay(&record).map(|_| record));
    let link =
        Some(record.map_err(|error| error.to_string())?.to_link()).filter(|link| link.len() <= MAX_FRAGMENT_BYTES);
    cx.go(&link.ok_or_else(|| count(text::file_too_large(), &[1]))?);
    Ok(())
}

async fn merge(cx: Context, json: Json<'_>) -> Result<(), String> {
    toast::tell(text::importing());
    let merged = transfer::import(&cx.client, json).await.map_err(|error| match error {
        ImportError::Newer => text::export_newer().into(),
        ImportError::Damaged(place, cause) => {
            let cause = cause.map_or(String::new(), |cause| [" (", &cause.to_string(), ")"].concat());
            fill(text::export_damaged(), &[&(place + &cause)])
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
