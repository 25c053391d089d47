//! What can be done with a draft: resizing, trying, saving, exporting and sharing.

use super::super::library::collection::{if_read, library, or_tell};
use super::super::library::manage;
use super::super::text;
use super::{Draft, Editor, drafts, empty_room};
use crate::browser::element::{El, el};
use crate::browser::spawn;
use crate::language::fill;
use crate::play::{Context, share};
use crate::ui::{copy, dialog, form, icons, screen, toast, widgets};
use gezi_client::levels::{Collection, Heading, IfTaken, Level, MINE, Saved};
use gezi_json::Object;
use gezi_rules::Record;
use gezi_rules::sokoban::{KIND, MAX_SIDE, setup};

const MIN_SIDE: usize = 3;

pub fn show(cx: Context) {
    spawn(open(cx));
}

async fn open(cx: Context) {
    let Some(stored) = screen::with(|editor: &mut Editor| editor.stored.clone()) else { return };
    let others = stored.others(&cx.client).await;
    let Some(draft) = screen::with(|editor: &mut Editor| editor.draft.clone()) else { return };
    let (content, menu) = (el("div").child(&size_form(&draft)), el("div.menu"));
    match draft.finished() {
        Some(board) => {
            content.add(&title_form(cx, &stored.title));
            content.add(&copy::section(text::as_text(), &board));
            content.add(&manage::export_buttons(text::export(), |format| spawn(export(format))));
            let share = move || record(Object::new()).into_iter().for_each(|record| share::open(cx, record, None));
            menu.add(&widgets::labelled("button", icons::SHARE, crate::text::share()).on_click(share));
        }
        None => content.add(&el("p.note.group").text(text::finish_first())),
    }
    let start_afresh = move || spawn(drafts::turn_to(cx, empty_room()));
    menu.add(&widgets::labelled("button", icons::PLUS, text::clear_draft()).on_click(start_afresh));
    content.add(&menu);
    others.iter().filter(|others| !others.is_empty()).for_each(|others| content.add(&drafts::list(cx, others)));
    dialog::open(text::editor(), &content.child(&el("p.note.for-keyboards").text(text::editor_keys())));
    // A message shows inside the dialog that is open.
    if_read(others);
}

/// The level gets a save of its own, and its screen leads back to the draft.
pub fn try_level(cx: Context) {
    record(Object::new().bool("draft", true)).iter().for_each(|record| cx.go(&record.to_link()));
}

/// The title and the board, if the draft is a level.
fn finished() -> Option<(String, String)> {
    screen::with(|editor: &mut Editor| Some((editor.stored.title.clone(), editor.draft.finished()?)))?
}

fn record(meta: Object) -> Option<Record> {
    let (title, board) = finished()?;
    Record::new(&KIND, &setup(&board), 0).ok()?.with_meta(&meta.string("title", &title).finish()).ok()
}

async fn export(format: &str) {
    let Some((title, board)) = finished() else { return };
    let heading = Heading::titled(MINE, if title.is_empty() { text::untitled() } else { &title });
    manage::export(&Collection { heading, levels: vec![Level::new(&title, &board)] }, format).await;
}

fn change(draft: Draft) {
    dialog::close();
    screen::with(|editor: &mut Editor| editor.change(draft));
}

/// The title is part of the draft from the moment it is typed.
fn title_form(cx: Context, title: &str) -> El {
    let form = form::one_line(text::level_title(), title, text::save_level(), move |_| spawn(save(cx, IfTaken::Ask)));
    form.on("input", move |event| {
        let Some(field) = El::target_of(event) else { return };
        screen::with(move |editor: &mut Editor| {
            editor.stored.title = field.value().trim_ascii().into();
            editor.stored.store(&cx.client);
        });
    })
}

async fn save(cx: Context, if_taken: IfTaken) {
    let Some((title, board)) = finished() else { return };
    let close = dialog::closer();
    match or_tell(library(cx).save(text::my_levels(), &title, &board, if_taken).await) {
        Some(Saved::As(title)) => {
            close();
            toast::tell(&fill(text::saved_to_mine(), &[if title.is_empty() { text::untitled() } else { &title }]));
            screen::with(move |editor: &mut Editor| {
                if editor.draft.finished() == Some(board) {
                    (editor.stored.title, editor.stored.is_unsaved) = (title, false);
                    editor.stored.store(&cx.client);
                }
            });
        }
        Some(Saved::TitleTaken) => ask_about_namesake(cx, &title),
        None => {}
    }
}

fn ask_about_namesake(cx: Context, title: &str) {
    let answer = |selector, label, if_taken| el(selector).text(label).on_click(move || spawn(save(cx, if_taken)));
    let answers = [
        answer("button.primary", text::replace(), IfTaken::Replace),
        answer("button.chip", text::keep_both(), IfTaken::KeepBoth),
        el("button.chip").text(crate::text::cancel()).on_click(move || show(cx)),
    ];
    manage::ask(text::save_level(), &fill(text::title_taken(), &[title]), &answers);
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
