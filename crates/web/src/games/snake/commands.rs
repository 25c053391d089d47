//! The game's own buttons and keys.

use super::text;
use crate::text as shared;
use crate::ui::icons;

commands!(SnakeCommand {
    ShowPath: icons::BULB, shared::hint, ["t"], helps;
    Autopilot: icons::ROBOT, text::autopilot, ["o"], helps;
    Start: icons::PLAY, shared::start_or_pause, [" ", "p"];
    Pause: icons::PAUSE, shared::start_or_pause, [" ", "p"];
    Again: icons::RESTART, shared::try_again, [" "];
    Stop: icons::STOP, shared::stop, ["k"];
});
