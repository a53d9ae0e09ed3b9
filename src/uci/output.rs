//! What the engine says.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use vampirc_uci::{UciInfoAttribute, UciMessage};

use crate::chess::{Move, Position, san};
use crate::formats::text::one_line;
use crate::search::{Bound, Line, Report};

pub(super) const NO_POSITION: &str = "there is no position, since the last one was refused";

/// The writer that all threads share. After its first error it writes no more.
pub(super) struct Output<'a> {
    sink: Mutex<io::Result<Box<dyn Write + Send + 'a>>>,
}

impl<'a> Output<'a> {
    pub fn new(writer: impl Write + Send + 'a) -> Self {
        Self { sink: Mutex::new(Ok(Box::new(writer))) }
    }

    fn sink(&self) -> MutexGuard<'_, io::Result<Box<dyn Write + Send + 'a>>> {
        self.sink.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Writes one line, whatever the text holds.
    pub fn send(&self, message: impl Display) {
        let line = format!("{}\n", one_line(&message.to_string()));
        let mut sink = self.sink();
        if let Ok(writer) = &mut *sink
            && let Err(error) = writer.write_all(line.as_bytes()).and_then(|()| writer.flush())
        {
            *sink = Err(error);
        }
    }

    pub fn remark(&self, text: impl Display) {
        self.send(UciMessage::info_string(text.to_string()));
    }

    pub fn has_failed(&self) -> bool {
        self.sink().is_err()
    }

    pub fn finish(self) -> io::Result<()> {
        self.sink.into_inner().unwrap_or_else(PoisonError::into_inner).map(drop)
    }
}

/// The options that change how a search is reported.
#[derive(Clone, Copy, Default)]
pub(super) struct ReportStyle {
    pub chess960: bool,
    pub show_wdl: bool,
}

impl ReportStyle {
    /// The line at this index of a report on `root`.
    pub fn info(self, root: &Position, report: &Report, index: usize) -> UciMessage {
        let line = &report.lines[index];
        let byte = |depth| u8::try_from(depth).unwrap_or(u8::MAX);
        let mut parts = vec![
            UciInfoAttribute::Depth(byte(report.depth)),
            UciInfoAttribute::SelDepth(byte(report.seldepth)),
            UciInfoAttribute::MultiPv(index as u16 + 1),
            score(line),
        ];
        if self.show_wdl {
            let [wins, draws, losses] = line.score.wdl();
            parts.push(UciInfoAttribute::Any("wdl".to_owned(), format!("{wins} {draws} {losses}")));
        }
        parts.extend([
            UciInfoAttribute::Nodes(report.nodes),
            UciInfoAttribute::Nps(report.nodes_per_second()),
            UciInfoAttribute::HashFull(report.hashfull as u16),
            UciInfoAttribute::TbHits(report.tablebase_hits),
            UciInfoAttribute::Time(vampirc_uci::Duration::from_std(report.time).unwrap_or_default()),
        ]);
        if !line.moves.is_empty() {
            parts.push(UciInfoAttribute::Any("pv".to_owned(), uci_moves(root, &line.moves, self.chess960).join(" ")));
        }
        UciMessage::Info(parts)
    }
}

/// The moves of a line from `root`. Castling is king takes rook under `chess960`, or if `root` needs it.
pub fn uci_moves(root: &Position, moves: &[Move], chess960: bool) -> Vec<String> {
    let mut position = *root;
    let write = |&mv: &Move| {
        let text = san::uci(&position, mv, chess960 || root.needs_chess960());
        position = position.after(mv);
        text
    };
    moves.iter().map(write).collect()
}

fn score(line: &Line) -> UciInfoAttribute {
    // The longest mate that is reported still fits: it is no longer than the deepest line.
    let mate = line.score.mate().map(|moves| moves.clamp(i8::MIN.into(), i8::MAX.into()) as i8);
    UciInfoAttribute::Score {
        cp: mate.is_none().then(|| line.score.cp()),
        mate,
        // The writer prints a bound that is `Some(false)`.
        lower_bound: (line.bound == Bound::Lower).then_some(true),
        upper_bound: (line.bound == Bound::Upper).then_some(true),
    }
}
