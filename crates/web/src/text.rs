//! The words of the shell. Each game has its own beside its view.

use gezi_rules::Direction;

texts! {
    site: "Gezi", "格子";
    other_language: "中文", "EN";
    home: "Home", "首页";
    games: "Games", "游戏";
    menu: "Menu", "菜单";
    close: "Close", "关闭";
    cancel: "Cancel", "取消";

    score: "Score", "分数";
    best_score: "Best", "最高分";
    moves: "Moves", "步数";
    time: "Time", "用时";
    new_game: "New game", "新游戏";
    restart: "Restart", "重来";
    try_again: "Try again", "再来一局";
    play_again: "Play again", "再玩一次";
    undo: "Undo", "撤回";
    undone: "Undone.", "已撤回。";
    redo: "Redo", "重做";
    undo_push: "Last push", "撤回推动";
    hint: "Hint", "提示";
    autoplay: "Autoplay", "自动玩";
    review: "Review", "复盘";
    beyond_coach: "The coach cannot work on this position.", "教练无法分析这个局面。";
    stars: "{0} of 3 stars", "{0} 颗星（满分 3 颗）";
    rewind: "Rewind", "退回";
    zoom_in: "Zoom in", "放大";
    zoom_out: "Zoom out", "缩小";
    hammer: "Hammer", "敲击";
    stop: "Stop", "结束";
    pause: "Pause", "暂停";
    game_over: "Game over", "游戏结束";
    score_of: "Score: {0}", "分数：{0}";
    new_record_of: "New record: {0}!", "新纪录：{0}！";
    started_anew: "New game started.", "已开始新的一局。";
    take_back: "Take back", "找回上一局";
    bring_back: "Bring back the previous game", "找回上一局";
    brought_back: "The previous game is back.", "已找回上一局。";
    limit_reached: "This game has reached the limit of 1,000,000 moves or 8 MiB.", "这一局已达到 100 万步或 8 MiB 的上限。";
    shared: "Shared", "来自分享";
    draft: "Draft", "草稿";
    assisted_badge: "Assisted", "用过辅助";
    copy_of_game: "Copy", "副本";

    choose_mode: "Choose a mode", "选择模式";
    modes_keep_games: "Each mode keeps its own game, so switching loses nothing.", "每种模式各自保存进度，切换不会丢失对局。";
    classic: "Classic", "经典";
    featured: "On this site", "本站玩法";
    variants: "Variants", "更多玩法";
    custom_game: "Custom game", "自定义游戏";
    custom_games: "Your custom games", "你的自定义游戏";
    custom_size: "Custom {0}×{1}", "自定义 {0}×{1}";
    start_game: "Start game", "开始游戏";
    rows: "Rows", "行数";
    columns: "Columns", "列数";
    field_problem: "{0}: {1}.", "{0}：{1}。";
    must_be_in_range: "enter a whole number from {0} to {1}", "请输入 {0} 到 {1} 之间的整数";
    must_be_power_of_two: "enter a power of two from {0} to {1}", "请输入 {0} 到 {1} 之间的 2 的幂";
    must_differ: "each value can appear only once", "数值不能重复";
    must_have_items: "give {0} to {1} items", "需要 {0} 到 {1} 项";
    no_such_field: "there is no such field", "没有这个字段";
    field_missing: "it is missing", "缺少这一项";
    wrong_value: "the value is not valid", "取值无效";

    directions: "Directions", "方向键";
    up: "Up", "上";
    down: "Down", "下";
    left: "Left", "左";
    right: "Right", "右";
    board_of: "{0} board", "{0} 棋盘";
    reading_help: "The board. On it, Shift with an arrow key reads cell by cell.", "棋盘。在棋盘上按 Shift 加方向键可以逐格朗读。";
    thing_at: "{0}, {1}", "{0}，{1}";
    row_column: "row {0} column {1}", "第 {0} 行第 {1} 列";
    empty: "empty", "空";
    wall: "wall", "墙";
    blocked: "Blocked.", "走不动。";

    settings: "Settings", "设置";
    theme: "Theme", "主题";
    auto: "System", "跟随系统";
    light: "Light", "浅色";
    dark: "Dark", "深色";
    high_contrast: "High contrast", "高对比度";
    animation: "Animation", "动画";
    sound: "Sound", "音效";
    offer_sound: "Turn sound on", "打开音效";
    language: "Language", "语言";
    vibration: "Vibration", "振动";
    on: "On", "开";
    off: "Off", "关";
    slow: "Slow", "慢速";
    normal: "Normal", "中速";
    fast: "Fast", "快速";

    not_saved: "This browser’s storage is blocked or full. You can play, but new moves last only until you leave.",
        "浏览器的存储空间已满或被禁用。游戏照常可玩，但离开页面后新的进度不会保留。";
    not_read: "This browser’s storage does not answer. Your saved games are untouched. Try again, or reload the page.",
        "浏览器的存储没有响应。存档没有受到影响，请重试或刷新页面。";
    saves_not_read: "Saves not read", "读不到存档";
    play_anyway: "Start a new game meanwhile", "先开一局新的";
    storage_slow: "Waiting for this browser’s storage…", "正在等待浏览器的存储…";
    not_saving: "Not saving: storage is full or blocked", "进度未保存：存储已满或被禁用";
    kept_both: "Another tab played this game too. Both ways are kept, in History.", "另一个标签页也在玩这一局。两种走法都已保留在历史记录里。";
    game_set_aside: "The game has been set aside. It is still in History and in exports.", "这一局已搁置，仍保留在历史记录和导出的数据里。";
    set_aside: "Some saved data could not be read. It has been set aside, not deleted.", "有一部分存档无法读取，已另行保留，没有删除。";

    history: "History", "历史记录";
    leaderboard: "Leaderboard", "排行榜";
    mode: "Mode", "模式";
    all_modes: "All modes", "全部模式";
    no_games: "No finished games yet. Play one, and it will be here.", "还没有记录。玩完一局，就会出现在这里。";
    games_played: "Games", "局数";
    wins: "Wins", "获胜";
    best: "Best", "最佳";
    average: "Average", "平均";
    win_streak: "Best streak", "最长连胜";
    day_streak: "Days in a row", "连续天数";
    chart_caption: "last {0} games, highest {1}", "最近 {0} 局，最高 {1}";
    top_three: "Top three", "前三名";
    recent_games: "Recent games", "最近对局";
    show_more: "Show more", "显示更多";
    won: "won", "获胜";
    abandoned: "unfinished", "未完成";
    assisted: "assisted", "用过辅助";
    before_help: "before help", "使用辅助前";
    before_undo: "before an undo", "撤回前";
    daily: "Daily challenge", "每日挑战";

    back_to_game: "Back to the game", "返回游戏";
    replay: "Replay", "回放";
    watch_replay: "Watch the replay", "观看回放";
    replay_help: "Space plays and pauses. The arrow keys step.", "空格键播放或暂停，方向键逐步查看。";
    position: "Position", "进度";
    play: "Play", "播放";
    speed: "Speed", "速度";
    step_back: "Step back", "上一步";
    step_forward: "Step forward", "下一步";
    resume_game: "Resume this game", "继续这一局";
    play_on: "Play on from here", "从这里接着玩";

    not_loaded: "Not loaded", "加载失败";
    part_failed: "This part of Gezi did not load. Check your connection and try again, or reload the page.", "这部分内容加载失败。请检查网络后重试，或刷新页面。";
    work_broke_off: "The work broke off, perhaps for lack of memory. Try again, or close some other tabs.", "计算意外中断，可能是内存不足。请重试，或先关闭一些标签页。";
    load_again: "Try again", "重试";
    link_failed: "This link doesn’t open", "链接打不开";
    link_cut: "The link is damaged or was cut short. Ask for it again, and copy all of it.", "链接已损坏或不完整。请让对方重新发送，并完整复制。";
    link_newer: "The link was made by a newer version of this site.", "这个链接由较新版本生成，请刷新页面后重试。";
    not_offered: "This site does not offer the game in this link.", "本站没有提供链接里的这个游戏。";
    link_invalid: "The game in this link is not valid.", "链接里的对局无效。";
    game_missing: "Game not found", "找不到这一局";
    game_elsewhere: "This game is not stored in this browser.", "这个浏览器里没有保存这一局。";

    daily_short: "Daily", "每日挑战";
    share: "Share", "分享";
    share_result: "Share result", "分享成绩";
    save_as_file: "Save as a file", "保存为文件";
    copy: "Copy", "复制";
    send: "Send", "发送";
    copied: "Copied.", "已复制。";
    copy_yourself: "The text is selected. Copy it from there.", "文字已选中，请手动复制。";

    export_all: "Export everything", "导出全部数据";
    import_file: "Import an export or a game file", "导入数据或对局文件";
    import_text: "Import copied text", "导入复制的文字";
    pasted_export: "An export or a game, as text", "导出的数据或对局（文字）";
    import: "Import", "导入";
    keep_as_text: "Keep it as text", "以文字形式保存";
    app_saves_no_files: "This app’s browser cannot save files. Copy the text into a note. To bring it back, here or in another browser, paste it under Settings → Import copied text, or for levels over the Sokoban board.",
        "这个应用内的浏览器无法保存文件。请复制下面的文字，存进笔记或收藏。以后在任何浏览器里，都可以在“设置 → 导入复制的文字”中粘贴恢复；关卡则粘贴到推箱子的关卡库。";
    importing: "Importing…", "正在导入…";
    imported: "Imported. Games added: {0}.", "导入完成，新增 {0} 局。";
    import_failed: "Nothing was imported. {0}", "没有导入任何内容。{0}";
    file_too_large: "The file is larger than the limit of {0} MiB.", "文件超过了 {0} MiB 的上限。";
    file_unreadable: "The file could not be read.", "无法读取这个文件。";
    not_an_export: "This is neither an export nor a game file.", "这不是导出的数据，也不是对局文件。";
    export_newer: "The file was made by a newer version of this site.", "这个文件由较新版本生成，请刷新页面后重试。";
    export_damaged: "The file is damaged at {0}. {1}", "文件已损坏，位置：{0}。{1}";
    export_too_long: "Its games have over 200 million moves in all.", "文件里的对局总步数超过了 2 亿。";
    import_no_room: "This browser’s storage has no room for it.", "浏览器的存储空间不够。";
    import_outdated: "Another tab was playing meanwhile. Pause it, and try again.", "游戏正在另一个标签页中运行，请先暂停，再重试。";

    keys: "Keys", "快捷键";
    space_key: "space", "空格";
    move_keys: "Move", "移动";
    start_or_pause: "Start or pause", "开始或暂停";
    read_keys: "Read the board, cell by cell", "逐格查看棋盘";
    enter_key: "Confirm", "确认";
}

pub fn direction(direction: Direction) -> &'static str {
    [up, down, left, right][direction as usize]()
}
