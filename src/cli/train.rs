//! Commands that make the network.

use super::Failure;

#[derive(clap::Subcommand)]
pub enum Command {}

pub fn run(command: Command) -> Result<(), Failure> {
    match command {}
}
