texts! {
    searching: "Looking for a solution…", "正在寻找解法…";
    searching_back: "Looking for the last solvable position…", "正在查找最后一个有解的局面…";
    progress: "{0} s of {1} s · {2} positions", "{0}/{1} 秒 · {2} 个局面";
    push_up: "Push the marked crate up", "把标出的箱子往上推";
    push_down: "Push the marked crate down", "把标出的箱子往下推";
    push_left: "Push the marked crate left", "把标出的箱子往左推";
    push_right: "Push the marked crate right", "把标出的箱子往右推";
    push_at: "{0} (row\u{a0}{1},\u{a0}column\u{a0}{2}).", "{0}（第 {1} 行第 {2} 列）。";
    still_solvable: "Yes, this can still be solved.", "还有解，继续加油。";
    lost: "This can no longer be solved.", "这个局面已经无解了。";
    level_unsolvable: "This level has no solution.", "这一关本身无解。";
    gave_up: "The solver gave up. There may still be a solution.", "没能算出结果，但不一定无解。";
    went_back: "Pushes undone: {0}. From here it can be solved.", "已退回 {0} 次推动，从这里开始有解。";
    left_the_way: "The solver gave up on this position, but a solution is known.", "这个局面没能算出结果，不过这一关有已知的解法。";
    known_solution: "A known solution", "已知的解法";
    from_where_left: "From where you left it", "从偏离它的地方继续";
    pushes_to_undo: "Pushes to undo: {0}", "退回 {0} 次推动";
    from_the_start: "From the start", "从头开始";
    playing: "Playing the solution…", "正在演示解法…";
    playing_anew: "Playing the solution from the start…", "正在从头演示解法…";

    refused: "The solver cannot work on this position.", "求解器无法分析这个局面。";
    not_made: "No level came of it this time. Try again.", "这次没能生成关卡，请重试。";
    check: "Check", "检查";
    solvable_in: "It can be solved. Pushes in the solution found: {0}.", "这一关有解，找到的解法要推 {0} 次。";
    proven_unsolvable: "Proven: this level has no solution.", "已证明这一关无解。";

    new_level: "New level", "随机新关";
    about_new_level: "Pick a difficulty. Each level is made on the spot, and has a solution.", "选一个难度。关卡当场生成，保证有解。";
    making: "Making a level…", "正在生成关卡…";
}
