//! The play screen during a round: the place and the time left, and no help.

use super::{menu, text};
use crate::browser::time::{Timer, stopwatch};
use crate::language::count;
use crate::play::{self, Command, Context, GameCommand, Notice, Overseer, Panel, PlayArea, Tool, failure};
use crate::text as shared;
use crate::ui::screen::{self, Opened};
use crate::ui::{dialog, icons, toast};
use gezi_client::room::{Attendee, Stage, Trouble, Watch};

/// For how many moves of a new try the one before is offered back.
const TAKE_BACK_MOVES: usize = 3;
/// A screen reader says when so many seconds are left.
const WARNINGS: [u64; 2] = [60, 10];

/// No game has so many commands, so its id is its own.
static NEXT_LEVEL: GameCommand = GameCommand {
    id: usize::MAX,
    icon: icons::NEXT,
    label: text::next_level,
    keys: &["n"],
    repeats: false,
    helps: false,
};

struct Referee {
    attendee: Attendee,
    /// What this screen was opened for.
    stage: Stage,
    index: u64,
    levels: Option<u64>,
    timer: Timer,
    seconds_left: std::cell::Cell<u64>,
    _watch: Watch,
}

pub async fn open(cx: Context, attendee: Attendee) -> Opened {
    let (stage, start) = (attendee.stage(), attendee.starting_point());
    let (Stage::Playing { round, index }, Some(start)) = (stage, start) else { return failure::missing() };
    let levels = attendee.outlook().and_then(|outlook| outlook.round?.levels);
    let (timer, seconds_left) = Default::default();
    let referee = Referee { _watch: attendee.watch(), attendee, stage, index, levels, timer, seconds_left };
    // Else the optimiser names this only overseer in the core, which would pull the whole room into the first download.
    let opened = play::open_under(cx, start, std::hint::black_box(Some(Box::new(referee)))).await;
    opened.element.flag("data-room", true);
    if let Some(variant) = opened.element.find(".variant > span") {
        let words = if levels.is_some() { text::round_and_level() } else { text::round_and_try() };
        variant.set_text(&count(words, &[round, index + 1, levels.unwrap_or(0)]));
    }
    opened
}

pub fn refresh() {
    play::with_area(|area| area.changed = true);
    screen::request_frame();
}

impl Referee {
    fn turn_to(&self, area: &PlayArea, index: Option<u64>) {
        if let Some(index) = index.filter(|&index| index != self.index) {
            self.attendee.turn_to(index);
            area.cx.reload();
        }
    }

    fn onward(&self) -> Option<Tool> {
        match self.levels {
            Some(_) => self.attendee.next().map(|_| Tool::new(Command::Game(&NEXT_LEVEL), text::next_level())),
            None => Some(Tool::new(Command::NewGame, text::new_try())),
        }
    }

    /// Takes help away, and turns a restart into the next try.
    fn censor(&self, tools: &mut Vec<Tool>) {
        tools.retain(|tool| !is_forbidden(tool.command));
        for tool in tools.iter_mut().filter(|tool| tool.command == Command::Restart && self.levels.is_none()) {
            *tool = Tool::new(Command::NewGame, text::new_try());
        }
    }

    fn notice(&self, area: &PlayArea) -> Option<Notice> {
        Some(Notice::new(match self.attendee.trouble() {
            Some(Trouble::CutOff) => text::cut_off_in_play(),
            Some(Trouble::Assisted) => text::assisted(),
            Some(Trouble::Refused) => text::refused(),
            None if self.levels.is_some() || area.session().cursor() >= TAKE_BACK_MOVES => return None,
            None => {
                let offer = Notice::new(shared::started_anew()).offering(Command::TakeBack, shared::take_back());
                return self.attendee.unfinished_before().map(|_| offer);
            }
        }))
    }

    fn time_left(&self, area: &PlayArea, ends_at: u64) -> String {
        let (left, cx, attendee, stage) =
            (ends_at.saturating_sub(self.attendee.now()), area.cx, self.attendee.clone(), self.stage);
        // The bell must not wait for a frame, which a hidden tab never gets.
        self.timer.set((left % 1000) as u32 + 1, move || if attendee.stage() == stage { refresh() } else { leave(cx) });
        let seconds = left.div_ceil(1000);
        if self.seconds_left.replace(seconds) != seconds && WARNINGS.contains(&seconds) {
            toast::announce(&count(text::seconds_left(), &[seconds]));
        }
        area.stage
            .viewport
            .element
            .within(".play")
            .iter()
            .for_each(|play| play.flag("data-hurry", seconds <= WARNINGS[1]));
        stopwatch(seconds * 1000)
    }
}

fn leave(cx: Context) {
    dialog::close();
    cx.reload();
}

fn is_forbidden(command: Command) -> bool {
    matches!(command, Command::Game(own) if own.helps)
}

impl Overseer for Referee {
    fn amend(&self, area: &PlayArea, panel: &mut Panel) {
        self.attendee.follow(area.active.start(), area.saved());
        let outlook = self.attendee.outlook();
        let (rank, players) = outlook.as_ref().map_or((0, 0), |outlook| (outlook.rank, outlook.players));
        let has_place = outlook.as_ref().is_some_and(|outlook| outlook.score > 0);
        let place = if has_place { count("{0}/{1}", &[rank, players]) } else { count("–/{0}", &[players]) };
        let ends_at = outlook.and_then(|outlook| outlook.round).filter(|_| self.attendee.stage() == self.stage);
        let (own, score) = (panel.figures.swap_remove(usize::from(self.levels.is_some())), self.attendee.score());
        let so_far = match self.levels {
            Some(levels) => (text::solved(), count("{0}/{1}", &[score, levels])),
            None => (shared::best_score(), score.to_string()),
        };
        let left = self.time_left(area, ends_at.map_or(0, |round| round.ends_at));
        panel.figures = vec![own, so_far, (text::place(), place), (text::time_left(), left)];
        self.censor(&mut panel.tools);
        panel.shortcuts.retain(|&command| !is_forbidden(command));
        panel.shortcuts.push(Command::NewGame);
        panel.aid = self.levels.filter(|_| !area.has_ended()).and_then(|_| self.onward());
        panel.notice = self.notice(area).or(panel
            .notice
            .take()
            .filter(|notice| notice.tool.as_ref().is_none_or(|tool| tool.command != Command::TakeBack)));
        let Some(banner) = &mut panel.banner else { return };
        self.censor(&mut banner.tools);
        if area.has_ended() {
            (banner.tools, banner.ranking) = (self.onward().into_iter().collect(), Vec::new());
            if self.levels.is_some() {
                let is_done = banner.tools.is_empty();
                banner.title = if is_done { text::all_solved() } else { text::level_solved() }.into();
                banner.text = if is_done { text::fewer_pushes() } else { "" }.into();
                banner.tools.push(Tool::new(Command::Restart, shared::play_again()));
            }
        }
    }

    fn intercepts(&self, area: &PlayArea, command: Command) -> bool {
        self.attendee.follow(area.active.start(), area.saved());
        match command {
            Command::Choose if self.levels.is_some() => menu::choose_level(area.cx, &self.attendee, self.index),
            Command::Choose | Command::Menu => menu::open(area.cx, &self.attendee),
            Command::Restart if self.levels.is_some() => return false,
            Command::NewGame | Command::Restart => self.turn_to(area, self.attendee.next()),
            Command::Game(own) if *own == NEXT_LEVEL => self.turn_to(area, self.attendee.next()),
            Command::TakeBack => {
                self.turn_to(area, self.attendee.unfinished_before().filter(|_| self.levels.is_none()))
            }
            _ => return is_forbidden(command),
        }
        true
    }
}
