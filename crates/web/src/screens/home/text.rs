//! The words of the home page.

texts! {
    tagline: "Three small games on a grid.", "方寸格子间，三个小游戏。";
    back_to_room: "Back to your room", "回到房间";
    play_together: "Play together", "一起玩";
    past_days: "Past days", "往日挑战";

    go_on: "Continue", "继续";
    play: "Play", "开始";
    best: "Best {0}", "最高分 {0}";
    stars: "Stars {0}", "星星 {0}";
    make_tile: "Make {0}", "合成 {0}";
    grow_to: "Grow to {0}", "长到 {0} 节";
    levels_solved: "{0} of {1}", "已过 {0}/{1} 关";

    streak: "{0}-day streak", "连续 {0} 天";
    begun: "Under way", "进行中";
    done: "Done", "已完成";
    scored: "Score {0}", "{0} 分";
    solved_in: "Moves {0}", "{0} 步";

    months: "January February March April May June July August September October November December",
        "1月 2月 3月 4月 5月 6月 7月 8月 9月 10月 11月 12月";
    weekdays: "Mo Tu We Th Fr Sa Su", "一 二 三 四 五 六 日";
    month_of_year: "{0} {1}", "{1}年{0}";
    day_of_month: "{1} {0}", "{0}{1}日";
    day_with_done: "{0}, {1} of {2} done", "{0}，已完成 {1}/{2}";
    earlier_month: "Previous month", "上个月";
    later_month: "Next month", "下个月";
    about_past_days: "A past day is unranked, and does not count for the streak.", "补玩往日挑战不计排名，也不计入连续天数。";
}
