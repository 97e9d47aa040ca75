namespace System.Runtime.InteropServices
{
    public enum CallingConvention
    {
        Winapi = 1,
        Cdecl,
        StdCall,
        ThisCall,
        FastCall,
    }

    public enum CharSet
    {
        None = 1,
        Ansi,
        Unicode,
        Auto,
    }

    public enum LayoutKind
    {
        Sequential = 0,
        Explicit = 2,
        Auto = 3,
    }

    public enum UnmanagedType
    {
        Bool = 2,
        I1,
        U1,
        I2,
        U2,
        I4,
        U4,
        I8,
        U8,
        R4,
        R8,
        Currency = 15,
        BStr = 19,
        LPStr,
        LPWStr,
        LPTStr,
        ByValTStr,
        IUnknown = 25,
        IDispatch,
        Struct,
        Interface,
        SafeArray,
        ByValArray,
        SysInt,
        SysUInt,
        VBByRefStr = 34,
        AnsiBStr,
        TBStr,
        VariantBool,
        FunctionPtr,
        AsAny = 40,
        LPArray = 42,
        LPStruct,
        CustomMarshaler,
        Error,
        IInspectable,
        HString,
        LPUTF8Str,
    }

    public enum VarEnum
    {
        VT_EMPTY,
        VT_NULL,
        VT_I2,
        VT_I4,
        VT_R4,
        VT_R8,
        VT_CY,
        VT_DATE,
        VT_BSTR,
        VT_DISPATCH,
        VT_ERROR,
        VT_BOOL,
        VT_VARIANT,
        VT_UNKNOWN,
        VT_DECIMAL,
        VT_I1 = 16,
        VT_UI1,
        VT_UI2,
        VT_UI4,
        VT_I8,
        VT_UI8,
        VT_INT,
        VT_UINT,
        VT_VOID,
        VT_HRESULT,
        VT_PTR,
        VT_SAFEARRAY,
        VT_CARRAY,
        VT_USERDEFINED,
        VT_LPSTR,
        VT_LPWSTR,
        VT_RECORD = 36,
    }

    [AttributeUsage(AttributeTargets.Class | AttributeTargets.Interface, Inherited = false)]
    public sealed class ComImportAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Assembly | AttributeTargets.Class | AttributeTargets.Struct | AttributeTargets.Enum
        | AttributeTargets.Method | AttributeTargets.Property | AttributeTargets.Field | AttributeTargets.Interface
        | AttributeTargets.Delegate, Inherited = false)]
    public sealed class ComVisibleAttribute : Attribute
    {
        public ComVisibleAttribute(bool visibility) => Value = visibility;

        public bool Value { get; }
    }

    [AttributeUsage(AttributeTargets.Method, Inherited = false)]
    public sealed class DllImportAttribute : Attribute
    {
        public DllImportAttribute(string dllName) => Value = dllName;

        public string Value { get; }
        public string EntryPoint;
        public CharSet CharSet;
        public CallingConvention CallingConvention;
        public bool SetLastError;
        public bool ExactSpelling;
        public bool PreserveSig;
        public bool BestFitMapping;
        public bool ThrowOnUnmappableChar;
    }

    [AttributeUsage(AttributeTargets.Field, Inherited = false)]
    public sealed class FieldOffsetAttribute : Attribute
    {
        public FieldOffsetAttribute(int offset) => Value = offset;

        public int Value { get; }
    }

    [AttributeUsage(AttributeTargets.Assembly | AttributeTargets.Class | AttributeTargets.Struct | AttributeTargets.Enum
        | AttributeTargets.Interface | AttributeTargets.Delegate, Inherited = false)]
    public sealed class GuidAttribute : Attribute
    {
        public GuidAttribute(string guid) => Value = guid;

        public string Value { get; }
    }

    [AttributeUsage(AttributeTargets.Parameter, Inherited = false)]
    public sealed class InAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Field | AttributeTargets.Parameter | AttributeTargets.ReturnValue,
        Inherited = false)]
    public sealed class MarshalAsAttribute : Attribute
    {
        public MarshalAsAttribute(UnmanagedType unmanagedType) => Value = unmanagedType;
        public MarshalAsAttribute(short unmanagedType) => Value = (UnmanagedType)unmanagedType;

        public UnmanagedType Value { get; }
        public UnmanagedType ArraySubType;
        public int SizeConst;
        public short SizeParamIndex;
        public string MarshalType;
        public Type MarshalTypeRef;
        public string MarshalCookie;
        public VarEnum SafeArraySubType;
        public Type SafeArrayUserDefinedSubType;
        public int IidParameterIndex;
    }

    [AttributeUsage(AttributeTargets.Parameter, Inherited = false)]
    public sealed class OptionalAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Parameter, Inherited = false)]
    public sealed class OutAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Method, Inherited = false)]
    public sealed class PreserveSigAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Class | AttributeTargets.Struct, Inherited = false)]
    public sealed class StructLayoutAttribute : Attribute
    {
        public StructLayoutAttribute(LayoutKind layoutKind) => Value = layoutKind;
        public StructLayoutAttribute(short layoutKind) => Value = (LayoutKind)layoutKind;

        public LayoutKind Value { get; }
        public int Pack;
        public int Size;
        public CharSet CharSet;
    }

    [AttributeUsage(AttributeTargets.Delegate, Inherited = false)]
    public sealed class UnmanagedFunctionPointerAttribute : Attribute
    {
        public UnmanagedFunctionPointerAttribute(CallingConvention callingConvention) =>
            CallingConvention = callingConvention;

        public CallingConvention CallingConvention { get; }
        public CharSet CharSet;
        public bool SetLastError;
        public bool BestFitMapping;
        public bool ThrowOnUnmappableChar;
    }
}
