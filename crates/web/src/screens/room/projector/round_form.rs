//! The dialog in which the host picks a game, its mode or levels, and a length. It opens with the last choice.

use super::controls::request;
use super::level_form::LevelForm;
use super::text;
use crate::browser::element::{El, el};
use crate::language::count;
use crate::play::{Context, GameUi};
use crate::screens::together::keyring;
use crate::ui::{dialog, widgets};
use crate::{host as site, route, text as shell};
use gezi_client::room::{Host, Material, Plan};
use gezi_rules::{Record, Session};

const LENGTHS: [u64; 11] = [30, 60, 120, 180, 300, 480, 600, 900, 1200, 1800, 3600];

pub fn open(cx: Context, host: Host) {
    let game = host.last_choice("game").and_then(|id| cx.find_game(&id)).unwrap_or(cx.games[0]);
    let (tabs, place) = (el("div.chips").attr("role", "group").attr("aria-label", shell::games()), el("div"));
    place.add(&form(cx, &host, game));
    for &other in &cx.games {
        let chip = widgets::chip(other.name(), other.kind == game.kind);
        let (host, this, siblings, place) = (host.clone(), chip.clone(), tabs.clone(), place.clone());
        tabs.add(&chip.on_click(move || {
            siblings.find("[aria-pressed=true]").iter().for_each(|chosen| chosen.set_bool("aria-pressed", false));
            this.set_bool("aria-pressed", true);
            place.clear();
            place.add(&form(cx, &host, other));
        }));
    }
    dialog::open(text::choose_game(), &el("div.round-form").child(&el("div.group").child(&tabs)).child(&place));
}

/// Adds options, each a value and its label, to a `select`.
pub fn offer(select: &El, options: &[(String, String)], chosen: Option<&str>) {
    for (value, label) in options {
        let option = el("option").attr("value", value).text(label);
        option.flag("selected", Some(value.as_str()) == chosen);
        select.add(&option);
    }
}

pub fn field(label: &str, control: &El) -> El {
    el("label").child(&el("span").text(label)).child(&control.clone().attr("aria-label", label))
}

fn form(cx: Context, host: &Host, game: &'static GameUi) -> El {
    let (id, has_levels) = (game.kind.id(), game.extras.first_level.is_some());
    let (fields, mode, length, error) =
        (el("div.fields"), el("select"), el("select"), el("p.error").attr("role", "alert"));
    let length_field = [id, ".seconds"].concat();
    let seconds = host.last_choice(&length_field).unwrap_or(if has_levels { "300" } else { "180" }.into());
    offer(&length, &LENGTHS.map(|seconds| (seconds.to_string(), length_name(seconds))), Some(&seconds));
    let levels = has_levels.then(|| LevelForm::new(cx, host, &fields, &error));
    if !has_levels {
        let modes = modes(game);
        // Most who join hold a phone upright.
        let usual = game.extras.upright_setup.filter(|_| site::presets(game.kind).is_empty());
        let usual = usual.and_then(|setup| Session::replay(&Record::new(game.kind, setup, 0).ok()?).ok());
        let usual = usual.unwrap_or_else(|| game.default_start()).game().canonical_setup();
        let last = host.last_choice(id).filter(|last| modes.iter().any(|(setup, _)| setup == last));
        offer(&mode, &modes, Some(&last.unwrap_or(usual)));
        fields.add(&field(shell::mode(), &mode).attr("class", "wide"));
    }
    fields.add(&field(text::length(), &length).attr("class", if has_levels { "" } else { "wide" }));
    levels.iter().for_each(|levels| fields.add(&levels.pictures));
    fields.add(&el("p.note.wide").text(if has_levels { text::most_levels_win() } else { text::best_try_counts() }));
    let (host, end) = (host.clone(), el("div.form-end").child(&error).child(&el("button.primary").text(text::start())));
    el("form").child(&fields).child(&end).on("submit", move |event| {
        event.prevent_default();
        let material = match levels.as_ref().map(|levels| levels.boards()) {
            Some(Ok(boards)) => Material::Levels(boards),
            Some(Err(words)) => return error.set_text(&words),
            None => Material::Setup(mode.value()),
        };
        let choices = levels.as_ref().map_or_else(|| vec![(id, mode.value())], |levels| levels.choices());
        host.remember(&[choices, vec![("game", id.into()), (&length_field, length.value())]].concat());
        start(cx, host.clone(), Plan { kind: game.kind, material, seconds: length.value().parse().unwrap_or(0) });
    })
}

fn start(cx: Context, host: Host, plan: Plan) {
    request(async move {
        host.start(&plan).await?;
        if keyring(cx).seat(host.code()).is_some() {
            cx.go(&route::to(&["room", host.code()]));
        }
        Ok(())
    });
}

/// The setup and name of each mode, the site's own first.
fn modes(game: &GameUi) -> Vec<(String, String)> {
    let own = site::presets(game.kind).into_iter().map(|(_, record)| record);
    let built_in = game.kind.presets().into_iter().filter_map(|preset| Record::new(game.kind, &preset.setup, 0).ok());
    let mut modes: Vec<(String, String)> = Vec::new();
    for session in own.chain(built_in).filter_map(|record| Session::replay(&record).ok()) {
        let setup = session.game().canonical_setup();
        if modes.iter().all(|(other, _)| *other != setup) {
            modes.push((setup, game.view.setup_name(&session)));
        }
    }
    modes
}

fn length_name(seconds: u64) -> String {
    match seconds {
        ..60 => count(text::seconds(), &[seconds]),
        60 => text::one_minute().into(),
        _ => count(text::minutes(), &[seconds / 60]),
    }
}
