//! Why the server did not do what a room's host asked.

use crate::language::{count, fill};
use gezi_client::ranked::Failure;

texts! {
    no_answer: "The server does not answer. Check the connection, and try again.", "服务器没有响应。请检查网络后重试。";
    wait: "There have been too many requests from this network. Try again in {0} s.", "这个网络的请求太多了，请 {0} 秒后再试。";
    not_host: "The server no longer takes this browser for the room’s host.", "服务器不再认可这个浏览器是房间的主持人。";
    cannot_store: "This browser’s storage is blocked or full, so it could not stay the room’s host.",
        "浏览器的存储空间已满或被禁用，无法保存主持人身份。";
    room_gone: "The room has been closed.", "房间已经关闭。";
    player_gone: "This player has left the room.", "这位玩家已经离开房间。";
    name_taken: "Somebody in this room has that name.", "房间里已经有人用这个名字了。";
    bad_name: "A name has 1 to 32 characters, and none of them may be invisible.", "名字需要 1 到 32 个字符，且不能含有不可见字符。";
    round_running: "A round is under way. End it first.", "有一轮正在进行，请先结束它。";
    no_round: "The round has already ended.", "本轮已经结束了。";
    room_used_up: "This room has reached its limit. Download the results, and open another.",
        "这个房间已达到上限。请下载成绩，再创建一个新房间。";
    too_large: "These levels are too large for one round. Pick fewer.", "这些关卡对一轮来说太大了，请少选几关。";
    refused: "The server refused this ({0}).", "服务器拒绝了这个请求（{0}）。";
}

pub fn words(failure: &Failure) -> String {
    match failure {
        Failure::Away(0) => no_answer(),
        Failure::Away(seconds) => return count(wait(), &[(*seconds).into()]),
        Failure::SignedOut => not_host(),
        Failure::CannotStore => cannot_store(),
        Failure::Refused(code) => match code.as_str() {
            "no_such_room" => room_gone(),
            "no_such_player" => player_gone(),
            "name_taken" => name_taken(),
            "bad_name" => bad_name(),
            "round_running" => round_running(),
            "not_playing" => no_round(),
            "limit_reached" => room_used_up(),
            "too_large" => too_large(),
            _ => return fill(refused(), &[code]),
        },
    }
    .into()
}
