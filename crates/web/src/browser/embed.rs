//! `?embed=1`: one game in another page's frame. Until the player turns to it, it leaves that
//! page its focus, its keys and its scrolling.

use super::element::El;
use super::{document, events, query_parameter, root, window};

const EMBEDDED: &str = "data-embed";
/// For the style sheet, which lets touches scroll while this is set.
const AT_REST: &str = "data-at-rest";

pub fn start() {
    if query_parameter("embed").as_deref() != Some("1") {
        return;
    }
    root().flag(EMBEDDED, true);
    root().flag(AT_REST, document().has_focus() != Ok(true));
    events::listen(&window(), "focus", |_| root().flag(AT_REST, false));
    events::listen(&window(), "blur", |_| root().flag(AT_REST, true));
    // A touch that scrolls is cancelled, so only a tap or a click ends here.
    events::listen(&window(), "pointerup", |_| {
        if is_at_rest() {
            root().flag(AT_REST, false);
            root().find("[data-autofocus]").iter().for_each(El::take_focus);
        }
    });
}

pub fn is_on() -> bool {
    root().has_attribute(EMBEDDED)
}

pub fn is_at_rest() -> bool {
    root().has_attribute(AT_REST)
}
