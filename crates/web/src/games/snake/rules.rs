//! What a mode adds to the plain game, in words that fit under the board.

use super::text;
use gezi_rules::snake::Setup;

pub fn explain(setup: &Setup) -> Option<String> {
    let mut words = String::new();
    let mut add = |is_on: bool, clause: &str| {
        if is_on {
            words.push_str(if words.is_empty() { text::at_each_fruit() } else { text::comma() });
            words.push_str(clause);
        }
    };
    add(setup.stones, text::stone_falls());
    add(setup.portals, text::out_of_twin());
    add(setup.flip, text::ends_swap());
    if words.is_empty() {
        return setup.wrap.then(|| text::how_to_wrap().into());
    }
    Some(words + if setup.wrap { text::edges_wrap() } else { text::full_stop() })
}
