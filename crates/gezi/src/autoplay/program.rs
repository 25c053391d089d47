//! A program that answers a line with a line. Whatever it does, asking ends in time, and no process of it stays behind.

use std::collections::BTreeSet;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

const MOVE_TIME: Duration = Duration::from_secs(5);
/// For ending by itself, once its input or output has closed.
const LEAVING_TIME: Duration = Duration::from_millis(500);
const MAX_LINE_BYTES: usize = 1024;

/// The ids of those that run.
#[derive(Clone, Default)]
pub struct Programs(Arc<Mutex<BTreeSet<u32>>>);

pub struct Program {
    child: Child,
    all: Programs,
    /// Dropping it closes the program's input.
    questions: Option<Sender<String>>,
    answers: Receiver<Vec<u8>>,
}

impl Programs {
    /// Each program has its own process group, which Ctrl+C does not reach. So they are ended here before `gezi` is.
    pub fn new() -> io::Result<Programs> {
        let programs = Programs::default();
        #[cfg(unix)]
        {
            use signal_hook::consts::{SIGINT, SIGQUIT, SIGTERM};
            let (mut signals, all) =
                (signal_hook::iterator::Signals::new([SIGINT, SIGQUIT, SIGTERM])?, programs.clone());
            thread::Builder::new().spawn(move || {
                for signal in signals.forever() {
                    // While the lock is held, no other program starts.
                    let running = all.running();
                    running.iter().copied().for_each(end_group);
                    let _ = signal_hook::low_level::emulate_default_handler(signal);
                }
            })?;
        }
        Ok(programs)
    }

    fn running(&self) -> MutexGuard<'_, BTreeSet<u32>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn start(&self, command: &str) -> io::Result<Program> {
        let mut running = self.running();
        let mut child = in_shell(command).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        running.insert(child.id());
        drop(running);
        let pipes = child.stdin.take().zip(child.stdout.take());
        let ((questions, asked), (answered, answers)) = (mpsc::channel(), mpsc::channel());
        let program = Program { child, all: self.clone(), questions: Some(questions), answers };
        let (input, output) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        thread::Builder::new().spawn(move || converse(input, output, asked, answered))?;
        Ok(program)
    }
}

/// It has a thread of its own, since writing can block as well as reading.
fn converse(mut input: ChildStdin, output: ChildStdout, asked: Receiver<String>, answered: Sender<Vec<u8>>) {
    let mut output = BufReader::new(output);
    for question in asked {
        // A program that has ended may have answered first.
        let _ = input.write_all(question.as_bytes());
        let mut line = Vec::new();
        let read = output.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line);
        if !matches!(read, Ok(1..)) || answered.send(line).is_err() {
            return;
        }
    }
    // Its last words are no answer, and must not cost it a broken pipe.
    drop(input);
    let _ = io::copy(&mut output, &mut io::sink());
}

impl Program {
    /// Gives the answer, or else says what went wrong.
    pub fn ask(&mut self, question: String) -> Result<String, String> {
        self.questions.as_ref().map(|questions| questions.send(question));
        let (waited, words) = match self.answers.recv_timeout(MOVE_TIME) {
            Ok(line) if line.len() > MAX_LINE_BYTES => {
                return Err(format!("the bot wrote a line of over {MAX_LINE_BYTES} bytes, not U, D, L or R"));
            }
            Ok(line) => return Ok(String::from_utf8_lossy(&line).into()),
            Err(RecvTimeoutError::Timeout) => {
                let advice = "For each move it must read one line, print one line and flush its output";
                (Duration::ZERO, format!("the bot did not answer within {} s. {advice}", MOVE_TIME.as_secs()))
            }
            Err(RecvTimeoutError::Disconnected) => (LEAVING_TIME, "the bot closed its output without an answer".into()),
        };
        Err(self.status_within(waited).map_or(words, |status| format!("the bot ended without an answer ({status})")))
    }

    /// Closes the program's input, and gives it a moment to end by itself.
    pub fn dismiss(mut self) {
        self.questions = None;
        self.status_within(LEAVING_TIME);
    }

    fn status_within(&mut self, time: Duration) -> Option<ExitStatus> {
        let start = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if start.elapsed() < time => thread::sleep(Duration::from_millis(1)),
                status => return status.ok().flatten(),
            }
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        end_group(self.child.id());
        self.all.running().remove(&self.child.id());
        // It may have left its group.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[cfg(unix)]
fn in_shell(command: &str) -> Command {
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(command).process_group(0);
    shell
}

#[cfg(unix)]
fn end_group(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    if let Some(group) = i32::try_from(leader).ok().and_then(Pid::from_raw) {
        let _ = kill_process_group(group, Signal::KILL);
    }
}

#[cfg(windows)]
fn in_shell(command: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut shell = Command::new("cmd");
    shell.args(["/S", "/C"]).raw_arg(format!("\"{command}\""));
    shell
}

#[cfg(windows)]
fn end_group(leader: u32) {
    let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &leader.to_string()]).output();
}
