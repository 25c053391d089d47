texts! {
    name: "Snake", "贪吃蛇";
    how_to: "Steer to the fruit. Don’t hit a wall or yourself.", "控制方向吃果子，别撞到墙和自己。";
    rush: "Rush", "加速";
    wrap: "Wrap", "穿墙";
    maze: "Maze", "迷宫";
    pillars: "Pillars", "石柱";
    courtyard: "Courtyard", "庭院";
    lanes: "Lanes", "胡同";
    gates: "Gates", "城门";
    length: "Length", "长度";
    start: "Start", "开始";
    resume: "Resume", "继续";
    paused: "Paused", "已暂停";
    filled: "You filled the board!", "整个棋盘都被你填满了！";
    fit_screen: "Fit my screen", "适合我的屏幕";
    fruits: "Fruits", "果子数量";
    speed: "Milliseconds a step", "每步毫秒数";
    speedup: "Step time left after a fruit (%)", "吃果子后每步用时（%）";
    wrap_edges: "Wrap around the edges", "可以穿墙";
    body: "snake", "蛇";
    fruit: "fruit", "果子";
}
