//! Everything around the board. A game describes it as data, and only what changed is touched.

use super::{Command, run};
use crate::browser::element::{El, el};
use crate::browser::root;
use crate::input::Key;
use crate::ui::{toast, widgets};
use wasm_bindgen::JsCast;
use web_sys::MouseEvent;

#[derive(Default)]
pub struct Panel {
    /// Names and values.
    pub figures: Vec<(&'static str, String)>,
    pub tools: Vec<Tool>,
    /// A line in place of the one on how to play.
    pub notice: Option<Notice>,
    /// A button at the end of that line. It gives way to the notice's own, but its key still works.
    pub aid: Option<Tool>,
    /// The aid stays beside a notice's own button.
    pub keeps_aid: bool,
    /// Commands of the menu whose keys work.
    pub shortcuts: Vec<Command>,
    /// A card over the board.
    pub banner: Option<Banner>,
}

#[derive(Clone, PartialEq)]
pub struct Tool {
    pub command: Command,
    pub label: &'static str,
    /// How many are left.
    pub badge: String,
    pub enabled: bool,
    pub pressed: Option<bool>,
}

#[derive(Clone)]
pub struct Notice {
    pub text: String,
    /// It changes often, so it is not announced.
    pub progress: String,
    pub tool: Option<Tool>,
}

#[derive(Default, PartialEq)]
pub struct Banner {
    /// For the style sheet: `won`, `lost`, `paused` or `countdown`.
    pub mood: &'static str,
    pub title: String,
    pub text: String,
    /// Out of three.
    pub stars: Option<u8>,
    /// A short ranking, and which line of it is this game.
    pub ranking: Vec<(String, bool)>,
    /// Enter presses the first.
    pub tools: Vec<Tool>,
}

/// A row of pips, of which so many are filled.
#[derive(PartialEq)]
pub struct Goal {
    pub words: String,
    pub reached: usize,
    pub steps: usize,
}

impl Tool {
    pub fn new(command: impl Into<Command>, label: &'static str) -> Self {
        Tool { command: command.into(), label, badge: String::new(), enabled: true, pressed: None }
    }

    pub fn when(self, enabled: bool) -> Self {
        Tool { enabled, ..self }
    }

    fn update(&self, button: &El) {
        button.clear();
        button.add(&widgets::labelled("span.face", self.command.icon(), self.label));
        if !self.badge.is_empty() {
            button.add(&el("span.badge").text(&self.badge));
        }
        // Unlike a disabled button, this one keeps the focus.
        button.set_bool("aria-disabled", !self.enabled);
        if let Some(pressed) = self.pressed {
            button.set_bool("aria-pressed", pressed);
        }
    }

    fn button(&self) -> El {
        let (command, button) = (self.command, el("button.tool"));
        self.update(&button);
        let this = button.clone();
        button.on("click", move |event| {
            // After a press by pointer, Space and Enter should go to the game, not to this button.
            if event.unchecked_ref::<MouseEvent>().detail() > 0 {
                focus_board();
            }
            if this.get_attribute("aria-disabled").as_deref() != Some("true") {
                run(command);
            }
        })
    }
}

impl Notice {
    pub fn new(text: &str) -> Self {
        Notice { text: text.into(), progress: String::new(), tool: None }
    }

    pub fn offering(self, command: impl Into<Command>, label: &'static str) -> Self {
        Notice { tool: Some(Tool::new(command, label)), ..self }
    }
}

impl Panel {
    /// The command that a key stands for, among those on offer.
    pub fn command_for(&self, key: &Key) -> Option<Command> {
        // Where there is no move to undo, there may be a new game to take back.
        self.command_named(&key.name).or_else(|| key.is_undo.then(|| self.command_named("b"))?)
    }

    fn command_named(&self, key: &str) -> Option<Command> {
        let mut on_banner = self.banner.iter().flat_map(|banner| &banner.tools);
        if key == "enter" {
            return on_banner.next().map(|tool| tool.command);
        }
        let tools =
            on_banner.chain(self.notice.iter().flat_map(|notice| &notice.tool)).chain(&self.tools).chain(&self.aid);
        let offered = tools.filter(|tool| tool.enabled).map(|tool| tool.command);
        offered.chain(self.shortcuts.iter().copied()).find(|command| command.keys().contains(&key))
    }
}

pub struct PanelView {
    pub figures: El,
    pub tools: El,
    pub notice: El,
    progress: El,
    pub banner: El,
    /// At the foot of a card. They outlive it, so that a rank can arrive without a new one.
    links: El,
    goal: Option<Goal>,
    values: Vec<El>,
    buttons: Vec<El>,
    shown: Panel,
}

impl PanelView {
    pub fn new(links: El) -> Self {
        let (values, buttons, shown) = Default::default();
        PanelView {
            figures: el("dl.figures"),
            tools: el("div.tools"),
            notice: el("div.hint"),
            progress: el("span.progress"),
            banner: el("div.banner-place").child(&links),
            links,
            goal: None,
            values,
            buttons,
            shown,
        }
    }

    /// The number of figures and of tools must stay the same.
    pub fn show(&mut self, panel: Panel) {
        self.show_figures(&panel);
        let buttons_left = self.show_tools(&panel) | self.show_notice(&panel) | self.show_banner(&panel);
        if buttons_left && self.tools.is_connected() && root().find(":focus").is_none() {
            focus_board();
        }
        self.shown = panel;
    }

    /// With `is_idle` the line has only the rule to tell, which makes way for the goal.
    pub fn show_goal(&mut self, is_idle: bool, goal: Option<Goal>) {
        self.notice.flag("data-idle", is_idle);
        let shown = self.notice.find(".goal");
        if goal == self.goal && shown.is_some() == goal.is_some() {
            return;
        }
        shown.iter().for_each(El::remove);
        if let Some(Goal { words, reached, steps }) = &goal {
            let (row, pips) = (el("div.goal").child(&el("span").text(words)), el("span.pips"));
            (0..*steps).for_each(|step| pips.add(&el(if step < *reached { "i.on" } else { "i" })));
            let _ = self.notice.prepend_with_node_1(&row.child(&pips));
        }
        self.goal = goal;
    }

    fn show_figures(&mut self, panel: &Panel) {
        for (index, (label, value)) in panel.figures.iter().enumerate() {
            if index == self.values.len() {
                let figure = widgets::figure(label, "");
                self.figures.add(&figure);
                self.values.extend(figure.find("dd"));
            }
            if self.shown.figures.get(index).map(|shown| &shown.1) != Some(value) {
                self.values[index].set_text(value);
                self.values[index].style_number("--digits", value.len() as f64);
            }
        }
    }

    fn show_tools(&mut self, panel: &Panel) -> bool {
        let mut replaced = false;
        for (index, tool) in panel.tools.iter().enumerate() {
            match self.shown.tools.get(index) {
                Some(shown) if shown == tool => {}
                Some(shown) if shown.command == tool.command => tool.update(&self.buttons[index]),
                Some(_) => {
                    let button = tool.button();
                    self.buttons[index].replace_with(&button);
                    self.buttons[index] = button;
                    replaced = true;
                }
                None => {
                    self.buttons.push(tool.button());
                    self.tools.add(&self.buttons[index]);
                }
            }
        }
        replaced
    }

    fn show_notice(&self, panel: &Panel) -> bool {
        let Some(notice) = &panel.notice else { return false };
        let shown = self.shown.notice.as_ref();
        if shown.is_some_and(|shown| shown.progress != notice.progress) {
            self.progress.set_text(&notice.progress);
        }
        if shown.is_some_and(|shown| shown.text == notice.text && shown.tool == notice.tool)
            && panel.aid == self.shown.aid
        {
            return false;
        }
        let had_focus = self.notice.find(":focus").is_some();
        // A button that has taken another's place lets a second tap pass, since that was meant for the other.
        let commands = |panel: &Panel| {
            let offer = panel.notice.as_ref().and_then(|notice| notice.tool.as_ref());
            [offer, panel.aid.as_ref()].map(|tool| tool.map(|tool| tool.command))
        };
        let button = |tool: &Tool| {
            let button = tool.button();
            button.flag("data-new", commands(panel) != commands(&self.shown));
            button
        };
        self.notice.clear();
        self.notice.add(&el("p").attr("id", "hint").text(&notice.text).child(&self.progress));
        if let Some(tool) = &notice.tool {
            self.notice.add(&button(tool));
            toast::announce(&notice.text);
        }
        // The offer to take back a restart stays for some moves, in which the aid may well be wanted.
        let has_room = notice.tool.as_ref().is_none_or(|tool| tool.command == Command::TakeBack);
        if let Some(aid) = panel.aid.as_ref().filter(|_| has_room || panel.keeps_aid) {
            self.notice.add(&button(aid).attr("data-aid", ""));
        }
        // Whoever steps through hints by this button stays on it.
        if let Some(button) = self.notice.find("button:last-child").filter(|_| had_focus && panel.aid.is_some()) {
            button.take_focus();
        }
        true
    }

    fn show_banner(&self, panel: &Panel) -> bool {
        if panel.banner == self.shown.banner {
            return false;
        }
        let old_card = self.banner.find(".banner");
        self.banner.add(&self.links);
        old_card.iter().for_each(El::remove);
        let Some(banner) = &panel.banner else { return true };
        let card = el("section.banner")
            .attr("data-mood", banner.mood)
            .attr("aria-label", &banner.title)
            .child(&el("h2").text(&banner.title));
        banner.stars.into_iter().for_each(|stars| card.add(&widgets::stars(stars)));
        card.add(&el("p").text(&banner.text));
        if !banner.ranking.is_empty() {
            let ranking = el("ol.podium");
            for (line, is_this_game) in &banner.ranking {
                ranking.add(&el(if *is_this_game { "li.mine" } else { "li" }).text(line));
            }
            card.add(&ranking);
        }
        let tools = el("div.choices");
        banner.tools.iter().for_each(|tool| tools.add(&tool.button().attr("data-new", "")));
        card.add(&tools);
        if matches!(banner.mood, "won" | "lost") {
            card.add(&self.links);
        }
        self.banner.add(&card);
        let stars = banner.stars.map_or(String::new(), |stars| widgets::stars_in_words(stars) + ". ");
        toast::announce(&[&banner.title, " ", &stars, &banner.text].concat());
        true
    }
}

pub fn focus_board() {
    if let Some(board) = root().find("[data-testid=board]") {
        board.take_focus();
    }
}
