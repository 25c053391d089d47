//! What the buttons and shortcuts of the play screen can ask for.

use crate::ui::icons::{self, Icon};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    NewGame,
    Restart,
    TakeBack,
    Choose,
    Menu,
    Share,
    Undo,
    Redo,
    UndoPush,
    Rewind,
    Hammer,
    Hint,
    /// The hint of 2048, where H is the hammer, and the path of Snake.
    Advise,
    Autoplay,
    Speed,
    Review,
    Cancel,
    Start,
    Pause,
    Stop,
    KeepGoing,
    Next,
}

impl Command {
    pub fn icon(self) -> Icon {
        match self {
            Command::NewGame | Command::Restart => icons::RESTART,
            Command::TakeBack | Command::Undo => icons::UNDO,
            Command::Choose => icons::GRID,
            Command::Menu => icons::MENU,
            Command::Share => icons::SHARE,
            Command::Redo => icons::REDO,
            Command::UndoPush | Command::Rewind => icons::REWIND,
            Command::Hammer => icons::HAMMER,
            Command::Hint | Command::Advise => icons::BULB,
            Command::Autoplay => icons::ROBOT,
            Command::Speed => icons::GAUGE,
            Command::Review => icons::TREND,
            Command::Cancel => icons::CLOSE,
            Command::Start => icons::PLAY,
            Command::Pause => icons::PAUSE,
            Command::Stop => icons::STOP,
            Command::KeepGoing | Command::Next => icons::NEXT,
        }
    }

    /// The names of its keys, which work while the panel offers it. What cannot be taken back keeps clear of W, A, S and D.
    pub fn keys(self) -> &'static [&'static str] {
        match self {
            Command::NewGame => &["n"],
            Command::Restart => &["r"],
            Command::TakeBack => &["b"],
            Command::Undo => &["z", "u", "backspace"],
            Command::Redo => &["y"],
            Command::UndoPush => &["q"],
            Command::Rewind => &["e"],
            Command::Hammer | Command::Hint => &["h"],
            Command::Advise => &["t"],
            Command::Autoplay => &["o"],
            Command::Speed => &["f"],
            Command::Review => &["v"],
            Command::Cancel => &["escape"],
            Command::Start | Command::Pause => &[" ", "p"],
            Command::Stop => &["k"],
            _ => &[],
        }
    }

    /// Whether holding its key does it again.
    pub fn repeats(self) -> bool {
        matches!(self, Command::Undo | Command::Redo | Command::UndoPush)
    }

    pub fn opens_dialog(self) -> bool {
        matches!(self, Command::Choose | Command::Menu)
    }
}
