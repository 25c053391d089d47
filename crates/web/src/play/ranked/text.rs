//! The words of the leaderboards.

use crate::language::fill;
use gezi_client::WhyUnranked;
use gezi_client::ranked::Failure;

texts! {
    ranked: "Ranked", "计入排名";
    unranked: "Unranked", "不计排名";
    your_rank: "Your best ranks No. {0}", "你的最好成绩排第 {0} 名";
    not_sent_yet: "Saved, to be sent later", "成绩已保存，稍后自动提交";
    not_ranked: "Not ranked. {0}", "未计入排名。{0}";
    no_board: "Its rules have no board.", "这种玩法没有榜单。";
    no_ticket: "It began before you joined, or before the server had sent a ranked start.", "这一局在你加入之前，或服务器发来排名开局之前就已开始。";
    had_help: "It had help.", "这一局用过辅助。";
    daily_spent: "Only your first try at a daily counts, on any device.", "每日挑战只计第一次尝试，换设备也一样。";
    cannot_count: "Your last game cannot count. {0}", "你的上一局无法上榜。{0}";
    play_ranked: "Play a ranked game", "来一局排名赛";
    help_title: "Give up this game’s rank?", "放弃这一局的排名？";
    about_help: "With help, this game is marked as assisted and is not ranked.", "使用辅助后，这一局会标记为“用过辅助”，不再计入排名。";
    take_help: "Use help", "使用辅助";
    restart_title: "Leave today’s ranked try?", "放下今天计入排名的这一局？";
    about_restart: "Only your first try at a daily is ranked. If you restart, it is sent as it stands, and the new try is not ranked.",
        "每日挑战只计第一次尝试。现在重来，这一局按目前的分数提交，新的一局不计排名。";
    stay_ranked: "Play on", "继续这一局";

    board: "Board", "榜单";
    linked_board: "The board in this link", "链接中的榜单";
    levels_solved: "Levels solved", "过关数";
    ranked_by: "Ranked by", "排名依据";
    fewest_moves: "Fewest moves", "步数最少";
    fewest_pushes: "Fewest pushes", "推动最少";
    period: "Period", "时间范围";
    today: "Today", "今天";
    this_week: "This week", "本周";
    all_time: "All time", "总榜";
    loading: "Loading…", "正在加载…";
    nobody_yet: "Nobody is on this board yet.", "还没有人上榜。";
    rank_of: "You are No. {0} of {1}", "你排第 {0} 名，共 {1} 人";
    near_me: "Around me", "我的位置";
    previous_page: "Previous page", "上一页";
    next_page: "Next page", "下一页";
    page_range: "{0}–{1} of {2}", "第 {0}–{1} 名，共 {2} 人";
    you: " (you)", "（你）";
    levels: "Levels", "关";
    pushes: "Pushes", "推动";
    moves_of: "Moves {0}", "步数 {0}";
    pushes_of: "Pushes {0}", "推动 {0}";
    verified: "Every entry is replay-verified: the server has played its moves by the rules.",
        "每个成绩都由服务器按规则回放验证。";
    hidden_daily: "A daily’s replays open once its day has ended everywhere.", "每日挑战的回放，要等这一天在全球各地都结束后才公开。";
    hidden_solution: "A solution opens once you have joined and solved its level yourself.", "加入排行榜并自己通过这一关后，才能观看别人的解法。";

    invitation: "Join to have your games ranked.", "加入后，成绩就能上榜。";
    join: "Join", "加入";
    join_title: "Join the leaderboards", "加入排行榜";
    about_joining: "Pick a name. No email or password is needed. From then on, your ranked games are sent to this site, where anyone can see your name and watch them.",
        "起个名字就行，不需要邮箱和密码。加入后，计入排名的对局会提交到本站，所有人都能看到你的名字并观看回放。";
    name: "Name", "名字";
    keep_code: "Keep this code", "请保存好恢复码";
    recovery_code: "Recovery code", "恢复码";
    about_code: "It signs you in on another device, or here if you sign out or this browser is wiped. It is shown only now, and whoever has it can play as you.",
        "换设备、退出登录或浏览器被清空后，要用它重新登录。它只显示这一次；拿到它的人都能以你的身份登录，请勿外传。";
    code_kept: "I have kept it", "我已保存";
    sign_in: "Sign in", "登录";
    playing_as: "Playing as", "当前玩家";
    account: "Account", "账号";
    rename: "Change name", "修改名字";
    about_renaming: "The new name shows on all your entries.", "你的所有成绩都会显示新名字。";
    save: "Save", "保存";
    new_code: "New recovery code", "更换恢复码";
    about_new_code: "Your old code will stop working.", "更换后，旧的恢复码将失效。";
    make_code: "Make a new code", "生成新恢复码";
    sign_out: "Sign out", "退出登录";
    about_signing_out: "Your scores stay on the boards, and games under way here become unranked. To sign in again, you need your recovery code or a device that is signed in.",
        "已上榜的成绩会保留，这里进行中的对局不再计入排名。再次登录需要恢复码，或一台已登录的设备。";
    games_waiting: "Games not yet sent: {0}. If you sign out now, they will never be ranked. ", "还有 {0} 局没有提交，现在退出就无法上榜了。";
    games_may_wait: "Storage does not answer, so some games may not have been sent yet. ", "浏览器的存储没有响应，可能还有对局没有提交。";
    now_signed_out: "You are signed out.", "已退出登录。";
    delete: "Delete my account", "删除账号和成绩";
    about_deleting: "This deletes your name, scores, replays and synced games from the server, and cannot be undone. The games saved in this browser stay.",
        "将从服务器上删除你的名字、成绩、回放和已同步的内容，且无法恢复。保存在这个浏览器里的对局不受影响。";
    delete_for_good: "Delete for good", "永久删除";
    deleted: "Your name and scores are deleted.", "你的名字和成绩已删除。";

    server_away: "The server cannot be reached. Try again later.", "暂时连不上服务器，请稍后再试。";
    server_busy: "The server is busy. Try again in {0} s.", "服务器正忙，请 {0} 秒后再试。";
    storage_blocked: "This browser’s storage is blocked or full, so it cannot keep you signed in.", "浏览器的存储空间已满或被禁用，无法保持登录。";
    signed_out: "You have been signed out. Sign in with your recovery code.", "登录已失效，请用恢复码重新登录。";
    bad_name: "A name has 1 to 32 characters, with no invisible ones and no piles of accents.", "名字需为 1 到 32 个字符，不能含有不可见字符或堆叠的附加符号。";
    bad_code: "That is not a current recovery code. Check it for typing mistakes.", "恢复码不正确或已失效，请检查是否输错。";
    bad_pairing: "That pairing code is wrong, used or expired. Get a new one under Account → Add a device.", "配对码不正确、已用过或已失效。请在“账号 → 添加设备”里重新获取。";
    own_quota: "Your room for sync on this site is full. Nothing is lost: new games stay on this device.", "你在本站的同步空间已满。内容不会丢失，新的对局会留在这台设备上。";
    server_quota: "This site has no more room for sync. Nothing is lost: new games stay on this device.", "本站的同步空间已满。内容不会丢失，新的对局会留在这台设备上。";
    banned: "The host has banned this player.", "这个玩家已被站长封禁。";
    replay_hidden: "This replay is not open yet. A daily’s opens after its day, and a solution once you have solved the level.",
        "这个回放还未公开：每日挑战要等这一天在全球各地都结束，推箱子的解法要等你自己过关。";
    no_such_board: "This site has no such board.", "本站没有这个榜单。";
    no_such_score: "This entry is no longer on the board.", "这个成绩已不在榜上。";
    daily_closed: "This daily challenge is closed.", "这一天的挑战已经截止。";
    ticket_used: "It also went on in another tab or on another device, and the game that was sent first counts.",
        "这一局在另一个标签页或另一台设备上也继续了，以先提交的为准。";
    ticket_gone: "Another device has sent this game first, or has given up its place.", "另一台设备已先提交了这一局，或放弃了它的排名资格。";
    too_large: "It is too long for the server.", "这一局太长，服务器无法接收。";
    refused: "The server refused it ({0}).", "服务器拒绝了请求（{0}）。";
}

pub fn failure(failure: &Failure) -> String {
    match failure {
        Failure::Away(0) => server_away().into(),
        Failure::Away(seconds) => fill(server_busy(), &[&seconds.to_string()]),
        Failure::SignedOut => signed_out().into(),
        Failure::Refused(code) => reason(code),
        Failure::CannotStore => storage_blocked().into(),
    }
}

pub fn why_unranked(why: &WhyUnranked) -> String {
    String::from(match why {
        WhyUnranked::NoBoard => no_board(),
        WhyUnranked::NoTicket => no_ticket(),
        WhyUnranked::Assisted => had_help(),
        WhyUnranked::DailySpent => daily_spent(),
        WhyUnranked::Refused(code) => return reason(code),
    })
}

fn reason(code: &str) -> String {
    String::from(match code {
        "bad_name" => bad_name(),
        "bad_recovery_code" => bad_code(),
        "bad_pairing_code" => bad_pairing(),
        "banned" => banned(),
        "replay_hidden" => replay_hidden(),
        "no_such_board" => no_such_board(),
        "no_such_score" => no_such_score(),
        "daily_closed" => daily_closed(),
        "ticket_used" => ticket_used(),
        "no_such_ticket" => ticket_gone(),
        "too_large" => too_large(),
        _ => return fill(refused(), &[code]),
    })
}
