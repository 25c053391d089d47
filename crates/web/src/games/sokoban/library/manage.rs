//! A collection's own dialog: its notes, and renaming, exporting and removing it.

use super::super::catalogue::CAMPAIGN;
use super::super::text;
use super::collection::{Collection, Heading, field, with_field};
use super::picker;
use super::progress::Progress;
use crate::browser::element::{El, el};
use crate::browser::{files, spawn};
use crate::language::fill;
use crate::play::Context;
use crate::ui::{dialog, form, icons, toast, widgets};
use crate::worker::{self, Job};
use gezi_client::SavedGame;
use gezi_json::{Json, Object, array};
use gezi_protocol::worker::WriteLevels;

pub fn open(cx: Context, heading: &Heading) {
    let content = el("div");
    if heading.is_own() {
        let renamed = heading.clone();
        content.add(&form::one_line(text::collection_name(), &heading.title(), text::rename(), move |title| {
            renamed.rename(&title);
            picker::show(cx, &renamed.id);
        }));
    }
    content.add(&about(&heading.json));
    let id = heading.id.clone();
    content.add(&export_buttons(text::export_with_solutions(), move |format| {
        let id = id.clone();
        spawn(async move {
            if let Some(collection) = Collection::load(&id).await {
                export(&with_own_solutions(collection).await, format).await;
            }
        });
    }));
    if heading.is_own() {
        let removed = heading.clone();
        content.add(
            &el("div.menu").child(
                &widgets::labelled("button", icons::BIN, text::remove_collection())
                    .on_click(move || confirm_removal(cx, &removed)),
            ),
        );
    }
    dialog::open(&heading.title(), &content);
}

/// The author and notes of a collection or a level.
pub fn about(json: &str) -> El {
    let author = Some(field(json, "author"))
        .filter(|author| !author.is_empty())
        .map(|author| fill(text::by_author(), &[&author]));
    let parts: Vec<String> =
        author.into_iter().chain(Some(field(json, "notes")).filter(|notes| !notes.is_empty())).collect();
    let about = el("p.about").attr("tabindex", "0").text(&parts.join("\n"));
    about.flag("hidden", parts.is_empty());
    about
}

/// A button for each file format.
pub fn export_buttons(name: &str, export: impl Fn(&'static str) + Clone + 'static) -> El {
    let (section, buttons) = widgets::group(name);
    for format in ["sok", "xsb", "slc"] {
        let export = export.clone();
        buttons.add(&el("button.chip").text(&format.to_ascii_uppercase()).on_click(move || export(format)));
    }
    section
}

pub async fn export(collection: &Collection, format: &str) {
    let mut lines = collection.heading.json.clone();
    collection.levels.iter().for_each(|level| lines.extend(["\n", &level.json]));
    match Job::start(&WriteLevels { format: format.into(), collection: lines }, |()| {}).finish().await {
        Ok(file) => files::save(&[&collection.heading.title(), ".", format].concat(), &file.text),
        Err(failure) => toast::warn(worker::explain(&failure, text::export_failed())),
    }
}

async fn with_own_solutions(mut collection: Collection) -> Collection {
    let progress = Progress::load().await;
    for level in &mut collection.levels {
        let Some(best) = progress.best(&level.content_key) else { continue };
        let given = Json::parse(&level.json).ok().and_then(|json| json.get("solutions")?.items());
        let mut solutions: Vec<String> = given.into_iter().flatten().map(|solution| solution.text().into()).collect();
        for outcome in best {
            let Ok(Some(saved)) = SavedGame::load(super::stored::storage(), &outcome.id).await else { continue };
            let moves = saved.session().record().actions().to_owned();
            if !solutions.iter().any(|known| field(known, "moves") == moves) {
                solutions.push(
                    Object::new()
                        .string("title", &format!("Solution {}/{}", outcome.moves, outcome.detail))
                        .string("moves", &moves)
                        .finish(),
                );
            }
        }
        level.json = with_field(&level.json, "solutions", &array(&mut solutions.into_iter()));
    }
    collection
}

fn confirm_removal(cx: Context, heading: &Heading) {
    let (removed, kept) = (heading.clone(), heading.id.clone());
    let remove = el("button.primary").text(text::remove()).on_click(move || {
        removed.remove();
        picker::show(cx, CAMPAIGN);
    });
    let keep = el("button.chip")
        .attr("data-autofocus", "")
        .text(crate::text::cancel())
        .on_click(move || picker::show(cx, &kept));
    let question = el("p").text(&fill(text::remove_question(), &[&heading.title()]));
    dialog::open(
        text::remove_collection(),
        &el("div.stack").child(&question).child(&el("div.choices").child(&remove).child(&keep)),
    );
}
