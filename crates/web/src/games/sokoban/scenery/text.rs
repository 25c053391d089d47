use crate::language::Text;

/// By chapter.
pub const ENDINGS: [Text; 9] =
    [steps_end, yard_end, lanes_end, market_end, docks_end, warehouse_end, town_end, road_end, clouds_end];
/// What each chapter's showpiece is about.
pub const IDEAS: [Text; 9] = [footprint, butterfly, lantern, carp, anchor, padlock, coin, snowcap, cloud];

texts! {
    chapter_done: "{0}: the end", "“{0}”落幕";
    steps_end: "You know the trade. The yard is waiting.", "手艺学到了，小院在等你。";
    yard_end: "The yard is swept. Out into the lanes!", "小院收拾好了，去胡同里转转吧。";
    lanes_end: "The lanes are clear, and the market is opening.", "胡同通了，前面的集市正开张。";
    market_end: "Every stall is stocked. The rest goes by boat.", "摊位都摆满了，剩下的货走水路。";
    docks_end: "The last boat sails on the evening tide.", "最后一条船趁着晚潮起航了。";
    warehouse_end: "Counted, stacked and locked up for the night.", "点清、码齐、上锁，收工。";
    town_end: "The gate shuts behind you. The road climbs.", "城门在身后关上，山路就在眼前。";
    road_end: "Over the pass, there is only sky.", "翻过垭口，前面只剩天空。";
    clouds_end: "Only clouds are left. Thank you for playing.", "再往上就只有云可推了，感谢游玩。";

    footprint: "Fill each toe from its tip.", "每根脚趾都从趾尖填起。";
    butterfly: "Unfold four wings from one crowded waist.", "从拥挤的腰身展开四片翅膀。";
    lantern: "Each lane that you fill is one way less.", "每填一条巷子，就少一条路。";
    carp: "Shift the scales, and slip two to the tail.", "挪动鱼鳞，再送两片到鱼尾。";
    anchor: "Down the shank, and up into both hooks.", "顺着锚杆往下，再钩上两边。";
    padlock: "The keyhole splits the room. Go round by the shackle.", "锁孔把屋子隔成两半，得从锁梁绕过去。";
    coin: "Frame the square hole with all sixteen.", "用十六个箱子给方孔镶边。";
    snowcap: "Three look finished, but must climb on.", "有三个看似到位，其实还得往上爬。";
    cloud: "All are home but one, and they are in its way.", "只差一个没到位，别的却都挡着它。";

    tap_to_walk: "Tap to walk", "点一下，走过去";
    tap_crate: "Tap the crate", "点一下箱子";
    tap_goal: "Tap where it goes", "再点它要去的地方";
    click_to_walk: "Click to walk", "单击，走过去";
    click_crate: "Click the crate", "单击箱子";
    click_goal: "Click where it goes", "再单击它要去的地方";
}
