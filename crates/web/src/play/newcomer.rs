//! What the play screen says only to a newcomer: the rule, until it is learnt, and once the offer of sound.

use super::{Context, Cue, GameUi, PlayArea};
use crate::browser::element::El;
use crate::browser::local;
use crate::settings::{self, SOUND, VIBRATION};
use crate::text;
use crate::ui::{choices, icons, widgets};

/// Whoever has scored, and has come this far or to the end, knows the rule.
const MOVES_TO_LEARN: u32 = 20;
const SOUND_OFFERED: &str = "sound-offered";

pub struct Newcomer {
    pub knows_rule: bool,
    /// For the card at the end of a game.
    pub sound_offer: El,
}

impl Newcomer {
    pub fn new(cx: Context, game: &GameUi) -> Self {
        let sound_offer = widgets::labelled("button.standing", icons::SOUND, text::offer_sound()).attr("hidden", "");
        let button = sound_offer.clone();
        let sound_offer = sound_offer.on_click(move || {
            [SOUND.key, VIBRATION.key].into_iter().for_each(|key| choices::store(key, "on"));
            cx.feedback.give(Cue::Won);
            button.flag("hidden", true);
            super::panel::focus_board();
        });
        Newcomer { knows_rule: local::get(&learnt_note(game)).is_some(), sound_offer }
    }

    pub fn follow(&mut self, area: &PlayArea) {
        let (game, has_ended) = (area.session().game(), area.has_ended());
        if !self.knows_rule && game.score() > 0 && (has_ended || game.moves() >= MOVES_TO_LEARN) {
            self.knows_rule = true;
            local::set(&learnt_note(area.ui), "1");
        }
        if !has_ended {
            self.sound_offer.flag("hidden", true);
        } else if settings::stored(SOUND.key).is_none() && local::get(SOUND_OFFERED).is_none() {
            self.sound_offer.flag("hidden", !local::set(SOUND_OFFERED, "1"));
        }
    }
}

fn learnt_note(game: &GameUi) -> String {
    ["learnt.", game.kind.id()].concat()
}
