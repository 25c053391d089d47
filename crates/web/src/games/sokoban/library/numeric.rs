//! Numeric maps say neither their width, nor where the player stands, nor what their numbers mean.
//! This dialog asks, one map after another. Each is stored as it is added.

use super::super::editor::Draft;
use super::super::scene::Scene;
use super::super::{explain, text};
use super::collection::{library, or_tell};
use super::picker;
use crate::browser::element::{El, el};
use crate::browser::spawn;
use crate::language::count;
use crate::play::Context;
use crate::ui::dialog;
use crate::ui::form::{number_input, number_json};
use gezi_client::levels::{Level, maps_id};
use gezi_levels::numeric::{DEFAULT_WIDTH, Legend, Map, is_plausible};
use gezi_protocol::worker::NumericMap;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::MouseEvent;

const PREVIEW_PX: f64 = 190.0;
/// More different numbers than this are not a level.
const MAX_NUMBERS: usize = 16;

struct Wizard {
    cx: Context,
    /// Of the collection.
    id: String,
    name: String,
    maps: Vec<Map>,
    index: usize,
    legend: Legend,
    later_files: Vec<Maps>,
    added: Option<String>,
    /// A map is on its way to storage.
    is_busy: bool,
    scene: Scene,
    progress: El,
    width: El,
    player: El,
    verdict: El,
    add: El,
}

type Shared = Rc<RefCell<Wizard>>;

/// The maps of one file.
#[derive(Clone)]
pub struct Maps {
    name: String,
    maps: Vec<Map>,
    numbers: BTreeSet<u32>,
}

impl Maps {
    /// `None` if they cannot be levels.
    pub fn checked(maps: Vec<NumericMap>, name: &str) -> Option<Maps> {
        let maps: Vec<Map> = maps.into_iter().map(|map| Map::new(map.cells, map.width)).collect();
        let numbers: BTreeSet<u32> = maps.iter().flat_map(|map| map.cells().iter().copied()).collect();
        (!maps.is_empty() && numbers.len() <= MAX_NUMBERS).then(|| Maps { name: name.into(), maps, numbers })
    }
}

/// Goes through the files' maps, if there are any. Then it shows the collection that was `added` last.
pub fn open(cx: Context, mut files: Vec<Maps>, added: Option<String>) {
    if files.is_empty() {
        return added.map_or_else(dialog::close, |id| picker::show(cx, &id));
    }
    let Maps { name, maps, numbers } = files.remove(0);
    let is_one_of_several = !files.is_empty() || added.is_some();
    let title =
        if is_one_of_several { [text::numeric_map(), " · ", &name].concat() } else { text::numeric_map().into() };
    let (width, player) = (
        number_input("width", text::width(), DEFAULT_WIDTH as u64),
        number_input("player", text::keeper_cell(), 0).attr("value", ""),
    );
    let (progress, verdict, add) =
        (el("p.note"), el("p.verdict").attr("role", "status"), el("button.primary").text(text::add_map()));
    let scene = Scene::new();
    let preview = scene.canvas.element.clone().attr("role", "img").attr("aria-label", text::preview());
    let labelled = |label: &str, input: &El| el("label").child(&el("span").text(label)).child(input);
    let fields =
        el("div.fields").child(&labelled(text::width(), &width)).child(&labelled(text::keeper_cell(), &player));
    progress.flag("hidden", maps.len() == 1);
    let shown = el("div.shown").child(&el("div.preview").child(&preview)).child(&verdict);
    let content = el("div.numeric").child(&progress).child(&shown).child(&fields);
    let wizard = Rc::new(RefCell::new(Wizard {
        cx,
        id: maps_id(&gezi_json::array(&mut maps.iter().map(cells_as_json))),
        name,
        maps,
        index: 0,
        legend: Legend::default(),
        later_files: files,
        added,
        is_busy: false,
        scene,
        progress,
        width,
        player,
        verdict,
        add: add.clone(),
    }));
    numbers.into_iter().for_each(|number| {
        fields.add(&labelled(&count(text::number_means(), &[number.into()]), &meaning(&wizard, number)))
    });
    let [typed, tapped, added, skipped] = [(); 4].map(|()| wizard.clone());
    fields.on("input", move |_| typed.borrow_mut().refresh());
    preview.on("click", move |event| tapped.borrow_mut().place_keeper(event.unchecked_ref()));
    let skip = el("button.chip").text(text::skip_map()).on_click(move || skipped.borrow_mut().advance());
    let add = add.on_click(move || spawn(accept(added.clone())));
    dialog::open(&title, &content.child(&el("div.form-end").child(&el("div.choices").child(&add).child(&skip))));
    wizard.borrow_mut().refresh();
}

fn cells_as_json(map: &Map) -> String {
    gezi_json::numbers(&mut map.cells().iter().map(|&number| number.into()))
}

async fn accept(shared: Shared) {
    let (cx, id, name, board) = {
        let mut wizard = shared.borrow_mut();
        let Some(board) = wizard.draft().ok().and_then(|draft| draft.finished()).filter(|_| !wizard.is_busy) else {
            return;
        };
        wizard.is_busy = true;
        (wizard.cx, wizard.id.clone(), wizard.name.clone(), board)
    };
    let is_added = or_tell(library(cx).add_level(&id, &name, &Level::new("", &board)).await).is_some();
    let mut wizard = shared.borrow_mut();
    wizard.is_busy = false;
    if is_added {
        wizard.added = Some(id);
    }
    if is_added && wizard.add.is_connected() {
        wizard.advance();
    }
}

fn meaning(wizard: &Shared, number: u32) -> El {
    let choice = el("select");
    let meanings = [
        ("?", "?"),
        ("_", text::outside()),
        (" ", text::floor()),
        ("#", crate::text::wall()),
        (".", text::goal()),
        ("$", text::a_crate()),
        ("*", text::crate_home()),
        ("@", text::keeper()),
        ("+", text::keeper_on_goal()),
    ];
    for (symbol, name) in meanings {
        let option = el("option").attr("value", symbol).text(name);
        option.flag("selected", symbol.starts_with(wizard.borrow().legend.get(number).unwrap_or('?')));
        option.flag("disabled", symbol == "?");
        choice.add(&option);
    }
    let (wizard, chosen) = (wizard.clone(), choice.clone());
    choice.on("input", move |_| wizard.borrow_mut().legend.set(number, chosen.value().chars().next().unwrap_or(' ')))
}

impl Wizard {
    fn width(&self) -> usize {
        self.maps[self.index].width().unwrap_or_else(|| number_json(&self.width).parse().unwrap_or(DEFAULT_WIDTH))
    }

    fn draft(&self) -> Result<Draft, String> {
        let map = &self.maps[self.index];
        if let Some(unknown) = map.cells().iter().find(|&&number| self.legend.get(number).is_none()) {
            return Err(count(text::number_unknown(), &[(*unknown).into()]));
        }
        let rows = map
            .to_rows(self.width(), &self.legend, None)
            .map_err(|_| count(text::width_does_not_fit(), &[map.cells().len() as u64]))?;
        let mut draft = Draft::from_rows(&rows, self.width());
        if let Some(cell) =
            number_json(&self.player).parse().ok().filter(|&cell: &u16| usize::from(cell) < draft.grid().area())
        {
            draft.place_keeper_on_floor(gezi_rules::Cell(cell));
        }
        Ok(draft)
    }

    fn is_plausible(&self) -> bool {
        self.maps[self.index].to_rows(self.width(), &self.legend, None).is_ok_and(|rows| is_plausible(&rows))
    }

    fn refresh(&mut self) {
        self.progress.set_text(&count(text::map_number(), &[self.index as u64 + 1, self.maps.len() as u64]));
        self.width.flag("disabled", self.maps[self.index].width().is_some());
        if let Some(width) = self.maps[self.index].width() {
            self.width.input().set_value(&width.to_string());
        }
        let draft = self.draft();
        if let Ok(draft) = &draft {
            draft.fit_in(&mut self.scene, PREVIEW_PX * 1.2, PREVIEW_PX);
        }
        self.scene.canvas.element.flag("hidden", draft.is_err());
        let problem = draft.and_then(|draft| match draft.check() {
            Err(gezi_rules::sokoban::BoardError::Players(0)) if !self.is_plausible() => {
                Err(text::check_numbers().into())
            }
            Err(gezi_rules::sokoban::BoardError::Players(0)) => Err(text::tap_for_keeper().into()),
            checked => checked.map_err(|error| explain(&error)),
        });
        self.add.flag("disabled", problem.is_err());
        self.verdict.set_text(&problem.err().unwrap_or_else(|| text::map_is_valid().into()));
    }

    fn place_keeper(&mut self, tap: &MouseEvent) {
        let (area, grid) = (self.scene.canvas.element.get_bounding_client_rect(), self.scene.layout.grid);
        let row = (f64::from(tap.client_y()) - area.top()) / area.height() * grid.rows() as f64;
        let col = (f64::from(tap.client_x()) - area.left()) / area.width() * grid.cols() as f64;
        if let Some(cell) = grid.cell(row as usize, col as usize) {
            self.player.input().set_value(&cell.index().to_string());
            self.refresh();
        }
    }

    fn advance(&mut self) {
        if self.is_busy {
            return;
        }
        if self.index + 1 < self.maps.len() {
            self.index += 1;
            self.player.input().set_value("");
            return self.refresh();
        }
        open(self.cx, std::mem::take(&mut self.later_files), self.added.clone());
    }
}
