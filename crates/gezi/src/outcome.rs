//! How a command ends, and the exit status that says so.

use std::io::{self, BufWriter, ErrorKind, Stdout, Write};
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

/// Standard output, where a closed pipe is no error.
pub struct Output {
    out: BufWriter<Stdout>,
    closed: bool,
}

impl Output {
    pub fn new() -> Self {
        Output { out: BufWriter::new(io::stdout()), closed: false }
    }

    /// Nobody reads any more, so the rest of the work can be left.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    pub fn line(&mut self, line: &str) -> Outcome {
        let written = writeln!(self.out, "{line}");
        self.check(written)
    }

    pub fn flush(&mut self) -> Outcome {
        let flushed = self.out.flush();
        self.check(flushed)
    }

    fn check(&mut self, written: io::Result<()>) -> Outcome {
        match written {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.closed = true,
            Err(error) => return Err(Failure::CannotRun(format!("cannot write the results: {error}"))),
            Ok(()) => {}
        }
        Ok(())
    }
}
