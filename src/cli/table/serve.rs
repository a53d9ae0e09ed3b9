//! `serve`: the table in the browser.

use std::io::{self, ErrorKind, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};

use super::StoreArgs;
use crate::cli::options::DeckArgs;
use crate::cli::{Failure, terminal};
use crate::web::{self, Config};

const USUAL_PORT: u16 = 8164;
const ANY_PORT: u16 = 0;

#[derive(clap::Args)]
pub struct Arguments {
    /// The port to listen on; 0 takes any free one [default: 8164, or a free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Do not open the browser
    #[arg(long)]
    no_open: bool,
    /// The address to listen on. Whoever can reach it can see, play and delete every game
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    listen: IpAddr,
    /// A host name to answer to, besides localhost and numeric addresses
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    #[command(flatten)]
    deck: DeckArgs,
    #[command(flatten)]
    store: StoreArgs,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let (deck, store) = (arguments.deck.load()?, arguments.store.open()?);
    let listener = listen(arguments.listen, arguments.port)?;
    let mut address = listener.local_addr()?;
    if !address.ip().is_loopback() {
        terminal::warn(format_args!("there is no password: whoever can reach {address} can use every game"));
    }
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    let url = format!("http://{address}/");
    writeln!(io::stdout(), "{url}")?;
    terminal::note(format_args!(
        "The table is open. Games are saved in {}. Ctrl-C closes it.",
        store.folder().display()
    ));
    if !arguments.no_open && open::that_detached(&url).is_err() {
        terminal::note("No browser could be started; open that address in one.");
    }
    web::serve(listener, Config { store, deck, hosts: arguments.allow_host }).map_err(Failure::other)
}

fn listen(address: IpAddr, port: Option<u16>) -> Result<TcpListener, Failure> {
    let wanted = SocketAddr::new(address, port.unwrap_or(USUAL_PORT));
    match TcpListener::bind(wanted) {
        Err(error) if error.kind() == ErrorKind::AddrInUse && port.is_none() => listen(address, Some(ANY_PORT)),
        bound => bound.map_err(|error| Failure::other(format_args!("cannot listen on {wanted}: {error}"))),
    }
}
