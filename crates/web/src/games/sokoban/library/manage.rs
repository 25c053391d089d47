//! A collection's own dialog: its notes, and renaming, exporting and removing it or one of its levels.

use super::super::catalogue::{self, CAMPAIGN};
use super::super::text;
use super::collection::{self, if_read, library, or_tell};
use super::picker;
use super::thumbnail::{pictured, thumbnail};
use crate::browser::element::{El, el};
use crate::browser::spawn;
use crate::language::fill;
use crate::play::Context;
use crate::ui::{dialog, form, icons, toast, widgets};
use crate::worker::{self, Job};
use gezi_client::NotRead;
use gezi_client::levels::{Collection, Progress, can_change};
use gezi_client::levels::{bookmarks, shortened};
use gezi_protocol::worker::WriteLevels;
use std::rc::Rc;

pub fn open(cx: Context, shown: &Rc<Collection>) {
    let (heading, content) = (&shown.heading, el("div"));
    let (title, is_own) = (collection::title(heading), collection::is_own(&heading.id));
    if is_own {
        let id = heading.id.clone();
        let rename = move |title| spawn(rename(cx, id.clone(), title));
        content.add(&form::one_line(text::collection_name(), &title, text::rename(), rename));
    }
    content.add(&about(&|name| heading.text(name)));
    let exported = shown.clone();
    content.add(&export_buttons(text::export_with_solutions(), move |format| {
        let collection = Collection::clone(&exported);
        spawn(async move {
            if let Some(collection) = if_read(with_own_solutions(cx, collection).await) {
                export(&collection, format).await;
            }
        });
    }));
    if can_change(&heading.id) {
        content.add(&removable_levels(cx, shown));
    }
    if is_own {
        let (id, title) = (heading.id.clone(), title.clone());
        let remove = move || confirm_removal(cx, &id, None, &title);
        let button = widgets::labelled("button", icons::BIN, text::remove_collection()).on_click(remove);
        content.add(&el("div.menu").child(&button));
    }
    dialog::open(&title, &content);
}

/// The author and notes of a collection or a level, which `text_of` gives by name.
pub fn about(text_of: &dyn Fn(&str) -> String) -> El {
    let given = |name| Some(text_of(name)).filter(|words| !words.is_empty());
    let author = given("author").map(|author| fill(text::by_author(), &[&author]));
    let parts: Vec<String> = author.into_iter().chain(given("notes")).collect();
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
    match Job::start(&WriteLevels { format: format.into(), collection: collection.to_lines() }, |()| {}).finish().await
    {
        Ok(file) => {
            crate::ui::save::text_file(&[&collection::title(&collection.heading), ".", format].concat(), &file.text)
        }
        Err(failure) => toast::warn(worker::explain(&failure, text::export_failed())),
    }
}

/// Asks before something is lost. Each answer is a button, and the last one is the safe way out.
pub fn ask(title: &str, question: &str, answers: &[El]) {
    let choices = el("div.choices");
    answers.iter().for_each(|answer| choices.add(answer));
    answers.last().into_iter().for_each(|way_out| way_out.flag("data-autofocus", true));
    dialog::open(title, &el("div.stack").child(&el("p.question").text(question)).child(&choices));
}

async fn with_own_solutions(cx: Context, mut collection: Collection) -> Result<Collection, NotRead> {
    Progress::load(&cx.client).await?.add_best_to(&cx.client, &mut collection).await?;
    shortened::add_to(&cx.client, &mut collection).await?;
    bookmarks::add_saved_games_to(&cx.client, &mut collection).await?;
    Ok(collection)
}

async fn rename(cx: Context, id: String, title: String) {
    if or_tell(library(cx).rename(&id, &title).await).is_some() {
        picker::show(cx, &id);
    }
}

fn removable_levels(cx: Context, collection: &Collection) -> El {
    let list = el("div.pictured");
    for (index, level) in collection.levels.iter().enumerate() {
        let name = catalogue::numbered(index, &level.text("title"));
        let row = pictured("div", &thumbnail(&level.text("board")), &name, "");
        let (id, key) = (collection.heading.id.clone(), level.content_key.clone());
        let remove = widgets::icon_only("button", icons::BIN, &fill(text::remove_named(), &[&name]));
        list.add(&el("div").child(&row).child(&remove.on_click(move || confirm_removal(cx, &id, Some(&key), &name))));
    }
    el("div.group").child(&el("h3").text(text::levels())).child(&list)
}

/// Of the level with this content key, or else of the whole collection.
fn confirm_removal(cx: Context, id: &str, level: Option<&str>, name: &str) {
    let title = if level.is_some() { text::remove_level() } else { text::remove_collection() };
    let (kept, id, level) = (id.to_owned(), id.to_owned(), level.map(String::from));
    let answers = [
        el("button.primary").text(text::remove()).on_click(move || spawn(remove(cx, id.clone(), level.clone()))),
        el("button.chip").text(crate::text::cancel()).on_click(move || picker::show(cx, &kept)),
    ];
    ask(title, &fill(text::remove_question(), &[name]), &answers);
}

async fn remove(cx: Context, id: String, level: Option<String>) {
    let removed = match level {
        Some(content_key) => library(cx).remove_level(&id, &content_key).await,
        None => library(cx).remove(&id).await,
    };
    if or_tell(removed).is_some() {
        let is_gone = library(cx).collection(&id).await == Ok(None);
        picker::show(cx, if is_gone { CAMPAIGN } else { &id });
    }
}
