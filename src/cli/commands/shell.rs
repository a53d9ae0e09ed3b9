//! `completions` and `man`: the command line, described for a shell and for `man`.

use std::io::{self, Write};

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command};
use clap_complete::Shell;
use clap_mangen::Man;
use once_cell::sync::Lazy;

use crate::cards::{CardId, Kind, Level};
use crate::chess::Color;
use crate::cli::Failure;

pub fn completions(shell: Shell, command: Command) -> Result<(), Failure> {
    let name = command.get_name().to_owned();
    let mut command = command.mut_subcommands(|command| command.mut_args(with_choices));
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, name, &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// The real parsers take aliases and any letter case; a shell offers the plain names.
fn with_choices(argument: Arg) -> Arg {
    static IDS: Lazy<Vec<String>> = Lazy::new(|| CardId::all().map(|card| card.to_string()).collect());
    let choices: Vec<&'static str> = match argument.get_id().as_str() {
        "card" | "hand" | "spent" => IDS.iter().map(String::as_str).collect(),
        "level" => Level::ALL.map(Level::name).into(),
        "kind" => Kind::ALL.map(Kind::name).into(),
        "side" | "holder" => Color::ALL.map(Color::name).into(),
        _ => return argument,
    };
    argument.value_parser(PossibleValuesParser::new(choices))
}

/// One page, with a section for each command.
pub fn man(command: Command) -> Result<(), Failure> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let output = &mut io::stdout().lock();
    let page = Man::new(command.clone());
    page.render_title(output)?;
    page.render_name_section(output)?;
    page.render_synopsis_section(output)?;
    page.render_description_section(output)?;
    page.render_options_section(output)?;
    for subcommand in command.get_subcommands().filter(|subcommand| !subcommand.is_hide_set()) {
        let page = Man::new(subcommand.clone());
        let mut parts = Vec::new();
        page.render_synopsis_section(&mut parts)?;
        page.render_description_section(&mut parts)?;
        page.render_options_section(&mut parts)?;
        writeln!(output, ".SH \"{}\"", subcommand.get_name().to_uppercase())?;
        output.write_all(String::from_utf8_lossy(&parts).replace("\n.SH ", "\n.SS ").as_bytes())?;
    }
    page.render_extra_section(output)?;
    Ok(page.render_version_section(output)?)
}
