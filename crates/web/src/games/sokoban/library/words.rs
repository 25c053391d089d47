//! The words for bringing solutions in and for shortening them.

texts! {
    in_file: "{0}: {1}", "{0}：{1}";
    files_added: "Files added: {0} of {1}.", "已添加 {0} 个文件，共 {1} 个。";
    files_with_problems: "Files added: {0} of {1}. Problems found: {2}.", "已添加 {0} 个文件，共 {1} 个。发现 {2} 处问题。";
    maps_follow: "Files of numeric maps, which come next: {0}.", "另有 {0} 个文件是数字地图，接下来逐个设置。";
    levels_added: "The levels were added.", "关卡已添加。";
    too_many_files: "Those are {0} files. Add at most {1} at once.", "一共 {0} 个文件，一次最多添加 {1} 个。";
    too_much: "Together the files pass the limit of {0} MiB. Add this one by itself.", "这些文件合计超过了 {0} MiB 的上限，请单独添加这一个。";
    whose: "Are the solutions your own?", "里面的解法是你自己的吗？";
    about_whose: "If they are, their levels show as solved for good, without stars or ranks. You can watch them either way.", "如果是，这些关卡会一直显示为已过关，但不计星，也不上排行榜。无论是不是，都可以观看这些解法。";
    mine: "Yes, mine", "是我自己的";
    not_mine: "No", "不是";
    go_on: "Go on", "继续";
    imported: "Yours, from a file", "你的解法（来自文件）";

    shortened: "Shortened by Gezi", "缩短后的解法";
    shorten_mine: "Shorten my solution", "缩短我的解法";
    shorten: "Shorten", "缩短解法";
    shorten_files: "Shorten the file’s solution", "缩短文件里的解法";
    about_shortening: "The result is kept apart from your own best. It earns no stars and no rank.", "结果与你自己的最好成绩分开保存，不计星，也不上排行榜。";
    fewer_moves: "For fewer moves", "减少步数";
    fewer_pushes: "For fewer pushes", "减少推动";
    shortening: "Looking for a shorter solution…", "正在寻找更短的解法…";
    best_so_far: "Best so far: {0}", "目前最好：{0}";
    gained: "Shortened. Moves: {0} → {1} · Pushes: {2} → {3}", "已缩短。步数 {0} → {1} · 推动 {2} → {3}";
    nothing_shorter: "No shorter solution was found.", "没有找到更短的解法。";
    not_shortened: "The optimiser cannot work on this solution.", "无法缩短这个解法。";
    stop: "Stop", "停止";
    watch: "Watch", "观看";
}
