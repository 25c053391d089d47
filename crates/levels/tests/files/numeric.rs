use super::*;
use gezi_levels::numeric::{Legend, Map, MapError};

fn maps(text: &str) -> Vec<Map> {
    let Ok(Content::Maps(maps)) = files::read(text.as_bytes()) else { panic!("no maps in {text}") };
    maps.into_iter().map(|(_, map)| map).collect()
}

#[test]
fn a_map_is_found_however_it_is_written() {
    for (text, count) in [
        ("var map = [3,3,3,3,3, 3,2,4,1,3, 3,3,3,3,3];", 1),
        ("// level 1 [9,9,9]\nlevels[0] = [\n [3,3,3,3,3], /* top */\n [3,2,4,1,3],\n [3,3,3,3,3],\n];", 1),
        ("m = [\n [3,3,3,3,3],  # top\n [3,2,4,1,3],\n [3,3,3,3,3]]", 1),
        ("m = [\n '33333',\n '32413',\n '33333'\n]", 1),
        ("3,3,3,3,3\n  \n3,2,4,1,3\n,,,,\n3,3,3,3,3", 1),
        ("3.0;3.0;3.0;3.0;3.0\n３;２;４;１;３\n3;3;3;3;3", 1),
        ("\t33333\n\t32413\n\t33333\n\n33333\n32413\n33333", 2),
        ("333333241333333\n\n333333241333333", 2),
        ("int m[3][5] = {{3,3,3,3,3},{3,2,4,1,3},{3,3,3,3,3}};", 1),
        ("[[[3,3,3,3,3],[3,2,4,1,3],[3,3,3,3,3]], [[3,3,3,3,3],[3,2,4,1,3],[3,3,3,3,3]]]", 2),
        ("[{map: [3,3,3,3,3,3,2,4,1,3,3,3,3,3,3], box: 1}, {map: [3,3,3,3,3,3,2,4,1,3,3,3,3,3,3]}]", 2),
        ("5 3\n33333\n32413\n33333\n5 3\n3 3 3 3 3\n3 2 4 1 3\n3 3 3 3 3\n", 2),
    ] {
        let rows: Vec<_> = maps(text).iter().map(|map| map.to_rows(5, &Legend::default(), Some(6)).unwrap()).collect();
        assert_eq!(rows, vec![TINY; count], "{text}");
    }
}

#[test]
fn an_empty_cell_keeps_its_column() {
    for separator in [",", ";", "\t"] {
        assert_eq!(maps(&",3,3\n3,,3\n3,3,3".replace(',', separator))[0].cells(), [0, 3, 3, 3, 0, 3, 3, 3, 3]);
    }
}

#[test]
fn another_numbering_takes_a_legend_and_faults_are_named() {
    let map = &maps("[1,1,1,1,1, 1,5,2,3,1, 1,1,1,1,1]")[0];
    for legend in ["1=wall, 2=box, 3=goal, 5=player", "1=#,2=$,3=.,5=@", "_#$.-@"] {
        assert_eq!(map.to_rows(5, &legend.parse().unwrap(), None).unwrap(), TINY);
    }
    assert!("1=rock".parse::<Legend>().is_err());
    assert_eq!(map.to_rows(5, &Legend::default(), None), Err(MapError::Unknown(5)));
    assert_eq!(map.to_rows(12, &Legend::default(), None), Err(MapError::Width { cells: 15, width: 12 }));
    assert_eq!(map.to_rows(5, &"_#$.-@".parse().unwrap(), Some(0)), Err(MapError::Player(0)));
}
