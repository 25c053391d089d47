//! The game's own buttons and keys.

use super::text;
use crate::text as shared;
use crate::ui::icons;

commands!(Twenty48Command {
    Undo: icons::UNDO, shared::undo, ["z", "u", "backspace"], repeats;
    Hammer: icons::HAMMER, shared::hammer, ["h"];
    Hint: icons::BULB, shared::hint, ["t"], helps;
    Autoplay: icons::ROBOT, shared::autoplay, ["o"], helps;
    Speed: icons::GAUGE, shared::speed, ["f"];
    Review: icons::TREND, shared::review, ["v"];
    KeepGoing: icons::NEXT, text::keep_going, [];
    Analyse: icons::GRID, text::analyse, [], helps;
    Grade: icons::STAR, text::grade, [], helps;
    StopGrading: icons::STAR, text::stop_grading, [];
});
