texts! {
    how_to: "Swipe or use the arrow keys. Equal tiles merge.", "滑动屏幕或按方向键，相同的数字会合并。";
    toolbox: "Toolbox", "道具";
    sum: "Sum", "总和";
    practice: "Practice", "练习";
    highest_tile: "Highest tile", "最大方块";
    pick_a_tile: "Tap a tile to remove it, or use the arrows and Enter.", "点一下要敲掉的方块，也可以用方向键和回车键。";
    reached: "You made {0}!", "合成 {0} 了！";
    keep_going: "Keep going", "继续挑战";
    merged: "Merged {0}.", "合成 {0}。";
    spawned: "New {0}.", "新方块 {0}。";
    removed: "Removed {0}.", "敲掉了 {0}。";
    spawn_value: "New tile", "新方块";
    spawn_weight: "Chance (weight)", "概率（权重）";
    add_spawn: "Add a new tile", "添加一种新方块";
    remove_spawn: "Remove this new tile", "删除这种新方块";
    start_tiles: "Tiles at the start", "初始方块数";
    tiles_per_move: "New tiles per move", "每步新增方块";
    undos: "Undos", "撤回次数";
    unlimited_undos: "Unlimited undos", "无限撤回";
    hammers: "Hammers", "敲击次数";
    target: "Target tile", "目标方块";
    stop_at_target: "Stop at the target", "达到目标即结束";
    score_board_sum: "Score the sum of the board", "按棋盘总和计分";
    about_toolbox: "3 undos, 3 hammers", "撤回、敲击各 3 次";
    about_8192: "Race to 8192", "合成 8192 即获胜";
    about_sum: "Tiles add up to the score", "按棋盘总和计分";
    about_practice: "Unlimited undo", "可以无限撤回";
}
