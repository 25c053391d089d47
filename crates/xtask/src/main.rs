//! Gezi's development commands: `cargo xtask <command>`.

mod api;
mod bench;
mod fuzz;
mod lint;
mod project;
mod release;
mod test;
mod tools;
mod web;

use std::process::ExitCode;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "\
Usage: cargo xtask <command>

  test                Run every test, native and in browsers, fetching the tools that it needs
  lint                Check formatting, lints, JavaScript types and the libraries' API
  api [--record]      Check that the libraries keep their released API; --record adds what is new to it
  bench [NAME]        Run every benchmark, or those with NAME in their name
  fuzz [NAME] [SECS]  Run every fuzz target, or one, for 300 seconds each or as many as given
  release             Write an archive with the program, the static site and the single file
  web [DIR] [--size]  Write the site to DIR (default: target/site); --size prints each file's size";

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let outcome = match args[..] {
        ["test"] => test::run(),
        ["lint"] => lint::run(),
        ["api"] => api::check(),
        ["api", "--record"] => api::record(),
        ["bench"] => bench::run(""),
        ["bench", name] if !name.starts_with('-') => bench::run(name),
        ["fuzz", ref words @ ..] if words.len() <= 2 && !words.iter().any(|word| word.starts_with('-')) => {
            fuzz::run(words)
        }
        ["release"] => release::run(),
        ["web"] => web::run(None, false),
        ["web", "--size"] => web::run(None, true),
        ["web", dir] if !dir.starts_with('-') => web::run(Some(dir), false),
        ["web", dir, "--size"] | ["web", "--size", dir] if !dir.starts_with('-') => web::run(Some(dir), true),
        ["help" | "--help" | "-h"] | [_, "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
