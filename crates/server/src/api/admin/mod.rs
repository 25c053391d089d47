//! The administrator's routes, under `/admin`. They give the same orders as `gezi admin`, to the same [`Admin`](crate::Admin).

mod administrator;
mod boards;
mod desk;
mod files;
mod players;
mod rooms;
mod scores;

use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Shared;
use crate::admin::search::Stretch;
pub use administrator::Administrator;
pub use desk::Desk;

const PAGE: usize = 50;

pub fn routes() -> OpenApiRouter<Shared> {
    OpenApiRouter::new()
        .routes(routes!(players::find_players))
        .routes(routes!(players::read_player, players::change_player))
        .routes(routes!(scores::find_scores))
        .routes(routes!(scores::change_score))
        .routes(routes!(boards::boards_in_use))
        .routes(routes!(boards::list_entries, boards::reset_board))
        .routes(routes!(files::export_board))
        .routes(routes!(files::back_up))
        .routes(routes!(rooms::list_rooms))
        .routes(routes!(rooms::close_room))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// How many to skip. An answer has at most 50.
    #[param(format = Int64, maximum = 4_294_967_295_u32)]
    offset: Option<u32>,
}

impl Paging {
    /// One longer than a page, which shows whether more follow.
    fn stretch(&self) -> Stretch {
        Stretch { offset: self.offset.unwrap_or(0).into(), length: PAGE as i64 + 1 }
    }
}

/// Cuts what was found down to a page, and says whether there was more.
fn cut_to_page<T>(found: &mut Vec<T>) -> bool {
    found.drain(PAGE.min(found.len())..).count() > 0
}
