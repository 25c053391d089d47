//! What goes into a statement, and what comes out.

use super::{DatabaseError, Result};

/// A parameter, or a column of a row. No column is ever null.
#[derive(Clone, Copy, Debug)]
pub enum Value<'a> {
    Int(i64),
    Text(&'a str),
}

/// One row of an answer. Its columns count from 0, and one of another type than is asked for is an error.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub(super) statement: &'a str,
    pub values: &'a [Value<'a>],
}

impl Row<'_> {
    pub fn int(self, column: usize) -> Result<i64> {
        match self.values.get(column) {
            Some(&Value::Int(number)) => Ok(number),
            _ => Err(damaged(self.statement, column, "a whole number")),
        }
    }

    pub fn text(self, column: usize) -> Result<String> {
        match self.values.get(column) {
            Some(&Value::Text(text)) => Ok(text.into()),
            _ => Err(damaged(self.statement, column, "text")),
        }
    }
}

pub(super) fn damaged(statement: &str, column: usize, wanted: &str) -> DatabaseError {
    let statement = statement.split_whitespace().collect::<Vec<_>>().join(" ");
    DatabaseError(format!("a damaged row: column {} of `{statement}` is not {wanted}", column + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_type_or_a_missing_column_is_named() {
        let row = Row { statement: "SELECT id,\n  name", values: &[Value::Int(7), Value::Text("Ann")] };
        assert_eq!((row.int(0).unwrap(), row.text(1).unwrap()), (7, "Ann".into()));
        let error = row.int(1).unwrap_err().to_string();
        assert_eq!(error, "a damaged row: column 2 of `SELECT id, name` is not a whole number");
        assert!(row.text(0).is_err() && row.int(2).is_err());
    }
}
