using System.Runtime.CompilerServices;

namespace System.Reflection
{
    /// <summary>How a type is made. The runtime's reflection calls use the same numbers.</summary>
    internal enum TypeShape { Plain, GenericDefinition, Instance, Vector, Array, Pointer, ByRef, FunctionPointer,
        Parameter }

    /// <summary>
    /// What reflection asks of the runtime. Types, methods, fields, modules and assemblies are ids; 0 is none.
    /// </summary>
    internal static class Metadata
    {
        // Types.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int Shape(int type);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern string TypeName(int type);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern string TypeNamespace(int type);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern string TypeDisplay(int type);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int TypeFlags(int type);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int TypeToken(int type);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int TypeModule(int type);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int BaseType(int type);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int[] Interfaces(int type);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int ElementType(int type);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int Rank(int type);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int UnderlyingType(int type);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int EnclosingType(int type);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int[] NestedTypes(int type);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern bool IsValueType(int type);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern bool IsAssignable(int from, int to);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern bool IsInstance(object value, int type);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int MakeVector(int element);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int MakeArray(int element, int rank);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int MakePointer(int element);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int MakeByRef(int element);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern object Allocate(int type);

        // Generics. An instantiation that breaks a constraint is 0.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern bool IsOpen(int type);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int TypeDefinition(int type);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int[] TypeArguments(int type);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int InstantiateType(int definition, int[] arguments);

        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int MethodDefinition(int method);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int[] MethodArguments(int method);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int TypicalMethod(int method);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int InstantiateMethod(int definition, int[] arguments);

        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int ParameterPosition(int parameter);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int ParameterMethod(int parameter);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int[] Constraints(int parameter);

        // Methods. A signature, like a list of parameter tokens, starts with the result.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int[] Methods(int type);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int MethodOwner(int method);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern string MethodName(int method);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern string MethodDisplay(int method);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int MethodFlags(int method);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int MethodImplFlags(int method);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int MethodToken(int method);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int[] MethodSignature(int method);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int[] ParameterTokens(int method);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int[] MethodModifiers(int method);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern byte[] BodyCode(int method);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int[] BodyOutline(int method);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern bool IsVarArg(int method);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int VirtualSlot(int method);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int Overridden(int method);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int ResolveVirtual(int type, int method);

        // Fields.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int[] Fields(int type);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int FieldOwner(int field);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern string FieldName(int field);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int FieldFlags(int field);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int FieldToken(int field);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int FieldType(int field);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int[] FieldModifiers(int field);

        // Properties, events and parameters have no ids, only tokens. Accessors come as (semantics, method) pairs.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int[] PropertyTokens(int type);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int[] EventTokens(int type);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int[] Accessors(int type, int token);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int AssociationType(int type, int token);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern string RowName(int module, int token);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int RowFlags(int module, int token);

        // A constant is its element type followed by its bytes, or null.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern byte[] Constant(int module, int token);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int[] AttributeTokens(int module, int token);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int AttributeConstructor(int module, int attribute);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern byte[] AttributeValue(int module, int attribute);

        // Generated methods, each of the shape of the delegate in Stubs that is named like it.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int InvokerStub(int method, bool construct);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int GetterStub(int field);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int SetterStub(int field);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int EqualityStub(int type);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int HasherStub(int type);

        // Modules.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int ModuleAssembly(int module);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern string ModuleName(int module);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern byte[] ModuleVersionId(int module);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern string RuntimeVersion(int module);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int[] ImageKind(int module);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int[] ModuleTypes(int module);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int ResolveToken(int module, int token, int[] typeArguments, int[] methodArguments,
            bool wantField);

        [MethodImpl(MethodImplOptions.InternalCall)] public static extern string ResolveString(int module, int token);

        // Assemblies.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern string AssemblyDisplayName(int assembly);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern byte[] AssemblyPublicKey(int assembly);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern string AssemblyLocation(int assembly);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern bool IsInGlobalCache(int assembly);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern string[] AssemblyReferences(int assembly);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int ManifestModule(int assembly);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int[] Modules(int assembly);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int[] OpenedModules(int assembly);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern string[] FileNames(int assembly, bool all);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern byte[] VersionResource(byte[] image);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int EntryPoint(int assembly);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int FindType(int assembly, string space, string name);

        [MethodImpl(MethodImplOptions.InternalCall)] public static extern string[] ResourceNames(int assembly);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern string ResourceFile(int assembly, string name);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern byte[] ResourceData(int assembly, string name);

        // Loading and names.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int Load(string displayName, int requester);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int LoadFrom(string path);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int LoadFile(string path);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int LoadImage(byte[] image);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int[] LoadedAssemblies();
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int EntryAssembly();
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern string MachineConfigurationFile();

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern string ImageDisplayName(byte[] image, string path);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern byte[] ImagePublicKey(byte[] image, string path);

        [MethodImpl(MethodImplOptions.InternalCall)] public static extern byte[] PublicKeyToken(byte[] publicKey);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern byte[] PublicKeyOfPair(byte[] keyPair);

        /// <summary>The method that is this many frames above the one that asks, not counting stubs, or 0.</summary>
        [MethodImpl(MethodImplOptions.NoInlining)]
        public static int Caller(int depth)
        {
            int[] places = Machine.ExpandTrace(Machine.CaptureTrace());
            int at = 2 * (depth + 1);
            return at < places.Length ? places[at] : 0;
        }
    }

    /// <summary>The shapes of the methods that the runtime generates for reflection.</summary>
    internal static class Stubs
    {
        public delegate object Invoker(object target, object[] arguments);
        public delegate object Getter(object target);
        public delegate void Setter(object target, object value);
        public delegate bool Equality(object left, object right);
        public delegate int Hasher(object value);

        public static T Bind<T>(int stub) where T : class
        {
            return Intrinsics.As<T>(Delegate.FromMethod((RuntimeType)typeof(T), null, stub));
        }
    }
}
