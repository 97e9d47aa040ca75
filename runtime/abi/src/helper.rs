//! The one table of helpers that generated code calls.

/// The machine type of a helper's parameter or result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    I32,
    /// An address, a reference or a native integer.
    Word,
    F32,
    F64,
}

/// How a helper is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    /// Like a managed method: it may collect, run managed code and throw, so the call needs a site.
    Managed,
    /// Cranelift's `preserve_all`. It may collect but never throws; any answer is in `ThreadBlock::result`.
    Preserving,
    /// A plain C function that neither collects nor throws.
    Leaf,
}

macro_rules! helpers {
    ($($(#[$doc:meta])* $convention:ident $name:ident($($parameter:ident: $type:ident),*) $(-> $result:ident)?;)*) => {
        /// A function of the virtual machine that generated code calls directly.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Helper {
            $($(#[$doc])* $name,)*
        }

        impl Helper {
            /// Every helper, in the order of the discriminants.
            pub const ALL: &[Helper] = &[$(Helper::$name),*];

            /// How to call it.
            pub fn convention(self) -> Convention {
                match self {
                    $(Helper::$name => Convention::$convention,)*
                }
            }

            /// The types of its parameters.
            pub fn parameters(self) -> &'static [Scalar] {
                match self {
                    $(Helper::$name => &[$(Scalar::$type),*],)*
                }
            }

            /// The type of the result that it returns in a register.
            pub fn result(self) -> Option<Scalar> {
                match self {
                    $(Helper::$name => None $(.or(Some(Scalar::$result)))?,)*
                }
            }
        }
    };
}

helpers! {
    /// Answers a new object with its record and length set, or null if memory is exhausted or the length is past
    /// `array::MAX_LENGTH`. The length is ignored for a type that has none.
    Preserving Allocate(record: Word, length: Word);
    /// The slow path of the write barrier. Never collects.
    Preserving Remember(slot: Word);
    /// Lets a collection run. Answers 1 if the thread is to throw [`Failure::Aborted`] here; otherwise 0.
    Preserving Poll();
    /// Answers 1 if the object, which is not null, is an instance of the selector's type; otherwise 0.
    Preserving ResolveCast(object: Word, selector: I32);
    /// Comes right before a native call, with no use of a reference until `LeaveNative`. The method that makes the
    /// call is never inlined.
    Preserving EnterNative();
    /// Comes right after a native call.
    Preserving LeaveNative();
    /// Calls the code whose address is in `ThreadBlock::result` with this call's arguments, which are all in
    /// registers. It may throw, unlike the others, but then only from a site without clauses or one that keeps no register. Of a floating-point register
    /// it keeps the low half.
    Preserving Detour();

    /// Returns the code that implements the selector's method for the object, which is not null.
    Managed ResolveMethod(object: Word, selector: I32) -> Word;
    /// `ldvirtftn`: returns the stable entry that implements a method, given by id, for an object that is not null.
    Managed VirtualFunction(object: Word, method: I32) -> Word;
    /// Runs the initialiser of a type, given by id, if it is due; returns the base of its statics.
    Managed InitializeType(type_id: I32) -> Word;
    /// Returns the base of a type's thread statics.
    Managed ThreadStatics(type_id: I32) -> Word;
    /// Makes a general array from one pair of `i32` per dimension: the length, then the lower bound.
    Managed NewGeneralArray(record: Word, bounds: Word) -> Word;
    /// The slow path of `stelem.ref`: throws unless the value, which is not null, may be stored. Stores nothing.
    Managed CheckArrayStore(array: Word, value: Word);
    /// Throws the object, or `NullReferenceException` for null.
    Managed Throw(exception: Word);
    /// Throws the object again, adding to its trace.
    Managed Rethrow(exception: Word);
    /// Goes on unwinding after a `finally` or `fault` landing pad.
    Managed ResumeUnwind(exception: Word, token: Word);
    /// Throws the exception for a [`Failure`].
    Managed Raise(failure: I32);
    /// Throws if the thread is being aborted. It comes where a handler has been left.
    Managed CheckAbort();
    /// A poll that throws the abort itself. A signal makes a thread take a detour to it.
    Managed ForcedPoll();
    /// Throws `InvalidCastException`, naming both types.
    Managed RaiseInvalidCast(object: Word, type_id: I32);
    /// Throws an error that the JIT met and handed to its environment, such as a member that does not resolve.
    Managed RaiseDeferred(error: I32);
    /// Asks for a method, given by id, to be compiled again with its profile.
    Managed Recompile(method: I32);
    /// Says that the loop which is entered at a block of a method has run often.
    Managed HotLoop(method: I32, block: I32);
    /// Tells the debugger that the caller is at a probe whose switch is on, with this many instructions before the next.
    Managed Probe(length: I32);

    /// `memmove`.
    Leaf CopyBytes(destination: Word, source: Word, size: Word);
    /// `memset`.
    Leaf FillBytes(destination: Word, value: I32, size: Word);
    /// Moves whole words that may be references, with the barrier if the destination is in the heap.
    Leaf CopyReferences(thread: Word, destination: Word, source: Word, size: Word);
    /// `fmod`.
    Leaf Remainder64(dividend: F64, divisor: F64) -> F64;
    /// `fmodf`.
    Leaf Remainder32(dividend: F32, divisor: F32) -> F32;
}

/// An exception that an instruction raises by itself.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Failure {
    NullReference,
    IndexOutOfRange,
    Overflow,
    DivideByZero,
    /// From `ckfinite`.
    NotFinite,
    InvalidCast,
    ArrayTypeMismatch,
    OutOfMemory,
    /// Ends the process.
    StackOverflow,
    /// `Thread.Abort`, or the unloading of a domain that the thread is in.
    Aborted,
}

impl Failure {
    /// Every failure, in the order of the discriminants.
    pub const ALL: &[Failure] = &[
        Failure::NullReference,
        Failure::IndexOutOfRange,
        Failure::Overflow,
        Failure::DivideByZero,
        Failure::NotFinite,
        Failure::InvalidCast,
        Failure::ArrayTypeMismatch,
        Failure::OutOfMemory,
        Failure::StackOverflow,
        Failure::Aborted,
    ];
}
