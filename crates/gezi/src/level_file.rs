//! Reads the level file that a command is given.

use std::path::{Path, PathBuf};

use gezi_levels::MAX_FILE_BYTES;
use gezi_levels::files::{self, Content, Reading};
use gezi_levels::numeric::{DEFAULT_WIDTH, Legend, Map, MapError, is_plausible};

use crate::input;
use crate::outcome::{Failure, warn};

#[derive(clap::Args)]
#[group(id = "level_file")]
pub struct Args {
    /// XSB, SOK, SLC, source code or numeric maps, in any common encoding; - is standard input
    pub file: PathBuf,
    /// The width of a flat numeric map
    #[arg(long, value_name = "N", default_value_t = DEFAULT_WIDTH)]
    width: usize,
    /// The player's cell in a numeric map, from 0, row by row; for several maps, a list such as 50,31
    #[arg(long, value_name = "CELL", value_delimiter = ',')]
    player: Vec<usize>,
    /// What a numeric map's numbers mean, where they differ from 0=outside,1=goal,2=floor,3=wall,4=box
    #[arg(long, allow_hyphen_values = true)]
    legend: Option<Legend>,
}

impl Args {
    /// Has at least one entry.
    pub fn read(&self) -> Result<Reading, Failure> {
        let reading = match content(&self.file)? {
            Content::Levels(reading) => reading,
            Content::Maps(maps) => {
                let mut reading = Reading::default();
                (0..).zip(&maps).for_each(|(index, (line, map))| reading.push_rows(*line, self.rows(index, map)));
                reading
            }
        };
        if reading.entries.is_empty() {
            return Err(Failure::WrongInput(format!("{} holds no Sokoban level", input::name(&self.file))));
        }
        Ok(reading)
    }

    fn rows(&self, index: usize, map: &Map) -> Result<String, String> {
        let legend = self.legend.clone().unwrap_or_default();
        // No cell for the player would help a map whose numbers mean something else.
        if let Ok(rows) = map.to_rows(self.width, &legend, None)
            && !is_plausible(&rows)
            && !map.to_rows(self.width, &legend, self.player.get(index).copied()).is_ok_and(|rows| is_level(&rows))
            && !(self.legend.is_some() && rows.contains(['@', '+']))
        {
            return Err(legend_advice(map, &rows));
        }
        match map.to_rows(self.width, &legend, self.player.get(index).copied()) {
            Ok(rows) if rows.contains(['@', '+']) => Ok(rows),
            Ok(_) => Err(
                "this numeric map does not show the player. Give its cell with --player, counting from 0, row by row"
                    .into(),
            ),
            Err(error @ MapError::Width { .. }) => Err(format!("{error}. Give the width with --width")),
            Err(error @ MapError::Unknown(number)) => {
                Err(format!("{error}. Give that with --legend, as in --legend {number}=box_on_goal"))
            }
            Err(error) => Err(format!("{error}. --player counts from 0, row by row")),
        }
    }
}

fn is_level(rows: &str) -> bool {
    rows.parse::<gezi_rules::sokoban::Board>().is_ok()
}

fn legend_advice(map: &Map, rows: &str) -> String {
    let (boxes, goals) = (rows.matches(['$', '*']).count(), rows.matches(['.', '*', '+']).count());
    let width = if map.width().is_none() { ", and check --width" } else { "" };
    format!(
        "by this legend the numeric map is no level (walls: {}, boxes: {boxes}, goals: {goals}). \
         Say what its numbers mean with --legend, as in --legend 0=floor,1=wall,2=box,3=goal,4=player{width}",
        rows.matches('#').count()
    )
}

/// Warns of each guess that reading had to make.
pub fn content(path: &Path) -> Result<Content, Failure> {
    let content = files::read(&input::read_bytes(path, MAX_FILE_BYTES)?)
        .map_err(|error| Failure::WrongInput(format!("{}: {error}", input::name(path))))?;
    if let Content::Levels(reading) = &content {
        reading.doubts.iter().for_each(|doubt| warn(&format!("{}, {doubt}", input::name(path))));
    }
    Ok(content)
}
