//! The `gezi` command.

mod admin_link;
mod autoplay;
mod commands;
mod config;
mod database;
mod export;
mod greeting;
mod host_levels;
mod input;
mod level_file;
mod outcome;
mod own_file;
mod records;
mod search_json;
mod search_limits;
mod site;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use commands::{serve, verify};

/// 2048, Snake and Sokoban for the browser. With no command, serves the games.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = "Example:\n  gezi --open")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Args,
}

#[derive(Subcommand)]
enum Command {
    Serve(serve::Args),
    Admin(commands::admin::Args),
    Autoplay(commands::autoplay::Args),
    Completions(commands::completions::Args),
    Export(commands::export::Args),
    Generate(commands::generate::Args),
    Levels(commands::levels::Args),
    Optimize(commands::optimize::Args),
    Solve(commands::solve::Args),
    Verify(verify::Args),
}

fn main() -> ExitCode {
    own_file::survive_the_size_limit();
    let cli = Cli::parse();
    outcome::exit_code(match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(args) => serve::run(&args),
        Command::Admin(args) => commands::admin::run(&args),
        Command::Autoplay(args) => commands::autoplay::run(&args),
        Command::Completions(args) => commands::completions::run(&args, Cli::command()),
        Command::Export(args) => commands::export::run(&args),
        Command::Generate(args) => commands::generate::run(&args),
        Command::Levels(args) => commands::levels::run(&args),
        Command::Optimize(args) => commands::optimize::run(&args),
        Command::Solve(args) => commands::solve::run(&args),
        Command::Verify(args) => verify::run(&args),
    })
}
