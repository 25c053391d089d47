//! A connection to PostgreSQL, in which every step has a deadline.
//!
//! Behind a pooler such as PgBouncer, each transaction may run in another session, which other programs use too. So no
//! setting or lock may outlast its transaction, and statements are prepared only in a session that is ours alone.

mod address;
mod conninfo;
mod driver;
mod passfile;
mod tls;

use std::collections::HashMap;
use std::error::Error;
use std::time::Duration;

use futures_util::TryStreamExt;
use tokio_postgres::types::{ToSql, Type};
use tokio_postgres::{Client, RowStream, Statement};

use super::row::damaged;
use super::{Access, DatabaseError, Dialect, Int, Key, Result, Row, Sql, Text, Value};
pub use address::Address;
pub use conninfo::is_address;
use driver::Driver;

/// Longer than the wait for a lock, and shorter than a request's for its answer.
const STEP_DEADLINE: Duration = Duration::from_secs(9);
const LONG_STEP_DEADLINE: Duration = Duration::from_secs(600);
/// Statements may be planned while the tables are still empty, and every one is meant to use an index.
const SETTINGS: &str = "SET LOCAL enable_seqscan = off; SET LOCAL enable_bitmapscan = off; SET LOCAL jit = off; \
    SET LOCAL lock_timeout = '8s'";
/// Each statement must see what the last holder of a lock has committed. An instance that stalls while it holds locks
/// is thrown out.
const BEGIN_WRITE: &str = "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '20s'";
/// Spells "gezi". Writers share this lock, but for one that keeps all others out, as each of Gezi 0.1.0 does.
const EVERYTHING: Key = 1734703721;

pub struct Postgres {
    // Dropped before the driver, which then says goodbye to the server.
    client: Client,
    driver: Driver,
    /// `None` behind a pooler.
    prepared: Option<HashMap<String, Statement>>,
}

impl Postgres {
    pub fn connect(address: &Address) -> Result<Self> {
        let mark = format!("gezi-{:08x}", getrandom::u32().map_err(|error| DatabaseError(error.to_string()))?);
        let (client, driver) = Driver::connect(address, &mark)?;
        let mut postgres = Postgres { client, driver, prepared: None };
        let sql: &mut dyn Sql = &mut postgres;
        // A pooler starts its sessions itself, and only later gives them their client's name. It would leave the mark
        // on them, so the same statement puts the host's choice, or the session's first name, in its place.
        let ask = "SELECT reset_val, set_config(name, COALESCE(NULLIF($1, ''), reset_val), false)
            FROM pg_settings WHERE name = 'application_name'";
        let first_name = sql.one(ask, &[Text(address.application_name.as_deref().unwrap_or(""))], |row| row.text(0))?;
        postgres.prepared = (first_name == Some(mark)).then(HashMap::new);
        Ok(postgres)
    }

    fn query(&mut self, statement: &str, parameters: &[Value]) -> Result<RowStream> {
        let typed = parameters.iter().map(|value| match value {
            Int(number) => (number as &dyn ToSql, Type::INT8),
            Text(text) => (text as &dyn ToSql, Type::TEXT),
        });
        let Some(prepared) = &mut self.prepared else {
            return self.driver.step(self.client.query_typed_raw(statement, typed));
        };
        if !prepared.contains_key(statement) {
            let types: Vec<_> = typed.clone().map(|(_, kind)| kind).collect();
            prepared.insert(statement.into(), self.driver.step(self.client.prepare_typed(statement, &types))?);
        }
        self.driver.step(self.client.query_raw(&prepared[statement], typed.map(|(value, _)| value)))
    }
}

impl Sql for Postgres {
    fn dialect(&self) -> Dialect {
        Dialect::Postgres
    }

    fn begin(&mut self, access: Access) -> Result<()> {
        self.driver.deadline = STEP_DEADLINE;
        self.script(&match access {
            Access::Read => format!("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; {SETTINGS}"),
            Access::Write => format!("{BEGIN_WRITE}; {SETTINGS}; SELECT pg_advisory_xact_lock({EVERYTHING})"),
            Access::WriteBeside => {
                format!("{BEGIN_WRITE}; {SETTINGS}; SELECT pg_advisory_xact_lock_shared({EVERYTHING})")
            }
        })
    }

    fn try_lock(&mut self, keys: &[Key]) -> Result<Vec<Key>> {
        if keys.is_empty() {
            return Ok(Vec::new());
        }
        let refused = "SELECT key FROM unnest(CAST(string_to_array($1, ' ') AS BIGINT[])) AS key
            WHERE NOT pg_try_advisory_xact_lock(key)";
        let keys: Vec<_> = keys.iter().map(Key::to_string).collect();
        (self as &mut dyn Sql).all(refused, &[Text(&keys.join(" "))], |row| row.int(0))
    }

    fn wait_for(&mut self, keys: &[Key]) -> Result<()> {
        let steps: Vec<_> = keys.iter().map(|key| format!("SELECT pg_advisory_xact_lock({key})")).collect();
        self.script(&steps.join("; "))
    }

    fn lost_a_deadlock(&self) -> bool {
        self.driver.lost_a_deadlock
    }

    fn expect_long_steps(&mut self) {
        self.driver.deadline = LONG_STEP_DEADLINE;
    }

    fn script(&mut self, statements: &str) -> Result<()> {
        self.driver.step(self.client.batch_execute(statements))
    }

    fn each(&mut self, statement: &str, parameters: &[Value], visit: &mut dyn FnMut(Row) -> Result<()>) -> Result<()> {
        let mut rows = std::pin::pin!(self.query(statement, parameters)?);
        while let Some(row) = self.driver.step(rows.try_next())? {
            let value = |column: usize| {
                let value = match *row.columns()[column].type_() {
                    Type::INT8 => row.try_get(column).map(Int),
                    _ => row.try_get(column).map(Text),
                };
                value.map_err(|_| damaged(statement, column, "a BIGINT or text"))
            };
            visit(Row { statement, values: &(0..row.len()).map(value).collect::<Result<Vec<_>>>()? })?;
        }
        Ok(())
    }
}

impl From<tokio_postgres::Error> for DatabaseError {
    fn from(error: tokio_postgres::Error) -> Self {
        DatabaseError(error.source().map_or_else(|| error.to_string(), |cause| format!("{error}: {cause}")))
    }
}
