//! Unpacks gzip, bzip2 and zstd as it is read.

use std::io::{self, BufRead, BufReader, Read};

use bzip2::bufread::MultiBzDecoder;
use flate2::bufread::MultiGzDecoder;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

pub(super) enum Unpacked<R> {
    Plain(R),
    Gzip(Box<MultiGzDecoder<BufReader<R>>>),
    Bzip2(MultiBzDecoder<BufReader<R>>),
    Zstd(Box<Frames<BufReader<R>>>),
}

impl<R: Read> Unpacked<R> {
    /// `start` is how the source begins. The error is the usual extension of an archive or document that is not read.
    pub fn new(source: R, start: &[u8]) -> Result<Self, &'static str> {
        let kind = infer::get(start).filter(|kind| kind.matcher_type() == infer::MatcherType::Archive);
        Ok(match kind.map(|kind| kind.extension()) {
            None => Self::Plain(source),
            Some("gz") => Self::Gzip(Box::new(MultiGzDecoder::new(BufReader::new(source)))),
            Some("bz2") => Self::Bzip2(MultiBzDecoder::new(BufReader::new(source))),
            Some("zst") => Self::Zstd(Box::new(Frames { source: BufReader::new(source), frame: FrameDecoder::new() })),
            Some(other) => return Err(other),
        })
    }
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (format, read) = match self {
            Self::Plain(source) => return source.read(buffer),
            Self::Gzip(source) => ("gzip", source.read(buffer)),
            Self::Bzip2(source) => ("bzip2", source.read(buffer)),
            Self::Zstd(source) => ("zstd", source.read(buffer)),
        };
        read.map_err(|cause| io::Error::other(format!("the {format} file is damaged or cut off ({cause})")))
    }
}

/// ruzstd streams one frame, and Lichess's databases are many, each after one that is to be skipped.
pub(super) struct Frames<R> {
    source: R,
    frame: FrameDecoder,
}

impl<R: BufRead> Read for Frames<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self { source, frame } = self;
        while frame.can_collect() == 0 {
            if !frame.is_finished() {
                frame.decode_blocks(&mut *source, BlockDecodingStrategy::UptoBlocks(1)).map_err(io::Error::other)?;
            } else if frame.get_checksum_from_data().is_some_and(|sum| frame.get_calculated_checksum() != Some(sum)) {
                return Err(io::Error::other("wrong checksum"));
            } else if source.fill_buf()?.is_empty() {
                return Ok(0);
            } else {
                match frame.reset(&mut *source) {
                    Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                        length, ..
                    })) => {
                        io::copy(&mut source.take(length.into()), &mut io::sink())?;
                    }
                    begun => begun.map_err(io::Error::other)?,
                }
            }
        }
        frame.read(buffer)
    }
}
