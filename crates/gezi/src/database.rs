//! `--db`: where the leaderboards are kept.

use gezi_server::Database;

use crate::outcome::Failure;

#[derive(clap::Args)]
#[group(id = "database")]
pub struct Args {
    /// The leaderboards' SQLite file, or a PostgreSQL address [default: gezi/gezi.db in your data folder]
    // Checked here and not by clap, which would print an address with its password.
    #[arg(long, env = "GEZI_DB", value_name = "PATH|URL", hide_env_values = true)]
    db: Option<String>,
}

impl Args {
    pub fn locate(&self) -> Result<Database, Failure> {
        match &self.db {
            Some(given) => given.parse().map_err(|error| Failure::CannotRun(format!("--db (or GEZI_DB): {error}"))),
            None => dirs::data_local_dir()
                .map(|folder| Database::sqlite(folder.join("gezi").join("gezi.db")))
                .ok_or_else(|| Failure::CannotRun("this user has no data folder: name a database with --db".into())),
        }
    }
}
