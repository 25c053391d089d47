//! Puts a game's rank status into words on the play screen.

use super::{leaderboards, text};
use crate::language::{count, fill};
use crate::play::PlayArea;
use crate::route;
use crate::ui::toast;
use gezi_client::ranked::SyncState;
use gezi_client::{RankStatus, WhyUnranked};

pub fn show(area: &mut PlayArea) {
    let (id, status, badges) = (area.active.game().id(), area.active.rank_status(), &mut area.badges);
    if badges.shown.as_ref().is_some_and(|shown| (&shown.0, &shown.1) == (id, &status)) {
        return;
    }
    // Sync has just replaced this game or given it another id, and the screen is about to follow.
    if status == RankStatus::Unranked(WhyUnranked::NoTicket)
        && badges.shown.as_ref().is_some_and(|shown| (&shown.0, &shown.1) == (id, &RankStatus::Ranked))
        && leaderboards(area.cx).progress().status().state == SyncState::Working
    {
        return;
    }
    let before = badges.shown.replace((id.clone(), status.clone())).filter(|shown| shown.0 == *id);
    let is_ranked = area.active.rank_badge();
    badges.ranking.set_text(if is_ranked == Some(true) { text::ranked() } else { text::unranked() });
    badges.ranking.flag("hidden", is_ranked.is_none());
    badges.ranking.flag("data-ranked", is_ranked == Some(true));
    let words = match &status {
        RankStatus::Accepted(Some(rank)) => count(text::your_rank(), &[*rank]),
        RankStatus::Waiting { is_stalled: true } => text::not_sent_yet().into(),
        RankStatus::Unranked(WhyUnranked::NoBoard | WhyUnranked::Assisted) => crate::text::leaderboard().into(),
        RankStatus::Unranked(why) => fill(text::not_ranked(), &[&text::why_unranked(why)]),
        RankStatus::SignedOut => fill(text::not_ranked(), &[text::signed_out()]),
        _ => crate::text::leaderboard().into(),
    };
    badges.link.set_text(&words);
    let is_on_card = badges.link.within(".banner").is_some();
    match (before.map(|before| before.1), &status) {
        // The player has agreed to this, or sees the card.
        (_, RankStatus::Unranked(WhyUnranked::Assisted)) => {}
        (Some(RankStatus::Ranked), RankStatus::Unranked(_)) if !is_on_card => toast::warn(&words),
        // A game that has gone two ways on two devices comes to the screen afresh.
        (None | Some(RankStatus::Unknown), RankStatus::Unranked(WhyUnranked::Refused(code)))
            if ["ticket_used", "no_such_ticket"].contains(&code.as_str()) && !area.active.game().has_ended() =>
        {
            toast::warn(&words)
        }
        (_, RankStatus::Accepted(Some(_))) if is_on_card => toast::announce(&words),
        _ => {}
    }
    let is_open = status != RankStatus::Unranked(WhyUnranked::Refused("daily_closed".into()));
    if let Some(board) = leaderboards(area.cx).board_of(area.active.start()).filter(|_| is_open) {
        badges.link.set("href", &route::to(&["leaderboard", board.as_str()]));
        badges.link.flag("hidden", board.date().is_some_and(|date| date > crate::browser::time::today()));
    }
}
