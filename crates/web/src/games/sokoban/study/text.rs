texts! {
    hide_slider: "Hide the slider", "收起进度条";
    move_of: "Move {0} of {1}", "第 {0} 步，共 {1} 步";
    bookmarks: "Bookmarks", "书签";
    bookmark: "Bookmark", "书签";
    name_position: "Name this position", "给当前局面起个名字";
    name: "Name", "名称";
    add: "Add", "添加";
    remove: "Remove this bookmark", "删除这个书签";
    edit_named: "Rename or remove {0}", "重命名或删除“{0}”";
    move_number: "Move {0}", "第 {0} 步";
    no_bookmarks: "A bookmark keeps a position of this level, so you can try another way and come back.", "书签可以记下本关的一个局面，试过别的走法后还能回来。";
    move_first: "Make a move first. Restart always leads to the start.", "请先走一步。想回到开局，点“重来”即可。";
    too_long: "A bookmark holds at most {0} moves.", "一个书签最多记录 {0} 步。";
    too_many: "A level has at most {0} bookmarks. Remove one first.", "每关最多 {0} 个书签，请先删除一个。";
    game_kept: "The game that you left is in your history.", "刚才的对局已保存在历史记录里。";
    pull: "Pull", "拉箱";
    pulls: "Pulls", "拉动";
    in_place: "In place", "已就位";
    join: "Join", "接成解法";
    place_keeper: "Tap a cell to place the keeper, then pull. The rings show where your game has its crates.", "点一个格子放好搬运工，再开始拉。圆圈是正推时箱子所在的位置。";
    keep_pulling: "Pull the crates onto the rings, or to where they stood earlier in your game.", "把箱子拉到圆圈上，或拉到正推时出现过的位置。";
    pick_a_cell: "Pick a marked cell to pull the crate there.", "选一个标出的格子，把箱子拉过去。";
    cannot_pull: "The keeper cannot pull this crate from here.", "从这里拉不动这个箱子。";
    they_meet: "Your pulls meet your game. Together they solve the level.", "逆推和正推接上了，合起来就是本关的解法。";
    no_longer_meets: "Your game has changed in another tab, and the pulls no longer meet it.", "对局已在另一个标签页里改变，逆推接不上了。";
    no_room: "With every crate on a goal, this level has no room for the keeper.", "箱子全部到位后，这一关没有搬运工的位置。";
    too_many_steps: "Reverse play holds at most {0} steps.", "逆推最多记录 {0} 步。";
}
