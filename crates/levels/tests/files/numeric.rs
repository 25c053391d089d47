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
        ("3e0 3e0 3e0 3e0 3e0\n3.0e+00 2.0e+00 4.0e+00 1.0e+00 3.0e+00\n3 3 3 3 3", 1),
        ("m = [\n [3,3,3,3,3], #1\n [3,2,4,1,3], #\n [3,3,3,3,3]]", 1),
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
fn a_cell_that_is_no_number_is_named() {
    for (text, place) in [
        ("3,3,3,3,3\n3,2,x,1,3\n3,3,3,3,3", r#"line 2: cell 3 of a numeric map is "x""#),
        ("Map\no;3;3;3;3\n3;2;4;1;3\n3;3;3;3;3\n3;3;3;3;3", r#"line 2: cell 1 of a numeric map is "o""#),
        ("3,3,3,3,3\n3,2,4,1,3\n3,3,3,3,3\n3,3,2.5,,", r#"line 4: cell 3 of a numeric map is "2.5""#),
        ("3,3,3,3,3\n3,2,#DIV/0!,1,3\n3,3,3,3,3", r##"line 2: cell 3 of a numeric map is "#DIV/0!""##),
        ("3 3 3 3 3\n3 2 4 -1 3\n3 3 3 3 3", r#"line 2: cell 4 of a numeric map is "-1""#),
        ("33333\n324l3\n33333", r#"line 2: cell 4 of a numeric map is "l""#),
        ("[[3,3,3,3,3],\n[3,2,4,1,3],\n[3,O,2,2,3],\n[3,3,3,3,3]]", r#"line 3: cell 2 of a numeric map is "O""#),
        ("m = [3,3,3,3,3,\n3,2,4,l,3,\n3,3,3,3,3,\n]", r#"line 2: cell 4 of a numeric map is "l""#),
        (
            "a = [3,3,3,3,3,3,2,4,1,3,3,3,3,3,3]\nb = [3,?,3,3,3,3,2,4,1,3,3,3,3,3,3]",
            r#"line 2: cell 2 of a numeric map is "?""#,
        ),
    ] {
        let error = files::read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(place), "{text}: {error}");
    }
}

#[test]
fn headings_and_a_programs_other_numbers_are_no_fault() {
    for text in [
        "A,B,C,D,E\n3,3,3,3,3\n3,2,4,1,3\n3,3,3,3,3",
        "Level 1,5,3\n3,3,3,3,3\n3,2,4,1,3\n3,3,3,3,3",
        "Level 1 5 3\n33333\n32413\n33333",
        "draw(image,0,0,32,32); m = [[3,3,3,3,3],[3,2,4,1,3],[3,3,3,3,3]]; d = [0,-1,0,1,0,1,0,1,0,1,0,1,0,1,0]",
    ] {
        assert_eq!(maps(text)[0].to_rows(5, &Legend::default(), Some(6)).unwrap(), TINY, "{text}");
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
