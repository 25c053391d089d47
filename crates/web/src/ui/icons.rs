//! Line icons on a grid of 24 units.

use crate::browser::element::{El, el};

pub type Icon = &'static str;

pub const ARROW_UP: Icon = "M6 15l6-7 6 7";
pub const BACK: Icon = "M15 5l-7 7 7 7";
pub const BIN: Icon = "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13";
pub const BULB: Icon = "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z";
pub const CHART: Icon = "M5 20v-8M12 20V4M19 20V9";
pub const CHECK: Icon = "M5 13l5 5 9-11";
pub const CLOSE: Icon = "M6 6l12 12M18 6 6 18";
pub const DAY: Icon = "M4 6h16v14H4zM4 11h16M8 3v4M16 3v4";
pub const DEVICES: Icon = "M11 16H3V5h16v2M6 20h5M15 11h6v9h-6z";
pub const DICE: Icon = "M4 4h16v16H4zM8.5 8.5h.1M12 12h.1M15.5 15.5h.1";
pub const DOWNLOAD: Icon = "M12 4v11M7 11l5 5 5-5M5 20h14";
pub const EXPAND: Icon = "M7 10l5 5 5-5";
pub const FORWARD: Icon = "M9 5l7 7-7 7";
pub const GAUGE: Icon = "M5 19a9 9 0 1 1 14 0M12 14l4-5";
pub const GRID: Icon = "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z";
pub const HAMMER: Icon = "M13 3l8 8-4 4-8-8zM13 11l-9 9";
pub const KEYS: Icon = "M3 6h18v12H3zM7 10h.1M12 10h.1M17 10h.1M8 14h8";
pub const LOCK: Icon = "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3";
pub const MENU: Icon = "M5 7h14M5 12h14M5 17h14";
pub const MINUS: Icon = "M5 12h14";
pub const MIRROR: Icon = "M12 3v18M8 7l-5 10h5zM16 7l5 10h-5z";
pub const NEXT: Icon = "M4 12h15M13 6l6 6-6 6";
pub const PAUSE: Icon = "M8 5v14M16 5v14";
pub const PENCIL: Icon = "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4";
pub const PLAY: Icon = "M7 4l13 8-13 8z";
pub const PLUS: Icon = "M5 12h14M12 5v14";
pub const QUESTION: Icon = "M8 8a4 4 0 1 1 6 3.5c-1.5 1-2 1.5-2 3.5M12 20h.1";
pub const REDO: Icon = "M15 5l5 5-5 5M20 10H9a5 5 0 0 0 0 10h4";
pub const RESTART: Icon = "M19 4v5h-5M19 9a8 8 0 1 0 .5 5";
pub const REWIND: Icon = "M11 6l-7 6 7 6M19 6l-7 6 7 6";
pub const ROBOT: Icon = "M4 8h16v12H4zM12 8V4M9 13v2M15 13v2";
pub const SETTINGS: Icon = "M4 7h16M4 17h16M9 4v6M15 14v6";
pub const SHARE: Icon = "M14 5l7 6-7 6v-4c-5 0-8 2-10 6 0-6 3-10 10-10z";
pub const SLIDER: Icon = "M3 12h18M9 7v10";
pub const SOUND: Icon = "M4 9h4l5-4v14l-5-4H4zM17 8q3 4 0 8";
pub const STAR: Icon = "M12 3l2.8 5.9 6.2.8-4.5 4.4 1.1 6.4-5.6-3.1-5.6 3.1 1.1-6.4L3 9.7l6.2-.8z";
pub const STOP: Icon = "M6 6h12v12H6z";
pub const TREND: Icon = "M3 17l6-7 5 5 7-9";
pub const TROPHY: Icon = "M7 4h10v5a5 5 0 0 1-10 0zM12 14v6M8 20h8M7 6H3q0 5 5 6M17 6h4q0 5-5 6";
pub const UNDO: Icon = "M9 5l-5 5 5 5M4 10h11a5 5 0 0 1 0 10h-4";
pub const UPLOAD: Icon = "M12 16V5M7 9l5-5 5 5M5 20h14";

pub fn icon(path: Icon) -> El {
    el("span.icon")
        .attr("aria-hidden", "true")
        .markup(&["<svg viewBox='0 0 24 24'><path d='", path, "'/></svg>"].concat())
}
