texts! {
    thinking: "The coach is thinking…", "教练正在思考…";
    best_move: "Best move: {0}.", "最佳走法：{0}。";
    up: "up", "向上";
    down: "down", "向下";
    left: "left", "向左";
    right: "right", "向右";
    compared: "Against the best move: {0}.", "与最佳走法相比：{0}。";
    not_possible: "not possible", "走不动";
    playing: "The coach is playing…", "教练正在自动玩…";
    stop: "Stop", "停止";
    weaker: "The coach’s tables have not arrived, so its advice is weaker until they do.", "教练的数据还没加载好，在此之前建议会弱一些。";

    reviewing: "Going through your moves…", "正在逐步分析…";
    reviewed: "{0} of {1}", "{0}/{1} 步";
    nothing_to_review: "This game has no moves to review.", "这一局没有可以复盘的走法。";
    review_failed: "The review did not finish. Reload to try again.", "复盘没有完成，请刷新页面重试。";
    only_the_last: "The review covers the last {0} moves.", "只复盘最后 {0} 步。";
    accuracy: "Accuracy", "准确率";
    outlook: "Outlook", "局势";
    chart: "Move, on the chart of how the position stood", "局势图上的步数";
    costliest: "Costliest moves", "损失最大的几步";
    no_mistakes: "No move cost anything worth a look.", "没有明显的失误。";
    move_number: "Move {0}", "第 {0} 步";
    was_best: "Move {0}: {1} was the best move.", "第 {0} 步：{1}正是最佳走法。";
    was_worse: "Move {0}: you went {1}, but {2} was better.", "第 {0} 步：你选了{1}，其实{2}更好。";
    cost: "Cost: {0}", "损失：{0}";
}
