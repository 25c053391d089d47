texts! {
    name: "Sokoban", "推箱子";
    how_to: "Push every crate onto a goal. You can’t pull.", "把每个箱子推到目标点上，只能推，不能拉。";
    crates_home: "Crates home", "已到位";
    pushes: "Pushes", "推动";
    fewest_moves: "Best", "我的最佳";
    levels: "Levels", "关卡";
    level_name: "{0} · {1}", "{0} · {1}";
    untitled: "Untitled level", "未命名关卡";
    solved: "Solved!", "过关！";
    solved_mark: "solved", "已过关";
    solved_in: "Moves: {0} · Pushes: {1}", "步数 {0} · 推动 {1}";
    solved_count: "{0} of {1} solved", "已过 {0} 关，共 {1} 关";
    next_level: "Next level", "下一关";
    last_solved: "That was the last level!", "最后一关也通过了！";
    closing: "The warehouse is in order. Thank you for playing.", "仓库收拾得整整齐齐，感谢游玩。";
    keeper: "keeper", "搬运工";
    keeper_on_goal: "keeper on a goal", "搬运工，在目标点上";
    a_crate: "crate", "箱子";
    crate_home: "crate on a goal", "已到位的箱子";
    goal: "goal", "目标点";
    outside: "outside", "墙外";
    pushed: "Pushed {0}. {1} of {2} home.", "推动了{0}。已到位 {1} 个，共 {2} 个。";
}
