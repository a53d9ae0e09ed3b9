//! Commands that play engine against engine.

use super::Failure;

#[derive(clap::Subcommand)]
pub enum Command {}

pub fn run(command: Command) -> Result<(), Failure> {
    match command {}
}
