//! The words of a player's screens in a room.

use crate::language::count;
use gezi_client::ranked::Failure;

texts! {
    room: "Room {0}", "房间 {0}";
    another_room: "Another room", "去别的房间";
    your_name: "Your name", "你的名字";
    join: "Join", "加入";
    about_names: "Everyone in the room sees this name. You need no account.", "房间里的人都能看到这个名字。不需要账号。";
    connecting: "Connecting to the room…", "正在连接房间……";
    you_are_in: "You are in!", "你已加入！";
    waiting_for_host: "The host will start the round.", "等主持人开始这一轮。";
    players_here: "Players here: {0}", "房间里有 {0} 人";
    round_of: "Round {0} · {1}", "第 {0} 轮 · {1}";
    best_counts: "Try as often as you like. Your best try counts.", "可以多试几局，按最高分计。";
    levels_count: "Solve the most levels, with the fewest pushes.", "过关越多越好，推动越少越好。";
    dealing: "Fetching your game…", "正在获取这一局……";
    round_and_try: "Round {0} · Try {1}", "第 {0} 轮 · 第 {1} 局";
    round_and_level: "Round {0} · Level {1} of {2}", "第 {0} 轮 · 第 {1}/{2} 关";
    place: "Place", "名次";
    time_left: "Time left", "剩余";
    seconds_left: "{0} seconds left", "还剩 {0} 秒";
    solved: "Solved", "已过关";
    new_try: "New try", "再试一局";
    next_level: "Next level", "下一关";
    levels: "Levels", "关卡";
    any_order: "Play them in any order", "顺序随意";
    level_solved: "Solved!", "过关！";
    all_solved: "All solved!", "全部过关！";
    fewer_pushes: "Until the bell, fewer pushes can still lift your place.", "时间到之前，减少推动还能提高名次。";
    cut_off: "No connection. Trying again…", "连接断开了，正在重试……";
    cut_off_in_play: "No connection. Play on: your moves will follow.", "连接断开了。接着玩，恢复后会补发。";
    assisted: "This game has had help, so it counts only up to there.", "这一局用过帮助，只计算到那一步为止。";
    refused: "This game went on elsewhere, so these moves do not count.", "这一局已在别处继续，这里的走法不再计分。";
    time_is_up: "Time is up!", "时间到！";
    counting: "Counting the last moves…", "正在统计最后几步……";
    place_of: "Place {0} of {1}", "第 {0} 名 / {1} 人";
    no_score: "No score", "没有得分";
    levels_and_pushes: "Solved {0} · Pushes {1}", "{0} 关 · 推 {1} 次";
    your_score: "Your score: {0}", "你的得分：{0}";
    levels_solved: "Levels solved: {0}", "过关数：{0}";
    overall: "Overall: place {0} · Points: {1}", "总排名：第 {0} 名，{1} 分";
    stay_for_more: "Stay here for the next round.", "留在这里，等下一轮。";
    late_moves: "Moves that arrived after the bell: {0}. They are in your history, but do not count.",
        "有 {0} 步在时间到之后才送达。它们保留在历史记录里，但不计分。";
    gone: "The room is closed, or the host has removed you.", "房间已关闭，或主持人已把你移出。";
    games_kept: "Your games are in your history.", "你玩过的对局都在历史记录里。";
    hosts_controls: "Host’s controls", "主持人操作";
    leave: "Leave the room", "离开房间";
    about_leaving: "Your name and your places leave the room. Your games stay in your history.",
        "你的名字和名次会从房间里消失，对局仍留在历史记录里。";
    no_room: "There is no room with this code. Check the code on the host’s screen.", "没有这个房间。请核对主持人屏幕上的房间号。";
    name_taken: "Somebody in this room has that name. Pick another.", "房间里已经有人叫这个名字了，请换一个。";
    locked: "The host has locked this room.", "主持人已锁定这个房间。";
    full: "This room is full.", "这个房间已经满了。";
    busy: "Too many tries from this network. Wait {0} seconds.", "这个网络尝试次数过多，请等 {0} 秒。";
}

pub fn failure(failure: &Failure) -> String {
    String::from(match failure {
        Failure::Away(seconds @ 1..) => return count(busy(), &[(*seconds).into()]),
        Failure::Refused(code) if code == "no_such_room" => no_room(),
        Failure::Refused(code) if code == "name_taken" => name_taken(),
        Failure::Refused(code) if code == "room_locked" => locked(),
        Failure::Refused(code) if code == "room_full" => full(),
        _ => return crate::play::ranked::text::failure(failure),
    })
}
