//! `serve`: the table in the browser.

use std::io::{self, ErrorKind, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};

use super::StoreArgs;
use crate::cli::options::DeckArgs;
use crate::cli::{Failure, terminal};
use crate::table::Store;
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
    /// The address to listen on; 0.0.0.0 lets the phones of your network join. They can start games, and open only those whose links they have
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
    let (deck, folder) = (arguments.deck.load()?, arguments.store.open()?);
    let listener = listen(arguments.listen, arguments.port)?;
    let bound = listener.local_addr()?;
    let local = SocketAddr::new(Ipv4Addr::LOCALHOST.into(), bound.port());
    // The owner comes in by loopback, which a listener on one other address would not hear.
    let for_owner = if bound.ip().is_loopback() { None } else { TcpListener::bind(local).ok() };
    let url = |address: SocketAddr| format!("http://{address}/");
    let printed = url(if bound.ip().is_unspecified() { local } else { bound });
    let owners_url = if for_owner.is_some() { url(local) } else { printed.clone() };
    writeln!(io::stdout(), "{printed}")?;
    terminal::note(format_args!(
        "The table is open. Games are saved in {}. Ctrl-C closes it.",
        folder.location().display()
    ));
    let addresses: Vec<_> = reachable_at(bound).into_iter().map(url).collect();
    if !addresses.is_empty() {
        terminal::note(format_args!(
            "Other devices reach it at {}, and open only games whose links they have. All games are at {owners_url}.",
            addresses.join(" or ")
        ));
    }
    if !arguments.no_open && open::that_detached(&owners_url).is_err() {
        terminal::note("No browser could be started; open that address in one.");
    }
    let config = Config { store: Store::new(folder), deck, hosts: arguments.allow_host, addresses };
    web::serve(listener, for_owner, config).map_err(Failure::other)
}

/// Where other devices find a listener, the likeliest address first.
fn reachable_at(bound: SocketAddr) -> Vec<SocketAddr> {
    if !bound.ip().is_unspecified() {
        return Vec::from_iter(Some(bound).filter(|bound| !bound.ip().is_loopback()));
    }
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|each| !each.is_loopback() && !each.is_link_local() && (each.ip().is_ipv4() || bound.is_ipv6()));
    // Home and club routers give out 192.168; containers and tunnels take the other private ranges.
    let is_home = |ip: IpAddr| matches!(ip, IpAddr::V4(ip) if ip.octets().starts_with(&[192, 168]));
    interfaces.sort_by_key(|each| (!each.is_oper_up(), !is_home(each.ip()), each.ip().is_ipv6()));
    interfaces.iter().map(|each| SocketAddr::new(each.ip(), bound.port())).collect()
}

fn listen(address: IpAddr, port: Option<u16>) -> Result<TcpListener, Failure> {
    let wanted = SocketAddr::new(address, port.unwrap_or(USUAL_PORT));
    match TcpListener::bind(wanted) {
        Err(error) if error.kind() == ErrorKind::AddrInUse && port.is_none() => listen(address, Some(ANY_PORT)),
        bound => bound.map_err(|error| Failure::other(format_args!("cannot listen on {wanted}: {error}"))),
    }
}
