//! How a command ends, and the exit status that says so.

use std::io::{self, Write};
use std::process::ExitCode;

pub type Outcome = Result<(), Failure>;

pub enum Failure {
    /// The command ran, but some of its input was wrong.
    WrongInput(String),
    /// The command could not do its work: wrong usage, an unreadable file, a busy port.
    CannotRun(String),
}

pub fn exit_code(outcome: Outcome) -> ExitCode {
    let (status, message) = match outcome {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::WrongInput(message)) => (1, message),
        Err(Failure::CannotRun(message)) => (2, message),
    };
    warn(&message);
    ExitCode::from(status)
}

/// Unlike `eprintln!`, does not panic when standard error is closed.
pub fn warn(message: &str) {
    let _ = writeln!(io::stderr(), "gezi: {message}");
}
