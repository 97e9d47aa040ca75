//! The few instructions that stand between a call and its target.

use ferrule_types::{DomainId, Result};

use super::CodeMemory;

const JMP: u8 = 0xE9;
const MOV_EAX: u8 = 0xB8;
const INT3: u8 = 0xCC;
/// Where a thunk that stands for a method says how, and where it keeps the method's number.
const ROLE: usize = 11;
const NUMBER: usize = 12;

/// What a thunk does for its method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Entry = 1,
    /// Takes a box, and passes on the address of its value.
    Unboxing = 2,
}

/// The operand of a call or jump whose four bytes lie at `site`.
pub fn displacement(site: u32, target: u32) -> u32 {
    target.wrapping_sub(site + 4)
}

fn assemble(parts: &[&[u8]]) -> [u8; 16] {
    let mut bytes = [INT3; 16];
    bytes.iter_mut().zip(parts.iter().copied().flatten()).for_each(|(byte, part)| *byte = *part);
    bytes
}

fn labelled(mut bytes: [u8; 16], role: Role, number: u32) -> [u8; 16] {
    bytes[ROLE] = role as u8;
    bytes[NUMBER..].copy_from_slice(&number.to_le_bytes());
    bytes
}

fn load_and_jump(at: u32, number: u32, target: u32) -> [u8; 16] {
    assemble(&[&[MOV_EAX], &number.to_le_bytes(), &[JMP], &displacement(at + 6, target).to_le_bytes()])
}

impl CodeMemory {
    /// Jumps to any address, changing no register: `jmp [rip + 2]`.
    pub fn far_jump(&self, target: usize) -> Result<u32> {
        self.add_thunk(DomainId::SHARED, |_| assemble(&[&[0xFF, 0x25, 2, 0, 0, 0, INT3, INT3], &target.to_le_bytes()]))
    }

    /// Goes to a stub with a word in `rax`.
    pub fn with_word(&self, owner: DomainId, word: usize, stub: u32) -> Result<u32> {
        self.add_thunk(owner, |at| {
            assemble(&[&[0x48, MOV_EAX], &word.to_le_bytes(), &[JMP], &displacement(at + 11, stub).to_le_bytes()])
        })
    }

    /// A method's entry. Until it is redirected, it goes to a stub with the method's number in `eax`.
    pub fn entry(&self, owner: DomainId, method: u32, stub: u32) -> Result<u32> {
        self.add_thunk(owner, |at| labelled(load_and_jump(at, method, stub), Role::Entry, method))
    }

    /// Replaces an entry's first instruction with a jump. A thread that is past it still finds the rest intact.
    pub fn redirect(&self, entry: u32, code: u32) {
        let mut bytes = self.thunk(entry as usize).expect("an entry is a thunk");
        bytes[0] = JMP;
        bytes[1..5].copy_from_slice(&displacement(entry + 1, code).to_le_bytes());
        self.patch(entry, u128::from_le_bytes(bytes) as u64);
    }

    /// `add rdi, 8; jmp entry`. Returns the thunk, and the place of the jump's operand.
    pub fn unboxing(&self, owner: DomainId, method: u32, entry: u32) -> Result<(u32, u32)> {
        let thunk = self.add_thunk(owner, |at| {
            let bytes = assemble(&[&[0x48, 0x83, 0xC7, 8, JMP], &displacement(at + 5, entry).to_le_bytes()]);
            labelled(bytes, Role::Unboxing, method)
        })?;
        Ok((thunk, thunk + 5))
    }

    /// The method that the thunk at this address stands for.
    pub fn identify(&self, address: usize) -> Option<(Role, u32)> {
        let bytes = self.thunk(address)?;
        let role = match (bytes[0], bytes[1], bytes[ROLE]) {
            (JMP | MOV_EAX, _, 1) => Role::Entry,
            (0x48, 0x83, 2) => Role::Unboxing,
            _ => return None,
        };
        Some((role, (u128::from_le_bytes(bytes) >> (8 * NUMBER)) as u32))
    }
}
