//! The list of players: names in the lobby, places in a round, and the total after it. Each player keeps one row, which
//! the style sheet glides to its place.

use super::{Scene, put_text, text};
use crate::browser::element::{El, el};
use crate::language::count;
use gezi_client::room::{RoomView, Standing};

/// More places could not be read from the back of a room.
pub const MOST_RANKED: usize = 40;
/// A shorter list is laid out as if it were this long, so that two names do not fill a wall.
const FEWEST_ROWS: usize = 8;
const MOST_IN_ONE_COLUMN: usize = 12;

pub struct Places {
    pub element: El,
    heading: El,
    legend: El,
    list: El,
    rows: Vec<Row>,
}

struct Row {
    id: String,
    element: El,
    rank: El,
    name: El,
    aside: El,
    score: El,
}

/// A name that shrinks a little before it is cut short, and whose direction does not spill.
pub fn name_tag() -> El {
    el("span.name-tag").child(&el("bdi"))
}

pub fn put_name(tag: &El, name: &str) {
    let Some(inner) = tag.find("bdi").filter(|inner| inner.text_content().as_deref() != Some(name)) else { return };
    inner.set_text(name);
    inner.style_number("--ems", name.chars().map(|c| if c < '\u{1100}' { 0.64 } else { 1.05 }).sum());
}

/// A round's score, which in Sokoban is out of so many levels.
pub fn score(room: &RoomView, standing: &Standing) -> String {
    match room.round.as_ref().and_then(|round| round.levels) {
        Some(levels) => count("{0}/{1}", &[standing.score, levels]),
        None => standing.score.to_string(),
    }
}

/// The columns and rows for so many players.
fn grid(players: usize, are_names_alone: bool) -> (usize, usize) {
    let columns = match are_names_alone {
        true => (1..).find(|columns| columns * columns * 8 >= players).unwrap_or(1),
        false => 1 + usize::from(players > MOST_IN_ONE_COLUMN),
    };
    (columns, players.div_ceil(columns).max(FEWEST_ROWS))
}

impl Places {
    pub fn new() -> Places {
        let (heading, legend, list) =
            (el("h2").attr("id", "places"), el("p"), el("ol").attr("aria-labelledby", "places"));
        let element = el("div.places").child(&el("div.caption").child(&heading).child(&legend)).child(&list);
        Places { element, heading, legend, list, rows: Vec::new() }
    }

    /// `pick` gets the id of a player whose row is clicked.
    pub fn on_pick(&self, pick: fn(String)) {
        self.list.clone().attr("data-pickable", "").on("click", move |event| {
            El::target_of(event)
                .and_then(|target| target.within("li")?.get_attribute("data-id"))
                .into_iter()
                .for_each(pick);
        });
    }

    pub fn show(&mut self, room: &RoomView, scene: Scene) {
        let is_lobby = matches!(scene, Scene::Lobby | Scene::Countdown);
        let all = if scene == Scene::Results { &room.totals } else { &room.standings };
        let shown = if is_lobby { all } else { &all[..all.len().min(MOST_RANKED)] };
        self.caption(room, scene, all.len() - shown.len());
        let (columns, rows) = grid(shown.len(), is_lobby);
        for (name, number) in [("--columns", columns), ("--rows", rows), ("--count", shown.len())] {
            self.list.style_number(name, number as f64);
        }
        self.element.set("data-columns", &columns.to_string());
        let gone = self.rows.extract_if(.., |row| shown.iter().all(|standing| standing.id != row.id));
        gone.for_each(|row| row.element.remove());
        let levels = room.round.as_ref().and_then(|round| round.levels).filter(|_| scene == Scene::Race);
        let full_bar = levels.or(shown.first().map(|first| first.score)).unwrap_or(0).max(1);
        for (index, standing) in shown.iter().enumerate() {
            let row = self.row(&standing.id);
            // A name stays where it is when the next arrives.
            let (column, line) =
                if is_lobby { (index % columns, index / columns) } else { (index / rows, index % rows) };
            for (name, number) in [("--column", column), ("--row", line), ("--index", index)] {
                row.element.style_number(name, number as f64);
            }
            row.element.style_number("--share", standing.score as f64 / full_bar as f64);
            row.element.set("data-place", &(index + 1).to_string());
            let rank = Some(standing.rank).filter(|_| standing.score > 0).map_or("–".into(), |rank| rank.to_string());
            row.rank.set("data-rank", &rank);
            put_text(&row.rank, &rank);
            put_name(&row.name, &standing.name);
            let (aside, figure) = if scene == Scene::Results {
                let in_round = room.standings.iter().find(|other| other.id == standing.id);
                (in_round.map(|in_round| score(room, in_round)), standing.score.to_string())
            } else {
                (standing.pushes.filter(|_| standing.score > 0).map(|pushes| pushes.to_string()), score(room, standing))
            };
            put_text(&row.aside, &aside.unwrap_or_default());
            put_text(&row.score, &figure);
        }
        // Moving an element would cut its glide short, so a screen reader learns the order this way.
        let order: Vec<_> = shown.iter().map(|standing| ["place-", &standing.id].concat()).collect();
        self.list.set("aria-owns", &order.join(" "));
    }

    fn caption(&self, room: &RoomView, scene: Scene, left_out: usize) {
        let (number, has_levels) =
            room.round.as_ref().map_or((0, false), |round| (round.number, round.levels.is_some()));
        let (heading, legend) = match scene {
            Scene::Race => (text::places().into(), if has_levels { text::solved_and_pushes() } else { "" }),
            Scene::Results => (count(text::total_after(), &[number]), text::round_and_points()),
            _ if room.standings.is_empty() => (text::waiting().into(), ""),
            _ => (count(text::player_count(), &[room.standings.len() as u64]), ""),
        };
        put_text(&self.heading, &heading);
        put_text(&self.legend, &if left_out > 0 { count(text::more(), &[left_out as u64]) } else { legend.into() });
    }

    fn row(&mut self, id: &str) -> &Row {
        let index = self.rows.iter().position(|row| row.id == id).unwrap_or_else(|| {
            let (rank, name, aside, score) = (el("span.medal"), name_tag(), el("span.aside"), el("b.points"));
            let inner = [&rank, &name, &aside, &score].into_iter().fold(el("div"), El::child);
            let element = el("li").attr("id", &["place-", id].concat()).attr("data-id", id).child(&inner);
            self.list.add(&element);
            self.rows.push(Row { id: id.into(), element, rank, name, aside, score });
            self.rows.len() - 1
        });
        &self.rows[index]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_player_has_a_cell() {
        for (players, are_names_alone) in (0..=200).flat_map(|players| [(players, true), (players, false)]) {
            let (columns, rows) = grid(players, are_names_alone);
            assert!(columns * rows >= players, "{players}");
        }
        assert_eq!(
            [grid(2, false), grid(40, false), grid(40, true), grid(200, true)],
            [(1, 8), (2, 20), (3, 14), (5, 40)]
        );
    }
}
