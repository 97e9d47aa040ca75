//! What the shared checks can find. Each language gives a problem its own code, or allows it.

macro_rules! problems {
    ($($name:ident $message:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Problem { $(#[doc = $message] $name),* }

        impl Problem {
            fn template(self) -> &'static str {
                match self { $(Problem::$name => $message),* }
            }
        }
    };
}

impl Problem {
    /// The message, with `{0}`, `{1}` and so on replaced by the arguments.
    pub fn message(self, arguments: &[&str]) -> String {
        let argument = |index: &str| index.parse().ok().and_then(|index: usize| arguments.get(index).copied());
        let pieces = self.template().split(['{', '}']).enumerate();
        pieces.map(|(position, piece)| if position % 2 == 0 { piece } else { argument(piece).unwrap_or("?") }).collect()
    }
}

problems! {
    // References and output
    DamagedReference "Metadata file '{0}' could not be opened: {1}",
    NotAnAssembly "The referenced file '{0}' is not an assembly; use '/addmodule' instead",
    NotAModule "'{0}' cannot be added to this assembly because it already is an assembly",
    UnreferencedAssembly "The type '{0}' is defined in an assembly that is not referenced; add a reference to '{1}'",
    MissingType "Predefined type '{0}' is not defined or imported",
    MissingMember "Missing compiler required member '{0}'",
    NotSupported "Not supported: {0}",
    Emit "Failed to emit the module: {0}",
    KeyFile "Error signing output with the key in file '{0}': {1}",
    FriendWithoutKey "The friend '{0}' of a strong-named assembly needs ', PublicKey=' and the key that `sn -tp` prints",
    WeakReference "Referenced assembly '{0}' does not have a strong name, so the .NET Framework will not load it",
    ModulePlatform "The module '{0}' is built for {1}; compile with /platform:{1}",
    ProgramWithCulture "A program cannot be a satellite; leave AssemblyCulture empty",
    UnknownLanguage "'{0}' is not a source file of a known language",
    NoEntryPoint "Program does not contain a static 'Main' method suitable for an entry point",
    SeveralEntryPoints "Program has more than one entry point; compile with /main to name the type that holds it",
    MainTypeNotFound "Could not find '{0}' specified for the Main method",
    MainTypeWithoutMain "'{0}' does not have a suitable static 'Main' method",

    // Limits
    TypeTooLarge "A type is made of more than 10000 names",
    HierarchyTooDeep "'{0}' has a chain of more than {1} bases",
    DependenciesTooDeep "This depends on too long a chain of other declarations",
    TooManyBindings "These lambdas nest too deeply to choose among overloads; write the types of their parameters",

    // Types
    DuplicateType "The namespace '{0}' already contains a definition for '{1}'",
    DuplicateTypeParam "Duplicate type parameter '{0}'",
    CircularBase "Circular base type dependency involving '{0}' and '{1}'",
    CircularInterface "Inherited interface '{1}' causes a cycle in the interface hierarchy of '{0}'",
    CircularConstraint "Circular constraint dependency involving '{0}'",
    ConflictingConstraints "Type parameter '{0}' inherits conflicting constraints '{1}' and '{2}'",
    CircularConstant "The evaluation of the constant value for '{0}' involves a circular definition",
    CircularStruct "Struct member '{0}' of type '{1}' causes a cycle in the struct layout",
    SealedBase "'{0}': cannot derive from sealed type '{1}'",
    StaticBase "'{0}': cannot derive from static class '{1}'",
    SpecialBase "'{0}' cannot derive from special class '{1}'",
    GenericAttribute "A generic type cannot derive from '{1}' because it is an attribute class",
    DuplicateInterface "'{1}' is already listed in the interface list of '{0}'",
    InterfacesMayUnify "'{0}' cannot implement '{1}': it may be the same as another of its interfaces",
    LessAccessibleBase "Inconsistent accessibility: base class '{1}' is less accessible than class '{0}'",
    LessAccessibleInterface "Inconsistent accessibility: base interface '{1}' is less accessible than interface '{0}'",
    LessAccessibleConstraint "Inconsistent accessibility: constraint type '{1}' is less accessible than '{0}'",

    // Members
    DuplicateMember "The type '{0}' already contains a definition for '{1}'",
    DuplicateSignature "Type '{0}' already defines a member called '{1}' with the same parameter types",
    DuplicateByRefKind "'{0}' cannot define overloads of '{1}' that differ only in how parameters are passed",
    DuplicateConversion "Duplicate user-defined conversion in type '{0}'",
    ReservedSignature "Type '{0}' already reserves a member called '{1}' with the same parameter types",
    DuplicateParam "The parameter name '{0}' is a duplicate",
    MemberNamedAsType "'{1}': member names cannot be the same as their enclosing type",
    LessAccessibleReturn "Inconsistent accessibility: return type '{1}' is less accessible than '{0}'",
    LessAccessibleParam "Inconsistent accessibility: parameter type '{1}' is less accessible than '{0}'",
    LessAccessibleField "Inconsistent accessibility: field type '{1}' is less accessible than '{0}'",
    LessAccessibleProperty "Inconsistent accessibility: property type '{1}' is less accessible than '{0}'",
    LessAccessibleIndexer "Inconsistent accessibility: indexer return type '{1}' is less accessible than '{0}'",
    LessAccessibleIndexerParam "Inconsistent accessibility: parameter type '{1}' is less accessible than '{0}'",
    LessAccessibleOperatorReturn "Inconsistent accessibility: return type '{1}' is less accessible than '{0}'",
    LessAccessibleOperatorParam "Inconsistent accessibility: parameter type '{1}' is less accessible than '{0}'",
    LessAccessibleDelegateReturn "Inconsistent accessibility: return type '{1}' is less accessible than '{0}'",
    LessAccessibleDelegateParam "Inconsistent accessibility: parameter type '{1}' is less accessible than '{0}'",
    LessAccessibleEvent "Inconsistent accessibility: event type '{1}' is less accessible than '{0}'",
    CovariantAsInput "Invalid variance: the covariant type parameter '{1}' is used as an input by '{0}'",
    ContravariantAsOutput "Invalid variance: the contravariant type parameter '{1}' is used as an output by '{0}'",
    OperatorNeedsPair "The operator '{0}' requires a matching operator '{1}' to also be defined",

    // Inheritance
    NothingToOverride "'{0}': no suitable member found to override",
    OverrideOfNonVirtual "'{0}': cannot override inherited member '{1}' because it is not overridable",
    OverrideOfSealed "'{0}': cannot override inherited member '{1}' because it is sealed",
    AmbiguousOverride "'{0}': the base class has several members with the signature of '{1}'",
    OverrideChangesRefKind "'{0}': 'ref' and 'out' must be as in the overridden member '{1}'",
    OverrideChangesAccess "'{0}': cannot change access modifiers when overriding inherited member '{1}'",
    OverrideChangesReturn "'{0}': return type must be '{2}' to match overridden member '{1}'",
    OverrideChangesType "'{0}': type must be '{2}' to match overridden member '{1}'",
    NoGetterToOverride "'{0}': cannot override because '{1}' does not have an overridable get accessor",
    NoSetterToOverride "'{0}': cannot override because '{1}' does not have an overridable set accessor",
    HidesMember "'{0}' hides inherited member '{1}'; say so if hiding was intended",
    HidesVirtual "'{0}' hides inherited member '{1}'; override it, or say that hiding was intended",
    HidesAbstract "'{0}' hides inherited abstract member '{1}'",
    AbstractInConcrete "'{0}' is abstract but it is contained in the non-abstract type '{1}'",
    AbstractUnimplemented "'{0}' does not implement inherited abstract member '{1}'",
    InterfaceUnimplemented "'{0}' does not implement interface member '{1}'",
    ImplementationIsStatic "'{0}' does not implement interface member '{1}': '{2}' is static",
    ImplementationNotPublic "'{0}' does not implement interface member '{1}': '{2}' is not public",
    ImplementationReturnDiffers
        "'{0}' does not implement interface member '{1}': '{2}' does not have the matching return type",
    ImplementationConstraintsDiffer "The constraints of '{2}' must match those of the interface method '{1}'",
    ImplementedTwice "'{1}' is explicitly implemented more than once",

    // Type arguments: the argument, the parameter, the generic type or method, and the constraint
    InvalidTypeArgument "The type '{0}' may not be used as a type argument",
    StaticTypeArgument "'{0}': static types cannot be used as type arguments",
    NeedsReferenceType "The type '{0}' must be a reference type in order to use it as parameter '{1}' in '{2}'",
    NeedsValueType "The type '{0}' must be a non-nullable value type in order to use it as parameter '{1}' in '{2}'",
    NeedsConstructor
        "'{0}' must have a public parameterless constructor in order to use it as parameter '{1}' in '{2}'",
    ReferenceConstraintUnmet "The type '{0}' cannot be used as parameter '{1}' in '{2}': it does not convert to '{3}'",
    NullableConstraintUnmet "The nullable type '{0}' cannot be used as parameter '{1}' in '{2}': it is not a '{3}'",
    NullableInterfaceConstraintUnmet
        "The nullable type '{0}' cannot be used as parameter '{1}' in '{2}': it does not implement '{3}'",
    TypeParamConstraintUnmet
        "The type '{0}' cannot be used as parameter '{1}' in '{2}': it is not constrained to '{3}'",
    ValueConstraintUnmet "The type '{0}' cannot be used as parameter '{1}' in '{2}': it does not box to '{3}'",

    // Attributes
    AttributeNotValidHere "Attribute '{0}' is not valid on this kind of declaration",
    DuplicateAttribute "Duplicate '{0}' attribute",
    InvalidAttributeArgument "Invalid value for an argument of attribute '{0}'",

    // Flow analysis
    UnassignedLocal "Use of unassigned local variable '{0}'",
    UnassignedValueLocal "Use of unassigned local variable '{0}'",
    UnassignedOutParam "Use of unassigned out parameter '{0}'",
    UnassignedField "Use of possibly unassigned field '{0}'",
    UnassignedThis "The 'this' object cannot be used before all of its fields have been assigned",
    OutParamUnassignedAtExit "The out parameter '{0}' must be assigned to before control leaves the current method",
    FieldUnassignedAtExit "Field '{0}' must be fully assigned before control is returned to the caller",
    MissingReturn "'{0}': not all code paths return a value",
    LambdaMissingReturn "Not all code paths return a value in this lambda expression",
    SwitchFallsThrough "Control cannot fall through from one case label to another",
    SwitchFallsOut "Control cannot fall out of the switch from its final case label",
    JumpOutOfFinally "Control cannot leave the body of a finally clause",
    CapturedReference "Cannot use the by-reference variable '{0}' inside a lambda expression or local function",
    CapturedStructThis "A lambda expression or local function inside a struct cannot use its instance members",
    CapturedAddress "Local '{0}' cannot have its address taken and be used inside a lambda expression",
    UnreachableCode "Unreachable code detected",
    UnusedLocal "The variable '{0}' is declared but never used",
    UnusedCatchVariable "The variable '{0}' is declared but never used",
    UnreadLocal "The variable '{0}' is assigned but its value is never used",
}
