use crate::play::{Context, failure};
use crate::ui::screen::Opened;

pub async fn open(_cx: Context, _rest: &str) -> Opened {
    failure::missing()
}
