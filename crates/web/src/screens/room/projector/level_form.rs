//! Picking a round's Sokoban levels, by their numbers or their pictures.

use super::round_form::{field, offer};
use super::text;
use crate::browser::element::{El, el};
use crate::browser::spawn;
use crate::games::sokoban::{level_set, level_sets, thumbnail};
use crate::language::{count, fill};
use crate::play::Context;
use gezi_client::levels::Level;
use gezi_client::room::{Host, MAX_LEVELS, NotLevels, levels_as_text, typed_levels};
use std::cell::RefCell;
use std::rc::Rc;

/// A collection may have ten thousand levels.
const MOST_PICTURES: usize = 100;
const PICKED_AT_FIRST: usize = 5;
const LAST_SET: &str = "sokoban.set";
const LAST_LEVELS: &str = "sokoban.levels";

pub struct LevelForm {
    pub pictures: El,
    set: El,
    numbers: El,
    error: El,
    /// Those of the chosen set, once it has loaded.
    levels: RefCell<Vec<Level>>,
    buttons: RefCell<Vec<El>>,
}

impl LevelForm {
    /// Adds its fields, but not its pictures, to `fields`.
    pub fn new(cx: Context, host: &Host, fields: &El, error: &El) -> Rc<LevelForm> {
        let form = Rc::new(LevelForm {
            pictures: el("div.wide"),
            set: el("select"),
            numbers: el("input").attr("autocomplete", "off").attr("maxlength", "2000"),
            error: error.clone(),
            levels: RefCell::default(),
            buttons: RefCell::default(),
        });
        let (changed, typed, clicked, opened) = (form.clone(), form.clone(), form.clone(), form.clone());
        let set = form.set.clone().on("change", move |_| spawn(changed.clone().load(cx, None)));
        fields.add(&field(text::level_set(), &set).attr("class", "wide"));
        fields.add(&field(text::levels(), &form.numbers.clone().on("input", move |_| typed.mark())));
        form.pictures.clone().on("click", move |event| {
            let index = El::target_of(event).and_then(|target| target.within("button")?.value().parse().ok());
            index.into_iter().for_each(|index| clicked.toggle(index));
        });
        let (last_set, last_levels) = (host.last_choice(LAST_SET), host.last_choice(LAST_LEVELS));
        spawn(async move {
            offer(&opened.set, &level_sets(cx).await, last_set.as_deref());
            let numbers = last_levels.filter(|_| last_set == Some(opened.set.value()));
            opened.load(cx, numbers).await;
        });
        form
    }

    /// The boards to play, or what is wrong with the choice.
    pub fn boards(&self) -> Result<Vec<String>, String> {
        let levels = self.levels.borrow();
        let picked = self.picked().map_err(|cause| match cause {
            _ if levels.is_empty() => text::set_not_loaded().into(),
            NotLevels::Empty => text::no_levels().into(),
            NotLevels::Unclear(piece) => fill(text::unclear_levels(), &[&piece]),
            NotLevels::NoSuchLevel(number) => count(text::no_such_level(), &[number as u64, levels.len() as u64]),
            NotLevels::TooMany => count(text::too_many_levels(), &[MAX_LEVELS as u64]),
        })?;
        Ok(picked.into_iter().map(|index| levels[index].text("board")).collect())
    }

    pub fn choices(&self) -> Vec<(&'static str, String)> {
        vec![(LAST_SET, self.set.value()), (LAST_LEVELS, self.numbers.value())]
    }

    async fn load(self: Rc<Self>, cx: Context, numbers: Option<String>) {
        let id = self.set.value();
        self.levels.take();
        self.pictures.clear();
        let levels = level_set(cx, &id).await.unwrap_or_default();
        if self.set.value() != id {
            return;
        }
        self.show_pictures(&levels);
        let first: Vec<_> = (0..levels.len().min(PICKED_AT_FIRST)).collect();
        self.numbers.input().set_value(&numbers.unwrap_or_else(|| levels_as_text(&first)));
        self.levels.replace(levels);
        self.mark();
    }

    fn show_pictures(&self, levels: &[Level]) {
        let button = |(index, level): (usize, &Level)| {
            el("button")
                .attr("type", "button")
                .attr("value", &index.to_string())
                .attr("aria-label", &count(text::level(), &[index as u64 + 1]))
                .attr("title", &level.text("title"))
                .child(&thumbnail(&level.text("board")))
                .child(&el("span").text(&(index + 1).to_string()))
        };
        let buttons: Vec<_> = levels.iter().take(MOST_PICTURES).enumerate().map(button).collect();
        let grid = el("div.level-picks").attr("role", "group").attr("aria-label", text::level_pictures());
        self.pictures.clear();
        self.pictures.add(&buttons.iter().fold(grid, El::child));
        if levels.len() > MOST_PICTURES {
            let words = count(text::only_first_pictured(), &[MOST_PICTURES as u64, levels.len() as u64]);
            self.pictures.add(&el("p.note").text(&words));
        }
        self.buttons.replace(buttons);
    }

    fn picked(&self) -> Result<Vec<usize>, NotLevels> {
        typed_levels(&self.numbers.value(), self.levels.borrow().len())
    }

    fn toggle(&self, index: usize) {
        let mut picked = self.picked().unwrap_or_default();
        match picked.iter().position(|&other| other == index) {
            Some(place) => _ = picked.remove(place),
            None if picked.len() == MAX_LEVELS => {
                return self.error.set_text(&count(text::too_many_levels(), &[MAX_LEVELS as u64]));
            }
            None => picked.insert(picked.iter().position(|&other| other > index).unwrap_or(picked.len()), index),
        }
        self.numbers.input().set_value(&levels_as_text(&picked));
        self.mark();
    }

    fn mark(&self) {
        let picked = self.picked().unwrap_or_default();
        self.error.set_text(if self.levels.borrow().is_empty() { text::set_not_loaded() } else { "" });
        self.buttons
            .borrow()
            .iter()
            .enumerate()
            .for_each(|(index, it)| it.set_bool("aria-pressed", picked.contains(&index)));
    }
}
