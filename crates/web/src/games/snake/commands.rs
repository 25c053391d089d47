//! The game's own buttons and keys.

use crate::text as shared;
use crate::ui::icons;

commands!(SnakeCommand {
    ShowPath: icons::BULB, shared::hint, ["t"], helps;
    Autopilot: icons::ROBOT, shared::autoplay, ["o"], helps;
    Start: icons::PLAY, shared::start_or_pause, [" ", "p"];
    Pause: icons::PAUSE, shared::start_or_pause, [" ", "p"];
    Stop: icons::STOP, shared::stop, ["k"];
});
