//! Chooses the network that is compiled in: the file that `CARDSHARP_NETWORK` names, or `tables/network.bin`.

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-env-changed=CARDSHARP_NETWORK");
    let file = std::env::var_os("CARDSHARP_NETWORK").unwrap_or_else(|| "tables/network.bin".into());
    println!("cargo::rustc-env=CARDSHARP_NETWORK={}", std::path::absolute(file)?.display());
    Ok(())
}
