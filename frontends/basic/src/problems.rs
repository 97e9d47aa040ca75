//! The Visual Basic codes of the problems that the shared checks find.

use ferrule_core::{Code, Problem};

/// The code of a problem, or `None` if Visual Basic allows it.
pub fn code(problem: Problem) -> Option<Code> {
    use Problem::*;
    let error = |number| Some(Code::error("BC", number));
    let warning = |number| Some(Code::warning("BC", number));
    match problem {
        DamagedReference => error(31519),
        NotAnAssembly => error(31076),
        NotAModule => error(31077),
        UnreferencedAssembly => error(30652),
        MissingType => error(30002),
        MissingMember => error(35000),
        NotSupported => error(36716),
        Emit => error(36970),
        KeyFile => error(36980),
        FriendWithoutKey => error(31535),
        WeakReference => warning(41997),
        ModulePlatform => error(37212),
        ProgramWithCulture => error(36977),
        TypeTooLarge | HierarchyTooDeep | DependenciesTooDeep | TooManyBindings => error(37249),
        UnknownLanguage => error(2015),
        NoEntryPoint | MainTypeNotFound => error(30420),
        SeveralEntryPoints => error(30738),
        MainTypeWithoutMain => error(30737),
        DuplicateType => error(30179),
        DuplicateTypeParam => error(32049),
        CircularBase => error(30257),
        CircularInterface => error(30296),
        CircularConstraint => error(32113),
        CircularConstant => error(30500),
        CircularStruct => error(30294),
        SealedBase | StaticBase => error(30299),
        SpecialBase => error(30015),
        GenericAttribute => error(32074),
        DuplicateInterface => error(31033),
        LessAccessibleBase | LessAccessibleInterface => error(30910),
        LessAccessibleConstraint
        | LessAccessibleReturn
        | LessAccessibleParam
        | LessAccessibleField
        | LessAccessibleProperty
        | LessAccessibleIndexer
        | LessAccessibleIndexerParam
        | LessAccessibleOperatorReturn
        | LessAccessibleOperatorParam
        | LessAccessibleDelegateReturn
        | LessAccessibleDelegateParam
        | LessAccessibleEvent => error(30909),
        DuplicateMember => error(30260),
        DuplicateSignature | DuplicateConversion => error(30269),
        DuplicateByRefKind => error(30345),
        ReservedSignature => error(31061),
        DuplicateParam => error(30237),
        MemberNamedAsType
        | StaticTypeArgument
        | UnassignedValueLocal
        | UnassignedOutParam
        | UnassignedField
        | UnassignedThis
        | OutParamUnassignedAtExit
        | FieldUnassignedAtExit
        | SwitchFallsThrough
        | SwitchFallsOut
        | UnreachableCode
        | UnreadLocal => None,
        CovariantAsInput => error(36742),
        ContravariantAsOutput => error(36749),
        OperatorNeedsPair => error(33033),
        NothingToOverride => error(30284),
        OverrideOfNonVirtual => error(31086),
        OverrideOfSealed => error(30267),
        OverrideChangesAccess => error(30266),
        OverrideChangesReturn | OverrideChangesType => error(30437),
        NoGetterToOverride | NoSetterToOverride => error(30362),
        HidesMember => warning(40004),
        HidesVirtual => warning(40005),
        HidesAbstract => error(31404),
        AbstractInConcrete => error(31411),
        AbstractUnimplemented => error(30610),
        InterfaceUnimplemented | ImplementationIsStatic | ImplementationNotPublic | ImplementationReturnDiffers => {
            error(30149)
        }
        ImplementationConstraintsDiffer => error(32078),
        ImplementedTwice => error(30583),
        InvalidTypeArgument => error(31396),
        NeedsReferenceType => error(32106),
        NeedsValueType => error(32105),
        NeedsConstructor => error(32083),
        ReferenceConstraintUnmet
        | NullableConstraintUnmet
        | NullableInterfaceConstraintUnmet
        | TypeParamConstraintUnmet
        | ValueConstraintUnmet => error(32044),
        AttributeNotValidHere => error(30662),
        DuplicateAttribute => error(30663),
        InvalidAttributeArgument => error(30127),
        UnassignedLocal => warning(42104),
        MissingReturn | LambdaMissingReturn => warning(42105),
        JumpOutOfFinally => error(30101),
        CapturedReference => error(36639),
        CapturedStructThis => error(36638),
        UnusedLocal => warning(42024),
        AmbiguousOverride => error(30935),
        OverrideChangesRefKind => None,
        InterfacesMayUnify => None,
        ConflictingConstraints => error(32119),
        CapturedAddress => None,
        UnusedCatchVariable => None,
    }
}
