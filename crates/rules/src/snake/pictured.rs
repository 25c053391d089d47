//! A position from its result, for an onlooker who may know neither the seed nor the actions.

use super::{Content, Snake};
use crate::Cell;
use gezi_json::Json;

impl Snake {
    /// This game's board with the position of a result on it. It is only for drawing: its chance is not the real game's,
    /// and a result does not say which way a snake went through a portal.
    #[doc(hidden)]
    pub fn pictured(&self, result: &str) -> Option<Snake> {
        let (result, area) = (Json::parse(result).ok()?, self.setup.grid.area());
        let cells = |name: &str| -> Option<Vec<Cell>> {
            let cell = |json: Json| json.as_u64().filter(|&cell| cell < area as u64).map(|cell| Cell(cell as u16));
            result.get(name).and_then(Json::items).into_iter().flatten().take(area).map(cell).collect()
        };
        let (body, fruits) = (cells("body").filter(|body| body.len() >= self.setup.body.len())?, cells("fruits")?);
        let mut snake = self.clone();
        snake
            .contents
            .iter_mut()
            .filter(|content| **content != Content::Obstacle)
            .for_each(|content| *content = Content::Free);
        snake.body.clear();
        for (index, &cell) in body.iter().enumerate().rev() {
            let way = body.get(index + 1).and_then(|&behind| self.setup.direction(behind, cell));
            snake.heading = way.unwrap_or(snake.heading);
            snake.enter(cell);
        }
        snake.stones = cells("stones")?;
        snake.pairs = fruits.iter().zip(cells("exits")?).map(|(&fruit, exit)| [fruit, exit]).collect();
        fruits.iter().for_each(|cell| snake.contents[cell.index()] = Content::Fruit);
        snake.stones.iter().for_each(|cell| snake.contents[cell.index()] = Content::Stone);
        snake.crashed = result.get_string("status")? == "over";
        Some(snake)
    }
}

#[cfg(test)]
mod tests {
    use super::super::KIND;
    use super::*;
    use crate::{Game, Record, Session};

    fn played(setup: &str, seed: u64, actions: &str) -> Session {
        Session::replay(&Record::new(&KIND, setup, seed).unwrap().with_actions(actions)).unwrap()
    }

    #[test]
    fn a_result_gives_the_picture_of_its_game() {
        let games = [
            ("{}", "DD14R"),
            (r#"{"stones":true}"#, "DDR"),
            (r#"{"portals":true}"#, "DD"),
            (r#"{"wrap":true}"#, "15R"),
        ];
        for (setup, actions) in games {
            let (real, blank) = (played(setup, 1, actions), played(setup, 0, ""));
            let seen = blank.game_as::<Snake>().unwrap().pictured(&real.report()).unwrap();
            let real: &Snake = real.game_as().unwrap();
            assert_eq!((&seen.contents, seen.status(), seen.score()), (&real.contents, real.status(), real.score()));
            assert!(seen.body().eq(real.body()) && real.fruits().all(|fruit| seen.exit(fruit) == real.exit(fruit)));
        }
    }

    #[test]
    fn a_result_that_does_not_fit_the_board_gives_none() {
        let blank = played("{}", 0, "");
        for result in ["", "{}", r#"{"status":"playing","body":[3,2,1,255]}"#, r#"{"status":"playing","body":[1]}"#] {
            assert!(blank.game_as::<Snake>().unwrap().pictured(result).is_none(), "{result}");
        }
    }
}
