//! One attack from start to end: the position, a verdict, the return and the next move.

use cardsharp::{Engine, Error, Limit, Position, Referee, Verdict};

fn main() -> Result<(), Error> {
    let mut position = Position::default();
    position.play("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 5. O-O")?;

    let ruling = Referee::new().judge(&position, "doubled-pawns".parse()?);
    println!("{}", ruling.reason);

    let mut engine = Engine::new();
    if ruling.verdict == Verdict::Valid && position.attack_blocked_by().is_empty() {
        let returns = engine.rank_returns(&position, Limit::Nodes(20_000));
        println!("Black gives back {}.", returns[0].step);
        position.play(&returns[0].step)?;
    }
    if let Some(best) = engine.search(&position, Limit::Depth(8)) {
        println!("Black plays {}: {:?}.", best.step, best.score);
    }
    Ok(())
}
