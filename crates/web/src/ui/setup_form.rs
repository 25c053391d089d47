//! A form that makes a setup. The rules check it, and their error is put beside the field it names.

use super::dialog;
use super::form::{number_input, problem_words};
use crate::browser::element::{El, el};
use crate::text;
use gezi_rules::{GameKind, Problem, Record, RecordError, Session};

#[derive(Clone)]
pub struct Form {
    element: El,
    fields: El,
}

impl Form {
    pub fn new() -> Self {
        let fields = el("div.fields");
        Form { element: el("form").attr("novalidate", "").child(&fields), fields }
    }

    /// Adds an element that takes a whole row.
    pub fn add(&self, row: &El) {
        self.fields.add(&el("div.wide").child(row));
    }

    /// Adds a field for a whole number. `name` is what the rules call it.
    pub fn number(&self, name: &str, label: &str, value: u64) -> El {
        let input = number_input(name, label, value);
        self.fields.add(&el("label").child(&el("span").text(label)).child(&input));
        input
    }

    pub fn switch(&self, name: &str, label: &str, on: bool) -> El {
        let input = el("input").attr("type", "checkbox").attr("name", name);
        input.flag("checked", on);
        self.fields.add(&el("label.switch").child(&input).child(&el("span").text(label)));
        input
    }

    /// Shows the form. `start` gets the first setup from `setup` that the rules accept.
    pub fn open(
        self,
        kind: &'static GameKind,
        setup: impl Fn() -> String + 'static,
        start: impl Fn(&Record) + 'static,
    ) {
        let error = el("p.error").attr("id", "form-error").attr("role", "alert");
        let form = self
            .element
            .clone()
            .child(&el("div.form-end").child(&error).child(&el("button.primary").text(text::start_game())));
        let form = form.on("submit", move |event| {
            event.prevent_default();
            match Record::new(kind, &setup(), 0).and_then(|record| Session::replay(&record).map(|_| record)) {
                Ok(record) => start(&record),
                Err(problem) => error.set_text(&self.point_at(&problem)),
            }
        });
        dialog::open(text::custom_game(), &form);
    }

    /// Moves to the field that is to blame, and gives the message.
    fn point_at(&self, error: &RecordError) -> String {
        if let Some(earlier) = self.element.find("[aria-invalid=true]") {
            earlier.set_bool("aria-invalid", false);
        }
        let RecordError::Field { field, problem } = error else { return text::wrong_value().into() };
        let name = field.strip_prefix("setup.").unwrap_or(field);
        let Some(input) = self.element.find(&["[name='", name, "']"].concat()) else {
            return problem_words(name, problem);
        };
        input.set_bool("aria-invalid", true);
        input.set("aria-describedby", "form-error");
        input.take_focus();
        let whole = input.get_attribute("data-out-of").and_then(|whole| whole.parse::<u64>().ok());
        // Such a field holds what the rules' value leaves of a whole.
        let problem = &match (problem, whole) {
            (&Problem::Range(min, max), Some(whole)) => Problem::Range(whole - max, whole - min),
            _ => problem.clone(),
        };
        problem_words(&input.get_attribute("aria-label").unwrap_or_default(), problem)
    }
}
