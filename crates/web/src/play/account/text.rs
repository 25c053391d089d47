//! The words of sync and of a player's devices.

texts! {
    other_devices: "My progress on other devices", "多设备同步进度";
    about_accounts: "With an account and sync, your games and levels follow you to every device, and outlast this browser. An account needs only a name.",
        "有了账号并开启同步，对局和关卡就能跟着你到每台设备，浏览器被清空也不会丢。起个名字就能加入。";
    joined_elsewhere: "Have you joined on another device?", "已经在别的设备上加入过？";

    sync: "Sync", "同步";
    sync_choice: "Sync my progress between devices", "在我的设备之间同步进度";
    what_syncs: "Sync sends all your games, solutions and collections to this site, your own levels too. Other players cannot see them. Turning sync off removes them again.",
        "同步会把你的全部对局、解法和关卡集上传到本站，包括你自己的关卡。其他玩家看不到；关闭同步后，它们会从服务器上删除。";
    offer: "Your games and levels can follow you to your other devices. Would you like that?", "你的对局和关卡可以同步到其他设备。要开启吗？";
    set_up_sync: "Set up sync", "设置同步";
    no_thanks: "No, thanks", "不用了";
    turn_on: "Turn sync on", "开启同步";
    code_is_renewed: "You will get a new recovery code, for the day that a browser forgets you. Your old code will stop working.",
        "你会得到一个新的恢复码，以备浏览器被清空时使用。旧的恢复码将失效。";
    agree: "Agree and sync", "同意并同步";
    turn_off: "Turn sync off", "关闭同步";
    about_turning_off: "This holds for all your devices, and removes the server’s copy of your games and levels. Each device keeps what it has, and your scores stay on the boards.",
        "这对你的所有设备都生效，并会删除服务器上的对局和关卡副本。各设备上已有的内容和已上榜的成绩都会保留。";
    turn_off_everywhere: "Turn off everywhere", "全部关闭";
    now_off: "Sync is off, and the server’s copy is removed.", "同步已关闭，服务器上的副本已删除。";

    asking: "Asking the server…", "正在连接服务器…";
    is_off: "Sync is off.", "同步未开启。";
    only_here: "Your games and levels are only in this browser.", "对局和关卡只保存在这个浏览器里。";
    syncing: "Syncing…", "正在同步…";
    synced: "Synced.", "已同步。";
    offline: "The server cannot be reached. Sync goes on when it is back.", "暂时连不上服务器，恢复后会继续同步。";
    not_stored: "This browser’s storage is full or blocked, so sync waits.", "浏览器的存储空间已满或被禁用，同步已暂停。";
    last_synced: "Last synced {0}", "上次同步：{0}";
    waiting: "Changes that wait: {0}", "等待同步的改动：{0} 项";
    too_large: "Games or levels too large to travel: {0}. An export has them.", "有 {0} 项对局或关卡太大，无法同步，可以通过导出带走。";
    sync_now: "Sync now", "立即同步";

    waits_for_answer: "Sync waits, since this browser may hold another player’s games.", "这个浏览器里可能有其他玩家的对局，同步已暂停。";
    decide: "Decide", "去处理";
    whose_games: "Whose games are these?", "这些对局是谁的？";
    games_of: "{0} has played in this browser. Nothing is synced until you say what becomes of the games and levels here.",
        "{0} 在这个浏览器里玩过。请先决定如何处理这里的对局和关卡，之后才会同步。";
    somebodys_games: "Somebody has signed out of this browser. Nothing is synced until you say what becomes of the games and levels here.",
        "有人曾在这个浏览器里退出登录。请先决定如何处理这里的对局和关卡，之后才会同步。";
    claim_games: "Add these games to my account", "把这些对局并入我的账号";
    clear_first: "Clear this browser first", "先清空这个浏览器";
    not_now: "Not now", "以后再说";
    about_clearing: "This removes every game and level from this browser, and then fetches yours. What the other player has not synced is lost, unless you export it for them first.",
        "将删除这个浏览器里的全部对局和关卡，再取回你自己的。对方没有同步的内容会丢失，除非你先替对方导出。";
    clear: "Clear this browser", "清空浏览器";
    cleared: "This browser is cleared.", "浏览器已清空。";
    not_cleared: "This browser’s storage did not answer, so its games and levels are still here.", "浏览器的存储没有响应，对局和关卡没有清除。";
    clear_too: "Also clear this browser", "同时清空这个浏览器";
    about_clearing_too: "For a shared computer. It removes every game and level here, and nothing from the server.",
        "适合公用电脑：删除这里的全部对局和关卡，服务器上的不受影响。";
    loses_everything: "These games and levels are not synced, so clearing loses them for good. Export them first to keep them.",
        "这些对局和关卡没有同步，清空后无法找回。想保留的话，请先导出。";
    loses_changes: "Some changes may not have reached the server, and clearing loses those for good. Export first to keep them.",
        "有些改动可能还没传到服务器，清空后无法找回。想保留的话，请先导出。";
    signed_out_and_cleared: "You are signed out, and this browser is cleared.", "已退出登录，浏览器已清空。";

    keep_it_first: "This code is shown only now. Keep it, then press “I have kept it”.", "恢复码只显示这一次。请先保存，再点“我已保存”。";
    save_picture: "Save as a picture", "保存为图片";
    code_picture: "The recovery code as a picture", "恢复码图片";
    picture_saved: "Look for it among your downloads.", "请在下载的文件里查看。";
    hold_picture: "Press and hold the picture to save it.", "长按图片即可保存。";
    keep_secret: "Whoever has this code can sign in as you.", "拿到恢复码的人都能以你的身份登录，请勿外传。";

    about_signing_in: "Enter the code from Account → Add a device on a device that is signed in, or your recovery code.",
        "请输入已登录设备上“账号 → 添加设备”显示的配对码，或你的恢复码。";
    either_code: "Pairing code or recovery code", "配对码或恢复码";
    add_device: "Add a device", "添加设备";
    how_to_pair: "Scan this with the other device. Or open the address below there, choose Leaderboard → Sign in, and type the code.",
        "用另一台设备扫码；或在那台设备上打开下面的网址，选择“排行榜 → 登录”，再输入配对码。";
    unreachable: "Only this computer can reach the site, so the code works only in another browser here, under Leaderboard → Sign in. For other devices, start the site with “gezi serve --classroom”.",
        "目前只有这台电脑能访问本站，配对码只能在本机的其他浏览器里使用（排行榜 → 登录）。要让其他设备访问，请用“gezi serve --classroom”启动。";
    qr_label: "QR code for {0}", "二维码：{0}";
    expires_in: "Keep it to yourself. It works once, and expires in {0}.", "请勿外传。只能用一次，{0} 后失效。";
    expired: "The code has expired.", "配对码已失效。";
    new_pairing: "New code", "换一个配对码";
    pairs_without_sync: "Sync is off, so the other device gets your name and scores, but not your games.", "同步未开启，另一台设备只会得到你的名字和成绩，没有对局。";
    sign_in_as: "Sign in as {0}?", "以 {0} 的身份登录？";
    about_pairing: "Go on only if this is your own account. If it has sync on, the games and levels in this browser join it, and its own arrive here.",
        "请确认这是你自己的账号。如果它开启了同步，这个浏览器里的对局和关卡会并入该账号，账号里的也会同步过来。";
    signed_in_as: "You are signed in as {0}.", "已登录为 {0}。";
    already_signed_in: "This device is already signed in as {0}.", "这台设备已登录为 {0}。";
    same_name: "The code is for {0} too, so there is nothing to do. If that is another player of the same name, sign out first.",
        "配对码也属于 {0}，无需再操作。如果那是同名的另一位玩家，请先退出登录。";
    sign_out_first: "The code is for {0}. To use it, sign out first.", "配对码属于 {0}。要使用它，请先退出登录。";
    type_code: "Type a code", "输入配对码";
    to_the_games: "Go to the games", "去玩游戏";

    device_added: "{0} is now signed in.", "{0} 已登录。";
    devices: "Devices", "我的设备";
    about_devices: "If you don’t know a device, sign it out and make a new recovery code.", "如果有不认识的设备，请让它退出登录，并更换恢复码。";
    unnamed_device: "Unnamed device", "未命名的设备";
    this_device: "This device", "当前设备";
    last_seen: "Last seen {0}", "最近使用：{0}";
    sign_out_device: "Sign a device out", "让设备退出登录";
    about_signing_out_device: "{0} will stop syncing and can no longer play as you. The games that it has stay on it.",
        "{0} 将停止同步，也不能再以你的身份游戏。它上面已有的对局会保留。";
}
