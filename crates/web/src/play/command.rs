//! What the buttons and shortcuts of the play screen can ask for.

use crate::language::Text;
use crate::text;
use crate::ui::icons::{self, Icon};

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    NewGame,
    Restart,
    TakeBack,
    Choose,
    Menu,
    Share,
    /// Ends whatever the game's controls are in the middle of.
    Cancel,
    /// One that only the game's controls understand.
    Game(&'static GameCommand),
}

/// One of a game's own commands, as [`commands!`] declares it.
pub struct GameCommand {
    /// Its place in the game's list.
    pub id: usize,
    pub icon: Icon,
    /// What the list of keys calls it. A button may have other words.
    pub label: Text,
    /// What cannot be taken back keeps clear of W, A, S and D.
    pub keys: &'static [&'static str],
    /// Whether holding its key does it again.
    pub repeats: bool,
    /// Whether it makes the game assisted, so that a ranked player is asked first.
    pub helps: bool,
}

impl PartialEq for GameCommand {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

/// Declares a game's commands as an enum that converts into a [`Command`], in the order of the list of keys:
/// `commands!(Own { Undo: icons::UNDO, text::undo, ["z"], repeats; })`. The last word, if any, is `repeats` or `helps`.
macro_rules! commands {
    ($name:ident { $($variant:ident: $icon:expr, $label:expr, $keys:expr $(, $manner:ident)?;)* }) => {
        #[derive(Clone, Copy, PartialEq)]
        pub enum $name {
            $($variant),*
        }

        impl $name {
            pub const ALL: &[$crate::play::GameCommand] = &[$($crate::play::GameCommand {
                id: $name::$variant as usize,
                icon: $icon,
                label: $label,
                keys: &$keys,
                repeats: commands!(@repeats $($manner)?),
                helps: commands!(@helps $($manner)?),
            }),*];

            /// `None` for one of the shell's.
            pub fn of(command: $crate::play::Command) -> Option<$name> {
                let $crate::play::Command::Game(own) = command else { return None };
                [$($name::$variant),*].get(own.id).copied()
            }
        }

        impl From<$name> for $crate::play::Command {
            fn from(own: $name) -> Self {
                Self::Game(&$name::ALL[own as usize])
            }
        }
    };
    (@repeats repeats) => {
        true
    };
    (@repeats $(helps)?) => {
        false
    };
    (@helps helps) => {
        true
    };
    (@helps $(repeats)?) => {
        false
    };
}

impl Command {
    pub fn icon(self) -> Icon {
        match self {
            Command::NewGame | Command::Restart => icons::RESTART,
            Command::TakeBack => icons::UNDO,
            Command::Choose => icons::GRID,
            Command::Menu => icons::MENU,
            Command::Share => icons::SHARE,
            Command::Cancel => icons::CLOSE,
            Command::Game(own) => own.icon,
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Command::NewGame => text::new_game(),
            Command::Restart => text::restart(),
            Command::TakeBack => text::bring_back(),
            Command::Choose => text::choose_mode(),
            Command::Menu => text::menu(),
            Command::Share => text::share(),
            Command::Cancel => text::cancel(),
            Command::Game(own) => (own.label)(),
        }
    }

    /// The names of its keys, which work while the panel offers it.
    pub fn keys(self) -> &'static [&'static str] {
        match self {
            Command::NewGame => &["n"],
            Command::Restart => &["r"],
            Command::TakeBack => &["b"],
            Command::Cancel => &["escape"],
            Command::Choose | Command::Menu | Command::Share => &[],
            Command::Game(own) => own.keys,
        }
    }

    pub fn repeats(self) -> bool {
        matches!(self, Command::Game(own) if own.repeats)
    }
}
