//! The words of sharing.

texts! {
    copy_link: "Copy the link", "复制链接";
    hold_to_save: "Press and hold the picture to save it.", "长按图片即可保存或发送。";
    click_to_save: "Right-click the picture to copy or save it.", "右键点击图片即可复制或保存。";
    not_shared: "This browser did not share it. Save the picture, or copy the link.", "浏览器没能分享。请保存图片，或复制链接。";
    more_ways: "More ways to share", "更多分享方式";
    first_try: "first try", "第一次尝试";
    par: "Par", "标准推数";
    replay_link: "Replay link", "回放链接";
    challenge_link: "Challenge link, with the same start", "挑战链接（相同开局）";
    too_long_for_link: "Too long for a link. Send it as a file, which opens under Settings.", "这一局太长，无法生成链接。请保存为文件发送，对方可以在“设置”里导入。";
}
