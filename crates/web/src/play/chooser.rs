//! The dialog in which a player picks one of a game's presets.

use super::{Context, GameUi, choose};
use crate::browser::element::{El, el};
use crate::browser::spawn;
use crate::language::{Text, count};
use crate::ui::{dialog, icons, widgets};
use crate::{host, text};
use gezi_client::{NotRead, SetupKey, history};
use gezi_rules::{Grid, Preset, Record, Session, fingerprint};

/// A preset under the names that the player sees.
pub struct Offer {
    /// Presets of one group share a row.
    pub group: &'static str,
    pub label: String,
    /// Its name outside the chooser.
    pub name: String,
    /// What is special about it, if its name does not say.
    about: &'static str,
    record: Record,
    preset: Option<Preset>,
}

/// The name of a preset's family; and the name of its variant or, if it has none, a few words about it.
pub type Naming = fn(&Preset) -> (&'static str, &'static str);

fn offers(game: &GameUi, naming: Naming) -> Vec<Offer> {
    let offer = |preset: Preset| {
        let record = Record::new(game.kind, &preset.setup, 0).ok()?;
        Some(match naming(&preset) {
            (family, about) if preset.variant.is_empty() => Offer {
                group: text::variants(),
                label: family.into(),
                name: family.into(),
                about,
                record,
                preset: Some(preset),
            },
            (family, variant) => Offer {
                group: family,
                name: [family, " · ", variant].concat(),
                label: variant.into(),
                about: "",
                record,
                preset: Some(preset),
            },
        })
    };
    let hosts = host::presets(game.kind).into_iter().map(|(name, record)| Offer {
        group: text::featured(),
        label: name.clone(),
        name,
        about: "",
        record,
        preset: None,
    });
    hosts.chain(game.kind.presets().into_iter().filter_map(offer)).collect()
}

impl Offer {
    fn is_setup_of(&self, session: &Session) -> bool {
        Session::replay(&self.record).is_ok_and(|own| own.game().canonical_setup() == session.game().canonical_setup())
    }
}

/// The name of the preset that a session plays, if it is one.
pub fn preset_name(game: &GameUi, naming: Naming, session: &Session) -> Option<String> {
    offers(game, naming).into_iter().find(|offer| offer.is_setup_of(session)).map(|offer| offer.name)
}

/// The name of a setup that is no preset: its size, the first of `rules` that it changes, and a tag if it changes more. So
/// no two have one name. A rule is a field of the setup, its label, and its value as JSON.
pub fn custom_name(session: &Session, grid: Grid, rules: &[(&str, Text, String)]) -> String {
    let size = [grid.rows() as u64, grid.cols() as u64];
    let canonical = |field: Option<(&str, &str)>| {
        let setup = gezi_json::Object::new().number("rows", size[0]).number("cols", size[1]);
        let setup = field.into_iter().fold(setup, |setup, (name, value)| setup.raw(name, value)).finish();
        Some(Session::replay(&Record::new(session.kind(), &setup, 0).ok()?).ok()?.game().canonical_setup())
    };
    let (mut name, mut described) = (count(text::custom_size(), &size), canonical(None));
    for (field, label, value) in rules {
        let changed = canonical(Some((field, value)));
        if changed.is_some() && changed != described {
            name.extend([" · ", label()]);
            if value != "true" {
                name.extend([" ", if value == "null" { "∞" } else { value }]);
            }
            described = changed;
            break;
        }
    }
    let own = session.game().canonical_setup();
    if described.as_ref() != Some(&own) {
        name.extend([" #", &fingerprint(&own)[..4]]);
    }
    name
}

/// `customise` opens the game's form, if it has one, filled in from the current setup.
pub fn open(
    cx: Context,
    game: &'static GameUi,
    naming: Naming,
    session: &Session,
    customise: Option<fn(Context, &Session)>,
) {
    open_with_pictures(cx, game, naming, |_| None, session, customise);
}

pub fn open_with_pictures(
    cx: Context,
    game: &'static GameUi,
    naming: Naming,
    picture: fn(&Preset) -> Option<El>,
    session: &Session,
    customise: Option<fn(Context, &Session)>,
) {
    let content = el("div").child(&el("p.note.group").text(text::modes_keep_games()));
    let offers = offers(game, naming);
    for group in offers.chunk_by(|a, b| a.group == b.group) {
        let (section, chips) = widgets::group(group[0].group);
        for offer in group {
            let record = offer.record.clone();
            let chip = widgets::chip(&offer.label, offer.is_setup_of(session)).on_click(move || choose(cx, &record));
            offer.preset.iter().filter_map(picture).for_each(|picture| chip.add(&picture));
            if !offer.about.is_empty() {
                chip.set("aria-description", offer.about);
                chip.add(&el("small").attr("aria-hidden", "true").text(offer.about));
            }
            chips.add(&chip);
        }
        content.add(&section);
    }
    if let Some(customise) = customise {
        let place = el("div");
        content.add(&place);
        spawn(add_custom_games(cx, place, game, offers, SetupKey::of(session)));
        let start = session.restarted();
        let custom = widgets::labelled("button", icons::SETTINGS, text::custom_game());
        content.add(&el("div.menu").child(&custom.on_click(move || customise(cx, &start))));
    }
    dialog::open(text::choose_mode(), &content);
}

/// A custom game has no preset that leads back to it.
async fn add_custom_games(cx: Context, place: El, game: &'static GameUi, offers: Vec<Offer>, current_key: SetupKey) {
    let mut games = match history::under_way(&cx.client, game.kind).await {
        Ok(games) => games,
        Err(NotRead) => return place.add(&el("p.note.group").text(text::not_read())),
    };
    games.retain(|saved| offers.iter().all(|offer| !offer.is_setup_of(saved.session())));
    if games.is_empty() {
        return;
    }
    let (section, chips) = widgets::group(text::custom_games());
    for saved in games {
        let (session, record) = (saved.session(), saved.session().opening().clone());
        let score = el("small").text(&count(text::score_of(), &[session.game().score()]));
        let chip = widgets::chip(&game.view.setup_name(session), *saved.setup_key() == current_key).child(&score);
        chips.add(&chip.on_click(move || choose(cx, &record)));
    }
    place.add(&section);
}
