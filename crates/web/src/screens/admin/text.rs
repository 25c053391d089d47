//! The words of the administrator's page.

use crate::language::fill;
use gezi_client::admin::{Place, Shut};
use gezi_client::ranked::Failure;

texts! {
    title: "Admin", "网站管理";
    back: "Back", "返回";
    loading: "Loading…", "正在加载…";
    previous_page: "Previous page", "上一页";
    next_page: "Next page", "下一页";

    no_secret: "This page needs the administrator’s link. ", "需要管理员链接才能使用此页面。";
    damaged_link: "This link is damaged or was cut short. ", "这个链接已损坏或不完整。";
    revoked: "This link no longer works. ", "这个链接已失效。";
    cannot_store: "This browser’s storage is blocked or full, so it cannot keep the link. ", "浏览器的存储空间已满或被禁用，无法保存链接。";
    earlier_link: "The one that you opened before stays in use.", "将继续使用之前打开的链接。";
    how_to_get_a_link: "Run this command on the computer that serves the site, and open the link that it prints.",
        "请在运行本站的电脑上执行下面的命令，再打开它输出的链接。";
    copy_command: "Copy the command", "复制命令";
    same_database: "If the server was started with --db, give this command the same.", "如果启动服务器时用了 --db，这条命令也要加上同样的参数。";
    this_browser: "This browser", "这个浏览器";
    about_secret: "It remembers your link, so whoever uses it can open this page. On a shared computer, forget the link when you are done.",
        "它记住了你的链接，任何人用它都能打开此页面。如果是公用电脑，用完后请清除链接。";
    forget: "Forget the link", "清除链接";
    ask_forget: "Forget the link here?", "在这里清除链接？";
    about_forgetting: "To come back, you need the link again, or a new one. It goes on working elsewhere until you run “gezi admin link --revoke”.",
        "再次进入需要原来的链接或新链接。链接在别处仍然有效，执行“gezi admin link --revoke”才会作废。";
    forget_it: "Forget it", "清除";
    backup: "Backup", "备份";
    about_backup: "One file with all players, scores and rooms. “gezi admin restore” brings them back.",
        "一个文件，包含全部玩家、成绩和房间。可用“gezi admin restore”恢复。";
    download_backup: "Download a backup", "下载备份";
    saves_no_files: "This app’s browser cannot save files. Open your link in another browser.", "这个应用内的浏览器无法保存文件，请用其他浏览器打开链接。";

    players: "Players", "玩家";
    about_players: "Find, rename or ban a player", "查找、改名或封禁玩家";
    no_players: "No player was found.", "没有找到玩家。";
    name: "Name", "名字";
    search: "Search", "查找";
    player_number: "Player {0}", "玩家 {0}";
    rename: "Rename", "改名";
    about_renaming: "The new name shows on all their entries. They can change it again unless they are banned.",
        "这位玩家的所有成绩都会显示新名字。只要未被封禁，对方还可以再改。";
    save: "Save", "保存";
    is_renamed: "The name is changed.", "名字已修改。";
    ban: "Ban", "封禁";
    unban: "Unban", "解封";
    banned: "Banned", "已封禁";
    is_banned: "{0} is off all boards, and can send no games.", "已将 {0} 从所有榜单撤下，对方无法再提交成绩。";
    is_back: "{0} is back on the boards.", "{0} 已回到榜单。";

    scores: "Scores", "成绩";
    about_scores: "Hide a score, or show it again", "隐藏成绩，或恢复显示";
    no_scores: "There are no scores here.", "这里没有成绩。";
    latest: "Latest", "最新";
    hidden: "Hidden", "已隐藏";
    hide: "Hide", "隐藏";
    show: "Show", "恢复";
    is_hidden: "The score is hidden. You can show it again under Scores.", "成绩已隐藏，可在“成绩”中恢复。";
    is_shown: "The score counts again.", "成绩已恢复。";
    moves_of: "Moves: {0}", "步数：{0}";
    pushes_of: "Pushes: {0}", "推动：{0}";
    levels_of: "Levels: {0}", "过关：{0}";

    boards: "Boards", "榜单";
    about_boards: "Export or reset a leaderboard", "导出或清空榜单";
    no_boards: "No board has entries.", "所有榜单都还没有成绩。";
    entries_of: "Entries: {0}", "{0} 人上榜";
    best_of_each: "Each player’s best", "每位玩家的最好成绩";
    levels_solved: "Levels solved", "过关数";
    fewest_moves: "Fewest moves", "步数最少";
    fewest_pushes: "Fewest pushes", "推动最少";
    export: "Export", "导出";
    about_export: "Download each player’s best as a CSV file, which a spreadsheet opens.", "把每位玩家的最好成绩下载为 CSV 文件，可用表格软件打开。";
    all_time: "All time", "总榜";
    this_week: "This week", "本周";
    today: "Today", "今天";
    reset: "Reset", "清空";
    ask_reset: "Reset this board?", "清空这个榜单？";
    about_reset: "This deletes all scores of “{0}”{1}. Only a backup can bring them back.", "将删除“{0}”的全部成绩{1}，只能通过备份恢复。";
    both_boards: ", both by moves and by pushes", "（包括步数榜和推动榜）";
    delete_scores: "Delete the scores", "删除成绩";
    is_reset: "The board is empty.", "榜单已清空。";

    rooms: "Rooms", "房间";
    about_rooms: "See the rooms, or close one", "查看或关闭房间";
    no_rooms: "There are no rooms.", "目前没有房间。";
    room_code: "Room {0}", "房间 {0}";
    players_of: "Players: {0}", "{0} 位玩家";
    close_room: "Close", "关闭";
    ask_close: "Close room {0}?", "关闭房间 {0}？";
    about_closing: "This ends it for everybody in it, and deletes its names and results. It cannot be undone.",
        "房间里的所有人都会退出，名字和成绩将被删除，且无法恢复。";
    close_for_good: "Close the room", "关闭房间";
    is_closed: "The room is closed.", "房间已关闭。";

    server_away: "The server cannot be reached, or is busy. Try again in a moment.", "暂时连不上服务器，或服务器正忙，请稍后再试。";
    bad_name: "A name has 1 to 32 characters, with no invisible ones and no piles of accents.", "名字需为 1 到 32 个字符，不能含有不可见字符或堆叠的附加符号。";
    gone: "That is no longer on the server.", "服务器上已经没有这一项了。";
    refused: "The server refused it ({0}).", "服务器拒绝了请求（{0}）。";
}

pub fn why_shut(why: Shut) -> &'static str {
    match why {
        Shut::NoSecret => no_secret(),
        Shut::DamagedLink => damaged_link(),
        Shut::Revoked => revoked(),
        Shut::CannotStore => cannot_store(),
    }
}

pub fn nothing_in(place: &Place) -> &'static str {
    match place {
        Place::Players => no_players(),
        Place::Boards => no_boards(),
        Place::Rooms => no_rooms(),
        _ => no_scores(),
    }
}

pub fn failure(failure: &Failure) -> String {
    String::from(match failure {
        Failure::Away(_) => server_away(),
        Failure::SignedOut => revoked(),
        Failure::CannotStore => cannot_store(),
        Failure::Refused(code) if code == "bad_name" => bad_name(),
        Failure::Refused(code) if code.starts_with("no_such_") => gone(),
        Failure::Refused(code) => return fill(refused(), &[code]),
    })
}
