//! Turns blocks into bytes: drops what cannot be reached, and gives each branch its size.

use ferrule_metadata::{BlobWriter, Clause, ClauseKind, MethodBody, OpCode, StandAloneSigId, Token};

use super::{Exit, Handler, IlBuilder, Label, Position};

/// Every pass leaves valid code, and later ones gain little.
const SHORTENING_PASSES: usize = 4;
/// The size of `bcc.s +2; br.s past`, which guards the `leave` of a conditional branch out of a region.
const GUARD_SIZE: u32 = 4;

/// The finished IL of a method, with its tokens still symbolic.
pub struct Code<T> {
    bytes: Box<[u8]>,
    tokens: Box<[(u32, T)]>,
    clauses: Box<[(Clause, Option<T>)]>,
    max_stack: u16,
}

/// Where each [`Position`] of a finished method ended up.
pub struct Offsets(Vec<Place>);

/// Where a block ends up.
#[derive(Clone, Copy, Default)]
struct Place {
    is_reachable: bool,
    /// The block's start in the builder's bytes.
    source: u32,
    offset: u32,
    /// The size of the branch that ends the block.
    exit_size: u32,
}

impl Offsets {
    /// The size of the instructions in bytes.
    pub fn end(&self) -> u32 {
        self.0.last().map_or(0, |place| place.offset)
    }

    /// The offset of a position. One in dropped code gives the offset of the next instruction kept.
    pub fn of(&self, position: Position) -> u32 {
        let place = self.0[position.block as usize];
        place.offset + if place.is_reachable { position.offset - place.source } else { 0 }
    }

    /// Whether the code at a position was kept.
    pub fn is_reachable(&self, position: Position) -> bool {
        self.0[position.block as usize].is_reachable
    }
}

impl<T> Code<T> {
    /// Numbers the tokens in the order of their use, and gives the body to write. Its locals start as zero.
    pub fn resolve(
        &mut self,
        locals: Option<StandAloneSigId>,
        mut token_of: impl FnMut(&T) -> Token,
    ) -> MethodBody<'_> {
        for (offset, token) in &self.tokens {
            self.bytes[*offset as usize..][..4].copy_from_slice(&token_of(token).0.to_le_bytes());
        }
        let clauses = self.clauses.iter().map(|(clause, class)| match class {
            Some(class) => Clause { kind: ClauseKind::Catch(token_of(class)), ..*clause },
            None => *clause,
        });
        let clauses = clauses.collect();
        MethodBody { max_stack: self.max_stack, init_locals: locals.is_some(), locals, code: &self.bytes, clauses }
    }
}

impl<T> IlBuilder<T> {
    /// Lays out the code, and leaves the builder empty with its memory ready for the next method.
    /// Every label that a reachable branch names must have been marked.
    pub fn finish(&mut self) -> (Code<T>, Offsets) {
        // An empty last block gives every real one a successor, whose start is its end.
        self.end_block(Exit::Stop);
        let mut places: Vec<Place> =
            self.blocks.iter().map(|block| Place { source: block.start, ..Place::default() }).collect();
        self.find_reachable(&mut places);
        self.size_exits(&mut places);
        let bytes = self.write_blocks(&places);
        let mut block = 0;
        self.tokens.retain_mut(|(offset, _)| {
            while places[block + 1].source <= *offset {
                block += 1;
            }
            *offset = *offset - places[block].source + places[block].offset;
            places[block].is_reachable
        });
        let offset = |block: u32| places[block as usize].offset;
        let clauses =
            self.clauses.drain(..).filter(|clause| places[clause.try_start as usize].is_reachable).map(|clause| {
                let (kind, class) = match clause.handler {
                    Handler::Catch(class) => (ClauseKind::Catch(Token(0)), Some(class)),
                    Handler::Filter => (ClauseKind::Filter(offset(clause.entry)), None),
                    Handler::Finally => (ClauseKind::Finally, None),
                    Handler::Fault => (ClauseKind::Fault, None),
                };
                let (try_start, try_end) = (offset(clause.try_start), offset(clause.try_end));
                let (handler_start, handler_end) = (offset(clause.handler_start), offset(clause.handler_end));
                (Clause { kind, try_start, try_end, handler_start, handler_end }, class)
            });
        let max_stack = u16::try_from(self.max_depth).unwrap_or(u16::MAX);
        let code = Code {
            bytes: bytes.into(),
            tokens: self.tokens.drain(..).collect(),
            clauses: clauses.collect(),
            max_stack,
        };
        self.clear();
        (code, Offsets(places))
    }

    fn target(&self, label: Label) -> usize {
        self.labels[label.0 as usize].block.expect("the label is marked") as usize
    }

    fn leaves(&self, block: usize, label: Label) -> bool {
        self.blocks[block].region != self.blocks[self.target(label)].region
    }

    fn find_reachable(&self, places: &mut [Place]) {
        let mut handlers: Vec<(u32, u32)> = Vec::new();
        for clause in &self.clauses {
            // The block before a handler's start is a placeholder, and two before it is the `endfilter`, which must stay.
            handlers.extend([clause.entry, clause.handler_start].map(|block| (clause.try_start, block)));
            if clause.entry != clause.handler_start {
                handlers.push((clause.try_start, clause.handler_start - 2));
            }
        }
        handlers.sort_unstable();
        let mut pending = Vec::with_capacity(places.len());
        pending.push(0);
        while let Some(block) = pending.pop() {
            if block + 1 >= places.len() || std::mem::replace(&mut places[block].is_reachable, true) {
                continue;
            }
            let own = &handlers[handlers.partition_point(|&(start, _)| (start as usize) < block)..];
            pending.extend(
                own.iter().take_while(|&&(start, _)| start as usize == block).map(|&(_, entry)| entry as usize),
            );
            match &self.blocks[block].exit {
                Exit::Stop => {}
                Exit::FallThrough => pending.push(block + 1),
                Exit::Jump(OpCode::Br, label) => pending.push(self.target(*label)),
                Exit::Jump(_, label) => pending.extend([self.target(*label), block + 1]),
                Exit::Switch(labels) => {
                    pending.extend(labels.iter().map(|&label| self.target(label)).chain([block + 1]))
                }
            }
        }
    }

    /// Gives every exit its long form, drops jumps to the next instruction, and then shortens what it can.
    fn size_exits(&self, places: &mut [Place]) {
        // The blocks from `block + 1` up to `next_code` start at the same offset.
        let mut next_code = places.len() - 1;
        for block in (0..places.len() - 1).rev() {
            if !places[block].is_reachable {
                continue;
            }
            places[block].exit_size = match &self.blocks[block].exit {
                Exit::Stop | Exit::FallThrough => 0,
                Exit::Switch(labels) => 5 + 4 * labels.len() as u32,
                Exit::Jump(opcode, label) => match (*opcode == OpCode::Br, self.leaves(block, *label)) {
                    (true, false) if (block + 1..=next_code).contains(&self.target(*label)) => 0,
                    (false, true) => GUARD_SIZE + 5,
                    _ => 5,
                },
            };
            if places[block].exit_size > 0 || places[block].source < places[block + 1].source {
                next_code = block;
            }
        }
        assign_offsets(places);
        for _ in 0..SHORTENING_PASSES {
            let mut changed = false;
            for block in 0..places.len() - 1 {
                if let Exit::Jump(_, label) = self.blocks[block].exit
                    && is_long(places[block].exit_size)
                    && i8::try_from(self.displacement(places, block, label)).is_ok()
                {
                    places[block].exit_size -= 3;
                    changed = true;
                }
            }
            if !changed {
                break;
            }
            assign_offsets(places);
        }
    }

    fn displacement(&self, places: &[Place], block: usize, label: Label) -> i32 {
        places[self.target(label)].offset as i32 - places[block + 1].offset as i32
    }

    fn write_blocks(&self, places: &[Place]) -> Vec<u8> {
        let mut out = Vec::with_capacity(places[places.len() - 1].offset as usize);
        for (block, place) in places.iter().enumerate().filter(|(_, place)| place.is_reachable) {
            out.extend_from_slice(&self.bytes[place.source as usize..places[block + 1].source as usize]);
            match &self.blocks[block].exit {
                Exit::Jump(opcode, label) if place.exit_size > 0 => {
                    let leaves = self.leaves(block, *label);
                    if leaves && *opcode != OpCode::Br {
                        let leave_size = (place.exit_size - GUARD_SIZE) as u8;
                        out.extend([opcode.short_form().value() as u8, 2, OpCode::BrS.value() as u8, leave_size]);
                    }
                    let opcode = if leaves { OpCode::Leave } else { *opcode };
                    let displacement = self.displacement(places, block, *label);
                    if is_long(place.exit_size) {
                        opcode.write(&mut out);
                        out.put_u32(displacement as u32);
                    } else {
                        out.extend([opcode.short_form().value() as u8, displacement as u8]);
                    }
                }
                Exit::Switch(labels) => {
                    OpCode::Switch.write(&mut out);
                    out.put_u32(labels.len() as u32);
                    labels.iter().for_each(|&label| out.put_u32(self.displacement(places, block, label) as u32));
                }
                _ => {}
            }
        }
        out
    }
}

fn is_long(jump_size: u32) -> bool {
    jump_size == 5 || jump_size == GUARD_SIZE + 5
}

fn assign_offsets(places: &mut [Place]) {
    for block in 0..places.len() - 1 {
        let Place { is_reachable, source, offset, exit_size } = places[block];
        places[block + 1].offset =
            offset + if is_reachable { places[block + 1].source - source + exit_size } else { 0 };
    }
}
