//! A position's address, as in `#/2048/analysis/2,0,0/0,4,0/0,0,0;new=2:4,4:1;count=2;due=1`. What follows the rows
//! is left out where it is as usual.

use super::position::{Deal, Position};
use super::reading::{self, Fault};
use crate::route;
use gezi_rules::twenty48::Twenty48;

pub const PAGE: &str = "analysis";

/// Where the analysis board shows a game's position.
pub fn address(game: &Twenty48) -> String {
    write(&Position::of(game))
}

pub(super) fn write(position: &Position) -> String {
    let (mut text, deal) = (position.written(",", "/"), &position.deal);
    if deal.spawn != Deal::default().spawn {
        let pairs: Vec<_> = deal.spawn.iter().map(|(value, weight)| format!("{value}:{weight}")).collect();
        text.extend([";new=", &pairs.join(",")]);
    }
    for (name, value, usual) in [(";count=", deal.tiles_per_move, 1), (";due=", position.due, 0)] {
        if value != usual {
            text.extend([name, &value.to_string()]);
        }
    }
    route::to(&["2048", PAGE, &text])
}

/// What follows the page's name in an address, or in a whole link.
pub(super) fn position_in(link: &str) -> Option<&str> {
    Some(link.split_once("#/2048/analysis/")?.1.trim()).filter(|text| !text.is_empty())
}

/// Reads that part of an address.
pub(super) fn read(text: &str) -> Result<Position, Fault> {
    reading::check_length(text)?;
    let mut parts = text.split(';');
    let mut position = reading::rows(parts.next().unwrap_or(""), &Deal::default())?;
    for part in parts {
        read_rule(part, &mut position).ok_or_else(|| Fault::Rule(reading::quoted(part)))?;
    }
    Ok(position)
}

fn read_rule(rule: &str, position: &mut Position) -> Option<()> {
    let pair = |pair: &str| {
        let (value, weight) = pair.split_once(':')?;
        value.parse().ok().zip(weight.parse().ok())
    };
    match rule.split_once('=')? {
        ("new", pairs) => position.deal.spawn = pairs.split(',').map(pair).collect::<Option<_>>()?,
        ("count", count) => position.deal.tiles_per_move = count.parse().ok()?,
        ("due", count) => position.due = count.parse().ok()?,
        _ => return None,
    }
    let most_due = position.deal.tiles_per_move.min(position.free_cells().len() as u64);
    (position.deal.is_sound() && position.due <= most_due).then_some(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::built_in;
    use gezi_rules::Direction;
    use gezi_rules::twenty48::KIND;

    #[test]
    fn a_usual_position_is_just_its_rows() {
        let session = built_in(&KIND, r#"{"board":[[2,0,0],[0,2048,4]],"undos":null}"#, 5);
        assert_eq!(address(session.game_as().unwrap()), "#/2048/analysis/2,0,0/0,2048,4");
    }

    #[test]
    fn every_size_and_deal_comes_back_from_its_address() {
        for (rows, cols) in (2..=12).flat_map(|rows| (2..=12).map(move |cols| (rows, cols))) {
            let deal = ["", r#","spawn":[[8,3],[2,1],[64,5]]"#, r#","tiles_per_move":3"#][(rows + cols) % 3];
            let session = built_in(&KIND, &format!(r#"{{"rows":{rows},"cols":{cols}{deal}}}"#), rows as u64);
            let start = Position::of(session.game_as().unwrap());
            let slid = Direction::ALL.into_iter().find_map(|way| start.slid(way)).unwrap();
            for position in [Position::empty(start.grid, start.deal.clone()), start, slid] {
                assert_eq!(read(position_in(&write(&position)).unwrap()), Ok(position));
            }
        }
    }

    #[test]
    fn a_rule_that_no_game_has_is_named() {
        for rule in ["new=3:1", "new=2:0", "new=2:1,2:1", "new=", "count=0", "count=9", "due=2", "due=-1", "seed=1", ""]
        {
            assert_eq!(read(&format!("2,0/0,0;{rule}")), Err(Fault::Rule(rule.into())));
        }
        assert_eq!(read("2,4/4,2;due=1"), Err(Fault::Rule("due=1".into())));
    }
}
