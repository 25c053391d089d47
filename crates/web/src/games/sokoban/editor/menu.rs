//! What can be done with a draft: resizing, trying, saving, exporting and sharing.

use super::super::library::collection::{self, Collection, Heading, Level, MINE};
use super::super::library::manage;
use super::super::text;
use super::{Draft, Editor};
use crate::browser::element::{El, el};
use crate::browser::spawn;
use crate::play::{Context, share};
use crate::ui::{copy, dialog, form, icons, screen, toast, widgets};
use gezi_rules::Record;
use gezi_rules::sokoban::{KIND, MAX_SIDE, setup};

const MIN_SIDE: usize = 3;

pub fn open(cx: Context) {
    let Some(draft) = screen::with(|editor: &mut Editor| editor.draft.clone()) else { return };
    let (content, menu) = (el("div").child(&size_form(&draft)), el("div.menu"));
    match draft.finished() {
        Some(board) => {
            let (saved, exported) = (board.clone(), board.clone());
            content.add(&form::one_line(text::level_title(), "", text::save_level(), move |title| {
                spawn(save(title, saved.clone()))
            }));
            content.add(&copy::section(text::as_text(), &board));
            content.add(&manage::export_buttons(text::export(), move |format| {
                let alone = Collection {
                    heading: Heading::titled(MINE, text::untitled()),
                    levels: vec![Level::new("", &exported)],
                };
                spawn(async move { manage::export(&alone, format).await });
            }));
            menu.add(
                &widgets::labelled("button", icons::SHARE, crate::text::share())
                    .on_click(move || record().into_iter().for_each(|record| share::open(cx, record, None))),
            );
        }
        None => content.add(&el("p.note.group").text(text::finish_first())),
    }
    menu.add(&widgets::labelled("button", icons::BIN, text::clear_draft()).on_click(|| change(Draft::room())));
    dialog::open(text::editor(), &content.child(&menu).child(&el("p.note.for-keyboards").text(text::editor_keys())));
}

/// The level gets a save of its own, and the back button returns to the draft.
pub fn try_level(cx: Context) {
    record().iter().for_each(|record| cx.go(&record.to_link()));
}

fn record() -> Option<Record> {
    Record::new(&KIND, &setup(&screen::with(|editor: &mut Editor| editor.draft.finished())??), 0).ok()
}

fn change(draft: Draft) {
    dialog::close();
    screen::with(|editor: &mut Editor| editor.change(draft));
}

async fn save(title: String, board: String) {
    collection::add_to_mine(&title, &board).await;
    dialog::close();
    toast::tell(text::saved_to_mine());
}

fn size_form(draft: &Draft) -> El {
    let sides =
        [("rows", crate::text::rows(), draft.grid().rows()), ("cols", crate::text::columns(), draft.grid().cols())];
    let (row, error) = (el("div.row"), el("p.error").attr("role", "alert"));
    let inputs = sides.map(|(name, label, value)| {
        let input = form::number_input(name, label, value as u64);
        row.add(&el("label").child(&el("span.note").text(label)).child(&input));
        (input, label)
    });
    let (draft, shown) = (draft.clone(), error.clone());
    el("form.group").child(&row.child(&el("button.chip").text(text::resize()))).child(&error).on(
        "submit",
        move |event| {
            event.prevent_default();
            let side = |(input, label): &(El, &'static str)| {
                form::number_json(input).parse().ok().filter(|side| (MIN_SIDE..=MAX_SIDE).contains(side)).ok_or(*label)
            };
            match (side(&inputs[0]), side(&inputs[1])) {
                (Ok(rows), Ok(cols)) => change(draft.resized(rows, cols)),
                (Err(label), _) | (_, Err(label)) => shown.set_text(&form::problem_words(
                    label,
                    &gezi_rules::Problem::Range(MIN_SIDE as u64, MAX_SIDE as u64),
                )),
            }
        },
    )
}
