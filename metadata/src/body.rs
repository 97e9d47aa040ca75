//! Method headers and exception clauses (II.25.4).

use crate::{BlobReader, BlobWriter, Instructions, Module, Result, StandAloneSigId, Token, TypeSig};

const TINY: u8 = 0x02;
const FAT: u8 = 0x03;
const MORE_SECTIONS: u16 = 0x08;
const INIT_LOCALS: u16 = 0x10;
const TINY_MAX_STACK: u16 = 8;

const SECTION_CLAUSES: u8 = 0x01;
const SECTION_FAT: u8 = 0x40;
const SECTION_MORE: u8 = 0x80;
const SMALL_CLAUSE_SIZE: usize = 12;
const FAT_CLAUSE_SIZE: usize = 24;

/// The IL of a method and what its header says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MethodBody<'a> {
    /// The deepest that the evaluation stack gets.
    pub max_stack: u16,
    /// Whether locals start as zero.
    pub init_locals: bool,
    /// The signature of the locals.
    pub locals: Option<StandAloneSigId>,
    /// The instructions.
    pub code: &'a [u8],
    /// The exception clauses, inner ones first. Their ranges lie within `code`.
    pub clauses: Vec<Clause>,
}

/// A protected range with one handler (II.25.4.6). Ends are exclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clause {
    /// When the handler runs.
    pub kind: ClauseKind,
    /// The first protected offset.
    pub try_start: u32,
    /// The offset after the protected range.
    pub try_end: u32,
    /// The first offset of the handler.
    pub handler_start: u32,
    /// The offset after the handler.
    pub handler_end: u32,
}

/// When a handler runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClauseKind {
    /// For exceptions of this type.
    Catch(Token),
    /// If the filter that starts at this offset accepts the exception.
    Filter(u32),
    /// However the range is left.
    Finally,
    /// For any exception, which then goes on.
    Fault,
}

impl<'a> MethodBody<'a> {
    /// Decodes the body at the start of `bytes`.
    pub fn decode(bytes: &'a [u8]) -> Result<Self> {
        let mut reader = BlobReader::new(bytes, "method body");
        let first = reader.u8()?;
        if first & 3 == TINY {
            let code = reader.take(usize::from(first >> 2))?;
            return Ok(Self { max_stack: TINY_MAX_STACK, init_locals: false, locals: None, code, clauses: Vec::new() });
        }
        let mut reader = reader.at(0);
        let (flags, max_stack, size, locals) = (reader.u16()?, reader.u16()?, reader.u32()?, Token(reader.u32()?));
        let header_size = usize::from(flags >> 12) * 4;
        if first & 3 != FAT || header_size < reader.position() {
            return Err(reader.at(0).error("unknown kind of method header"));
        }
        let locals = match locals.row() {
            0 => None,
            _ => Some(locals.id().ok_or_else(|| reader.error("the token of the locals is not a signature"))?),
        };
        let mut reader = reader.at(header_size);
        let code = reader.take(size as usize)?;
        let clauses = if flags & MORE_SECTIONS != 0 { read_sections(&mut reader, size)? } else { Vec::new() };
        Ok(Self { max_stack, init_locals: flags & INIT_LOCALS != 0, locals, code, clauses })
    }

    /// The instructions in order.
    pub fn instructions(&self) -> Instructions<'a> {
        Instructions::new(self.code)
    }

    /// The types of the locals.
    pub fn local_types(&self, module: &Module) -> Result<Vec<TypeSig>> {
        self.locals.map_or(Ok(Vec::new()), |id| module.row(id)?.locals())
    }

    /// Appends the body in its smallest form, after any padding it needs, and returns its offset in `out`.
    pub fn write(&self, out: &mut Vec<u8>) -> usize {
        let is_plain = self.locals.is_none() && self.clauses.is_empty() && !self.init_locals;
        if is_plain && self.code.len() < 64 && self.max_stack <= TINY_MAX_STACK {
            out.push((self.code.len() as u8) << 2 | TINY);
            out.extend_from_slice(self.code);
            return out.len() - self.code.len() - 1;
        }
        out.pad_to(4);
        let start = out.len();
        let sections = if self.clauses.is_empty() { 0 } else { MORE_SECTIONS };
        out.put_u16(0x3000 | u16::from(FAT) | sections | if self.init_locals { INIT_LOCALS } else { 0 });
        out.put_u16(self.max_stack);
        out.put_u32(self.code.len() as u32);
        out.put_u32(self.locals.map_or(0, |id| id.token().0));
        out.extend_from_slice(self.code);
        if !self.clauses.is_empty() {
            out.pad_to(4);
            write_clauses(&self.clauses, out);
        }
        start
    }
}

fn read_sections(reader: &mut BlobReader, code_size: u32) -> Result<Vec<Clause>> {
    let mut clauses = Vec::new();
    loop {
        reader.align(4);
        let header = reader.u32()?;
        let (kind, is_fat) = (header as u8, header as u8 & SECTION_FAT != 0);
        let size = (if is_fat { header >> 8 } else { header >> 8 & 0xFF }) as usize;
        if kind & SECTION_CLAUSES != 0 {
            // Dividing the whole size also suits old compilers, which did not count the header.
            for _ in 0..size / if is_fat { FAT_CLAUSE_SIZE } else { SMALL_CLAUSE_SIZE } {
                clauses.push(read_clause(reader, is_fat, code_size)?);
            }
        } else {
            reader.take(size.saturating_sub(4))?;
        }
        if kind & SECTION_MORE == 0 {
            return Ok(clauses);
        }
    }
}

fn read_clause(reader: &mut BlobReader, is_fat: bool, code_size: u32) -> Result<Clause> {
    let flags = if is_fat { reader.u32()? } else { reader.u16()?.into() };
    let mut range = || {
        let (start, length) =
            if is_fat { (reader.u32()?, reader.u32()?) } else { (reader.u16()?.into(), reader.u8()?.into()) };
        let end = u32::checked_add(start, length).filter(|&end| end <= code_size);
        end.map(|end| (start, end)).ok_or_else(|| reader.error("an exception clause runs past the code"))
    };
    let ((try_start, try_end), (handler_start, handler_end)) = (range()?, range()?);
    let kind = match (flags & 7, reader.u32()?) {
        (0, token) => ClauseKind::Catch(Token(token)),
        (1, start) if start < code_size => ClauseKind::Filter(start),
        (2, _) => ClauseKind::Finally,
        (4, _) => ClauseKind::Fault,
        _ => return Err(reader.error("malformed exception clause")),
    };
    Ok(Clause { kind, try_start, try_end, handler_start, handler_end })
}

fn write_clauses(clauses: &[Clause], out: &mut Vec<u8>) {
    let ranges = |c: &Clause| {
        [(c.try_start, c.try_end), (c.handler_start, c.handler_end)]
            .map(|(start, end)| (start, end.wrapping_sub(start)))
    };
    let is_small = 4 + clauses.len() * SMALL_CLAUSE_SIZE <= 0xFF
        && clauses.iter().flat_map(ranges).all(|(start, length)| start <= 0xFFFF && length <= 0xFF);
    let (kind, size) =
        if is_small { (SECTION_CLAUSES, SMALL_CLAUSE_SIZE) } else { (SECTION_CLAUSES | SECTION_FAT, FAT_CLAUSE_SIZE) };
    out.put_u32(((4 + clauses.len() * size) as u32) << 8 | u32::from(kind));
    for clause in clauses {
        let (flags, extra) = match clause.kind {
            ClauseKind::Catch(token) => (0, token.0),
            ClauseKind::Filter(start) => (1, start),
            ClauseKind::Finally => (2, 0),
            ClauseKind::Fault => (4, 0),
        };
        if is_small {
            out.put_u16(flags)
        } else {
            out.put_u32(flags.into())
        }
        for (start, length) in ranges(clause) {
            if is_small {
                out.put_u16(start as u16);
                out.push(length as u8);
            } else {
                out.put_u32(start);
                out.put_u32(length);
            }
        }
        out.put_u32(extra);
    }
}
