//! The rules, and what breaking one looks like.

use ferrule_types::{Error, MethodId};

macro_rules! rules {
    ($($variant:ident $name:literal $clause:literal $text:literal,)*) => {
        /// A condition that verifiable code meets.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Rule { $(#[doc = $text] $variant),* }

        impl Rule {
            /// Every rule.
            pub const ALL: &[Rule] = &[$(Self::$variant),*];

            /// The name that reports use.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            /// Where ECMA-335 states it.
            pub fn clause(self) -> &'static str {
                match self { $(Self::$variant => $clause),* }
            }

            /// The rule in a sentence.
            pub fn text(self) -> &'static str {
                match self { $(Self::$variant => $text),* }
            }
        }
    };
}

rules! {
    Structure "structure" "III.1.7" "Instructions, branches, protected blocks and stack depths are well formed.",
    Resolution "resolution" "III.1.9" "Every token names something that exists.",
    MaxStack "max-stack" "III.1.7.4" "The stack stays within the depth that the header states.",
    BackwardBranch "backward-branch" "III.1.7.5" "Code that only later branches reach starts with an empty stack.",
    InitLocals "init-locals" "III.1.8.1.1" "A method with locals has them zeroed.",
    Merge "merge" "III.1.8.1.3" "Where paths meet, their stack slots have a common type.",
    Instruction "instruction" "III.1.8.1" "There is no calli, jmp, localloc, cpblk, initblk or no.",
    UnmanagedPointer "unmanaged-pointer" "III.1.1.5" "No value is an unmanaged pointer.",
    Operands "operands" "III.1.5" "Arithmetic, comparisons, conversions and branches get the types that they take.",
    Assignment "assignment" "III.1.8.1.2.3" "A value that is stored, passed or returned fits its destination.",
    Reference "reference" "III.4" "Casts, unboxing and throw get an object reference.",
    Address "address" "III.1.8.1.2" "An indirect load or store goes through a managed pointer of the right type.",
    ReadOnly "read-only" "III.1.8.1.2.2" "A pointer from unbox or readonly. is neither written through nor kept.",
    EscapingPointer "escaping-pointer" "I.12.4.1.5.2" "No pointer into a frame is returned, or kept where it may outlive it.",
    Array "array" "III.4.7" "An array instruction gets a vector with elements of the right type.",
    TypeOperand "type-operand" "III.4.1" "The type that an instruction names suits it.",
    Receiver "receiver" "III.3.19" "A field or method is used on an instance of its type.",
    FieldKind "field-kind" "III.4.14" "A static access names a static field, and no access names a literal.",
    InitOnly "init-only" "II.16.1.2" "Only its type's constructors write an initonly field or take its address.",
    Overlap "overlap" "II.10.7" "A field shares no bytes with one that is inaccessible or holds references.",
    Access "access" "I.8.5.3" "Types and members are used only where they are accessible.",
    Family "family" "I.8.5.3.2" "A family member is used on an instance of the class that uses it.",
    Constraint "constraint" "II.10.1.7" "Generic arguments meet their constraints.",
    Abstract "abstract" "III.3.19" "No abstract method is called directly, and no abstract class is instantiated.",
    NonVirtualCall "non-virtual-call" "III.3.19" "A method that can be overridden is called directly only on this.",
    Constructor "constructor" "III.1.8.1.4" "Only a constructor calls one: its own class's or its base's, on this.",
    Uninitialized "uninitialized" "III.1.8.1.4" "A constructor calls another before it uses this or returns.",
    Delegate "delegate" "III.1.8.1.5" "A delegate is made straight from a method of a matching signature.",
    TailCall "tail-call" "III.2.4" "A tail call is followed by ret, and passes no managed pointer.",
}

/// A place where a method breaks a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The method.
    pub method: MethodId,
    /// The IL offset of the instruction.
    pub offset: u32,
    /// The rule that it breaks.
    pub rule: Rule,
    /// What was found there.
    pub detail: String,
}

/// A broken rule, before its place is known. It is one pointer wide, so that verdicts stay cheap on the good path.
pub(crate) struct Broken(pub Box<(Rule, String)>);

impl From<Error> for Broken {
    fn from(error: Error) -> Self {
        Rule::Resolution.broken(error.to_string())
    }
}

pub(crate) type Verdict<T = ()> = Result<T, Broken>;

impl Rule {
    #[cold]
    pub(crate) fn broken(self, detail: impl Into<String>) -> Broken {
        Broken(Box::new((self, detail.into())))
    }

    #[inline]
    pub(crate) fn require(self, holds: bool, detail: impl FnOnce() -> String) -> Verdict {
        if holds { Ok(()) } else { Err(self.explained(detail)) }
    }

    #[cold]
    #[inline(never)]
    fn explained(self, detail: impl FnOnce() -> String) -> Broken {
        self.broken(detail())
    }
}
