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
    fit_screen: "Fit my screen", "适应屏幕";
    fruits: "Fruits", "果子数量";
    speed: "Step time (ms)", "每步间隔（毫秒）";
    speedup: "Speed-up per fruit (%)", "每个果子加速（%）";
    wrap_edges: "Wrap around the edges", "可以穿墙";
    body: "snake", "蛇";
    fruit: "fruit", "果子";
    how_to_wrap: "Steer to the fruit. Open edges wrap around.", "控制方向吃果子，可以从边缘穿到对面。";
    about_rush: "Faster with each fruit", "越吃越快";
    about_wrap: "Edges wrap around", "从边缘穿到对面";
}
