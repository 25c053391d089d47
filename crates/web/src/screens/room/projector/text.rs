//! The words of the projector and of the host's controls.

texts! {
    lobby: "Play together", "一起玩";
    room: "Room {0}", "房间 {0}";
    round: "Round {0}", "第 {0} 轮";
    one_level: "1 level", "共 1 关";
    levels_in_round: "{0} levels", "共 {0} 关";
    connecting: "Connecting…", "正在连接…";
    cut_off: "Cut off from the server. Reconnecting…", "与服务器的连接已断开，正在重连…";
    gone: "This room is closed", "房间已关闭";
    gone_why: "There is no room {0}. Its host has closed it, it has long been idle, or the code is wrong.",
        "没有房间 {0}。可能是主持人已关闭它、闲置太久，或者房间号有误。";
    full_screen: "Full screen", "全屏";

    scan: "Scan, or go to", "扫码，或访问";
    then_code: "Choose “Play together” and type", "点“一起玩”，输入房间号";
    qr_label: "QR code for {0}", "{0} 的二维码";
    locked: "Locked", "已锁定";
    locked_why: "The room is locked: nobody new can join.", "房间已锁定，新玩家不能加入。";
    unreachable: "Phones cannot reach this computer", "手机连不上这台电脑";
    unreachable_why: "Gezi is listening only to this computer. Stop it, and start it again with this command. The room stays.",
        "格子目前只接受本机的连接。请先停止它，再用下面的命令启动。房间会保留。";

    players: "Players", "玩家";
    player_count: "Players: {0}", "玩家：{0} 人";
    waiting: "Waiting for players…", "等待玩家加入…";
    places: "Places", "排名";
    solved_and_pushes: "pushes · levels solved", "推动次数 · 过关数";
    more: "and {0} more", "还有 {0} 人";
    get_ready: "Get ready", "准备";
    go: "Go!", "开始！";
    time_left: "Time left", "剩余时间";
    time_up: "Time’s up!", "时间到！";
    leaders: "The leaders’ boards", "领先者的棋盘";
    podium: "Podium", "领奖台";
    nobody_scored: "Nobody scored in this round.", "本轮没有人得分。";
    winner_is: "{0} wins the round.", "{0} 赢得本轮。";
    winning_game: "The winner’s game", "冠军回放";
    total_after: "Total after round {0}", "{0} 轮总排名";
    round_and_points: "this round · points", "本轮 · 积分";

    controls: "The host’s controls", "主持人操作";
    choose_game: "Choose a game", "选择游戏";
    next_round: "Next round", "下一轮";
    end_round: "End round", "结束本轮";
    end_now: "End it now", "立即结束";
    end_why: "Every game counts as it stands.", "所有对局按当前成绩计算。";
    play_too: "Play too", "我也参加";
    more_controls: "More", "更多";
    lock: "Lock the room", "锁定房间";
    unlock: "Unlock the room", "解锁房间";
    download: "Download results", "下载成绩";
    close_room: "Close the room", "关闭房间";
    close_why: "Closing deletes the room with its names and results. The players keep their own games.",
        "关闭后，房间连同名字和成绩都会删除。玩家自己的对局仍会保留。";
    close_now: "Close and delete", "关闭并删除";
    link_for_players: "Link for players", "玩家链接";
    link_for_screen: "Link for another screen", "投屏链接";
    pick_player: "Pick a player to rename or remove.", "点一位玩家，可以改名或移出房间。";
    player: "Player", "玩家";
    name: "Name", "名字";
    rename: "Rename", "改名";
    remove: "Remove from the room", "移出房间";
    remove_why: "Their results go too. To keep them from joining again, lock the room.", "其成绩也会删除。锁定房间可以防止再次加入。";

    length: "Length", "时长";
    seconds: "{0} seconds", "{0} 秒";
    one_minute: "1 minute", "1 分钟";
    minutes: "{0} minutes", "{0} 分钟";
    start: "Start", "开始";
    best_try_counts: "Everybody gets the same games, and each player’s best try counts.", "所有人的对局都相同，每人取最好的一局。";
    most_levels_win: "Most levels solved wins, then fewest pushes, then time.", "过关多者胜，其次比推动次数，再比用时。";
    level_set: "Collection", "关卡集";
    levels: "Levels, as in 1-5, 8", "关卡（如 1-5, 8）";
    level_pictures: "Pick levels", "点选关卡";
    level: "Level {0}", "第 {0} 关";
    only_first_pictured: "The first {0} of {1} levels are shown. Type the numbers of later ones.",
        "共 {1} 关，这里显示前 {0} 关。后面的关卡请输入编号。";
    set_not_loaded: "These levels have not loaded. Pick the collection again.", "关卡没有加载出来，请重新选择关卡集。";
    no_levels: "Pick at least one level.", "请至少选一关。";
    unclear_levels: "“{0}” is neither a number nor a range such as 1-5.", "“{0}”不是编号，也不是 1-5 这样的范围。";
    no_such_level: "There is no level {0}. This collection has {1}.", "没有第 {0} 关，这个关卡集共 {1} 关。";
    too_many_levels: "A round has at most {0} levels.", "一轮最多 {0} 关。";
}
