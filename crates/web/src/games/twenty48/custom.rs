//! The form for a game of 2048 with rules of one's own.

use super::text;
use crate::browser::element::{El, el};
use crate::parts;
use crate::play::{Context, choose};
use crate::ui::form::{disable_while, number_input, number_json};
use crate::ui::setup_form::Form;
use crate::ui::{icons, widgets};
use gezi_json::{Object, array};
use gezi_rules::twenty48::{KIND, Scoring, Setup};

pub fn open(cx: Context, setup: &Setup) {
    let setup = setup.clone();
    parts::start(async move { lazy!(custom, show, cx, &setup).await });
}

fn show(cx: Context, setup: &Setup) {
    let form = Form::new();
    let number = |name: &'static str, label, value: u64| (name, form.number(name, label, value));
    let numbers = [
        number("rows", crate::text::rows(), setup.grid.rows() as u64),
        number("cols", crate::text::columns(), setup.grid.cols() as u64),
        number("start_tiles", text::start_tiles(), setup.start_tiles.into()),
        number("tiles_per_move", text::tiles_per_move(), setup.tiles_per_move.into()),
        number("target", text::target(), setup.target),
        number("hammers", text::hammers(), setup.hammers.into()),
    ];
    let undos = form.number("undos", text::undos(), setup.undos.unwrap_or(0).into());
    let unlimited = form.switch("unlimited", text::unlimited_undos(), setup.undos.is_none());
    disable_while(&unlimited, vec![undos.clone()]);
    let stop = form.switch("stop_at_target", text::stop_at_target(), setup.stop_at_target);
    let board_sum = form.switch("scoring", text::score_board_sum(), setup.scoring == Scoring::BoardSum);
    let spawn = spawn_table(&form, setup);
    let read = move || {
        numbers
            .iter()
            .fold(Object::new(), |json, (name, input)| json.raw(name, &number_json(input)))
            .raw("undos", &if unlimited.input().checked() { "null".into() } else { number_json(&undos) })
            .bool("stop_at_target", stop.input().checked())
            .string("scoring", if board_sum.input().checked() { "board_sum" } else { "merges" })
            .raw("spawn", &array(&mut spawn_rows(&spawn).map(|row| array(&mut row.iter().map(number_json)))))
            .finish()
    };
    form.open(&KIND, read, move |record| choose(cx, record));
}

fn spawn_table(form: &Form, setup: &Setup) -> El {
    let table = el("div.spawn");
    setup.spawn.iter().for_each(|&(tile, weight)| table.add(&spawn_row(tile.value(), weight.into())));
    let rows = table.clone();
    let add = el("button.chip.add-spawn").attr("type", "button").text(text::add_spawn()).on_click(move || {
        let values: Vec<u64> = spawn_rows(&rows).map(|[value, _]| number_json(&value).parse().unwrap_or(1)).collect();
        if values.len() < Setup::MAX_SPAWN_VALUES {
            rows.add(&spawn_row(values.into_iter().max().unwrap_or(1).saturating_mul(2), 1));
        }
    });
    let titles = el("div.spawn-row")
        .attr("aria-hidden", "true")
        .child(&el("span").text(text::spawn_value()))
        .child(&el("span").text(text::spawn_weight()));
    form.add(&el("div").child(&titles).child(&table).child(&add));
    table
}

fn spawn_row(value: u64, weight: u64) -> El {
    let row = el("div.spawn-row");
    let this = row.clone();
    let remove =
        widgets::icon_only("button", icons::CLOSE, text::remove_spawn()).attr("type", "button").on_click(move || {
            this.within("form").and_then(|form| form.find(".add-spawn")).iter().for_each(El::take_focus);
            this.remove();
        });
    row.child(&number_input("spawn.value", text::spawn_value(), value))
        .child(&number_input("spawn.weight", text::spawn_weight(), weight))
        .child(&remove)
}

/// The value and weight fields of each row.
fn spawn_rows(table: &El) -> impl Iterator<Item = [El; 2]> {
    (1..).map_while(|row: usize| {
        let field = |place: usize| table.find(&format!(".spawn-row:nth-child({row})>:nth-child({place})"));
        Some([field(1)?, field(2)?])
    })
}
