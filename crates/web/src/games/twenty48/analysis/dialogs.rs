//! The position as text, its size and its link.

use super::position::{Position, SIDES};
use super::screen::control;
use super::{address, reading, text};
use crate::browser::element::{El, el};
use crate::play::share::site_address;
use crate::text as shell;
use crate::ui::{copy, dialog};
use gezi_rules::Grid;

/// A form that closes once it gives a position, and else says why not.
fn ask(title: &str, fields: &El, read: impl Fn() -> Result<Position, String> + 'static) {
    let error = el("p.error").attr("role", "alert");
    let form = el("form.stack").child(fields).child(&error).child(&el("button.primary").text(text::use_it()));
    let form = form.on("submit", move |event| {
        event.prevent_default();
        match read() {
            Ok(position) => {
                dialog::close();
                control(|analysis| analysis.go_on(position));
            }
            Err(words) => error.set_text(&words),
        }
    });
    dialog::open(title, &form);
}

pub fn ask_for_text(position: &Position) {
    let field = el("textarea")
        .attr("rows", &position.grid.rows().clamp(4, 8).to_string())
        .attr("spellcheck", "false")
        .attr("autocapitalize", "off")
        .attr("data-autofocus", "")
        .text(&position.written(" ", "\n"));
    let (label, deal) =
        (el("label").child(&el("span.note").text(text::about_text())).child(&field), position.deal.clone());
    ask(text::as_text(), &label, move || {
        let typed = field.value();
        let read = address::position_in(&typed).map_or_else(|| reading::rows(&typed, &deal), address::read);
        read.map_err(|fault| fault.words())
    });
}

pub fn ask_for_size(position: &Position) {
    let row = el("div.row");
    let fields =
        [(shell::rows(), position.grid.rows()), (shell::columns(), position.grid.cols())].map(|(name, now)| {
            let select = el("select").attr("aria-label", name);
            for side in SIDES {
                let option = el("option").text(&side.to_string());
                option.flag("selected", side == now);
                select.add(&option);
            }
            row.add(&el("label").child(&el("span.note").text(name)).child(&select));
            select
        });
    let position = position.clone();
    ask(text::size(), &row, move || {
        let [rows, cols] = fields.each_ref().map(|select| select.value().parse().unwrap_or(4));
        Ok(position.resized(Grid::new(rows, cols)))
    });
}

pub fn share(position: &Position) {
    let link = site_address() + &address::write(position);
    dialog::open(shell::share(), &copy::section(text::link(), &link));
}
