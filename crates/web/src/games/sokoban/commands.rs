//! The game's own buttons and keys.

use super::text;
use crate::text as shared;
use crate::ui::icons;

commands!(SokobanCommand {
    Undo: icons::UNDO, shared::undo, ["z", "u", "backspace"], repeats;
    Redo: icons::REDO, shared::redo, ["y"], repeats;
    UndoPush: icons::REWIND, shared::undo_push, ["q"], repeats;
    Back: icons::UNDO, text::ten_back, ["pageup"], repeats;
    Ahead: icons::REDO, text::ten_ahead, ["pagedown"], repeats;
    First: icons::UNDO, text::to_start, ["home"];
    Last: icons::REDO, text::to_end, ["end"];
    Rewind: icons::REWIND, shared::rewind, ["e"];
    Hint: icons::BULB, shared::hint, ["h"], helps;
    Solution: icons::PLAY, text::show_solution, [], helps;
    Editor: icons::PENCIL, text::back_to_editor, [];
    Next: icons::NEXT, text::next_level, [];
    Showpiece: icons::STAR, text::showpiece, [];
});
