using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using System.Runtime.Remoting;
using System.Text;

namespace System
{
    /// <summary>
    /// A type that the runtime has loaded. A domain has one object for each, so they compare by reference.
    /// </summary>
    [Serializable]
    internal sealed partial class RuntimeType : TypeInfo
    {
        // Indexed by id, in two levels so that a page never moves once an object is published in it.
        const int PageBits = 8, PageMask = (1 << PageBits) - 1;
        static RuntimeType[][] pages;

        internal readonly int Id;
        TypeCode code;
        int hash;
        string name, fullName;
        int token;
        EnumTable enumTable;
        Stubs.Equality equality;
        Stubs.Hasher hasher;

        RuntimeType(int id) { Id = id; }

        internal static RuntimeType FromId(int id)
        {
            RuntimeType[][] known = pages;
            if (known != null && (uint)(id >> PageBits) < (uint)known.Length)
            {
                RuntimeType[] page = known[id >> PageBits];
                if (page != null && (object)page[id & PageMask] != null) return page[id & PageMask];
            }
            return Publish(id);
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        static RuntimeType Publish(int id)
        {
            if (id == 0) return null;
            int domain = Domains.OfType(id);
            if (domain > Domains.Default && Neighbour.IsPassing(domain)) return OfNeighbour(domain, id);
            while (true)
            {
                RuntimeType[][] known = pages;
                int index = id >> PageBits, count = known == null ? 0 : known.Length;
                if (index < count && known[index] != null)
                {
                    var type = new RuntimeType(id);
                    return Intrinsics.CompareExchange(ref known[index][id & PageMask], type, null) ?? type;
                }
                var grown = new RuntimeType[index < count ? count : index + 1][];
                for (int i = 0; i < count; i++) grown[i] = known[i];
                grown[index] = new RuntimeType[PageMask + 1];
                Intrinsics.CompareExchange(ref pages, grown, known);
            }
        }

        static RuntimeType OfNeighbour(int domain, int id) =>
            Neighbour.Of(domain).Types.Get(id, foreign => new RuntimeType(foreign));

        internal static Type[] FromIds(int[] ids)
        {
            var types = new Type[ids.Length];
            for (int i = 0; i < ids.Length; i++) types[i] = FromId(ids[i]);
            return types;
        }

        /// <summary>The runtime's own type behind an argument.</summary>
        internal static RuntimeType From(Type type, string parameter = "type")
        {
            if (type == null) throw new ArgumentNullException(parameter);
            RuntimeType own = type as RuntimeType ?? type.UnderlyingSystemType as RuntimeType;
            if (own == null) throw new ArgumentException("Type must be a type provided by the runtime.", parameter);
            return own;
        }

        internal static int[] IdsOf(Type[] types, string parameter)
        {
            if (types == null) throw new ArgumentNullException(parameter);
            var ids = new int[types.Length];
            for (int i = 0; i < ids.Length; i++) ids[i] = From(types[i], parameter).Id;
            return ids;
        }

        /// <summary>The ids of the generic arguments for a definition that has this many parameters.</summary>
        internal static int[] ArgumentIds(Type[] typeArguments, int count)
        {
            int[] ids = IdsOf(ComposedType.CheckedArguments(typeArguments, count), nameof(typeArguments));
            foreach (Type type in typeArguments)
                if (type.IsByRef || type.IsPointer || type == typeof(void) || type == typeof(TypedReference))
                    throw new ArgumentException("The type '" + type + "' may not be used as a type argument.");
            return ids;
        }

        internal TypeShape Shape => (TypeShape)Metadata.Shape(Id);
        internal TypeCode Code => code != TypeCode.Empty ? code : code = FindCode();
        internal EnumTable EnumTable => enumTable ?? (enumTable = new EnumTable(this));

        internal Stubs.Equality FieldEquality =>
            equality ?? (equality = Stubs.Bind<Stubs.Equality>(Metadata.EqualityStub(Id)));

        internal Stubs.Hasher FieldHasher => hasher ?? (hasher = Stubs.Bind<Stubs.Hasher>(Metadata.HasherStub(Id)));

        /// <summary>A zeroed object or box, with no constructor run.</summary>
        internal object Allocate() => Metadata.Allocate(Id);

        TypeCode FindCode()
        {
            Type type = FromId(Metadata.UnderlyingType(Id));
            if (type == typeof(int)) return TypeCode.Int32;
            if (type == typeof(string)) return TypeCode.String;
            if (type == typeof(bool)) return TypeCode.Boolean;
            if (type == typeof(char)) return TypeCode.Char;
            if (type == typeof(sbyte)) return TypeCode.SByte;
            if (type == typeof(byte)) return TypeCode.Byte;
            if (type == typeof(short)) return TypeCode.Int16;
            if (type == typeof(ushort)) return TypeCode.UInt16;
            if (type == typeof(uint)) return TypeCode.UInt32;
            if (type == typeof(long)) return TypeCode.Int64;
            if (type == typeof(ulong)) return TypeCode.UInt64;
            if (type == typeof(float)) return TypeCode.Single;
            if (type == typeof(double)) return TypeCode.Double;
            if (type == typeof(decimal)) return TypeCode.Decimal;
            if (type == typeof(DateTime)) return TypeCode.DateTime;
            return type == typeof(DBNull) ? TypeCode.DBNull : TypeCode.Object;
        }

        // Identity.
        public override RuntimeTypeHandle TypeHandle => new RuntimeTypeHandle(Id);
        public override int MetadataToken => token != 0 ? token : token = Metadata.TypeToken(Id);
        public override Module Module => RuntimeModule.FromId(Metadata.TypeModule(Id));
        public override Type DeclaringType => FromId(Metadata.EnclosingType(Id));
        public override Type ReflectedType => DeclaringType;

        public override MemberTypes MemberType =>
            IsPublic || IsNotPublic ? MemberTypes.TypeInfo : MemberTypes.NestedType;

        internal override BindingFlags Binding => IsNestedPublic ? BindingFlags.Public : BindingFlags.NonPublic;

        public override Guid GUID
        {
            get
            {
                foreach (CustomAttributeData attribute in GetCustomAttributesData())
                    if (attribute.AttributeType.FullName == "System.Runtime.InteropServices.GuidAttribute")
                        return new Guid((string)attribute.ConstructorArguments[0].Value);
                return Guid.Empty;
            }
        }

        public override bool Equals(object o) => o == (object)this;

        // By name, so that a table keyed by types is still right when it is copied to another domain.
        public override int GetHashCode() => hash != 0 ? hash : hash = ToString().GetHashCode() | 1;
        public override string ToString() => Metadata.TypeDisplay(Id);

        // Names.
        public override string Name =>
            name ?? (name = HasElementType ? GetElementType().Name + Suffix : Metadata.TypeName(Id));

        public override string FullName =>
            fullName ?? (fullName = ContainsGenericParameters && !IsGenericTypeDefinition ? null : BuildFullName());

        public override string Namespace
        {
            get
            {
                Type outer = GetElementType() ?? DeclaringType;
                if (outer != null) return outer.Namespace;
                string space = Metadata.TypeNamespace(Id);
                return space.Length == 0 ? null : space;
            }
        }

        string Suffix => SuffixOf(Shape, Metadata.Rank(Id));

        internal static string SuffixOf(TypeShape shape, int rank)
        {
            switch (shape)
            {
                case TypeShape.Vector: return "[]";
                case TypeShape.Pointer: return "*";
                case TypeShape.ByRef: return "&";
                default: return rank == 1 ? "[*]" : "[" + new string(',', rank - 1) + "]";
            }
        }

        string BuildFullName()
        {
            if (HasElementType) return GetElementType().FullName + Suffix;
            if (Shape != TypeShape.Instance)
            {
                string own = TypeNameParser.Escape(Name);
                return IsNested ? DeclaringType.FullName + "+" + own : Namespace == null ? own : Namespace + "." + own;
            }
            var text = new StringBuilder(GetGenericTypeDefinition().FullName);
            char separator = '[';
            foreach (Type argument in GetGenericArguments())
            {
                text.Append(separator).Append('[').Append(argument.AssemblyQualifiedName).Append(']');
                separator = ',';
            }
            return text.Append(']').ToString();
        }

        /// <summary>
        /// How a type is written in the description of a member: primitives and nested types lose their prefix.
        /// </summary>
        internal static string SignatureName(Type type)
        {
            Type root = type;
            while (root.HasElementType) root = root.GetElementType();
            bool brief = root.IsPrimitive || root.IsNested || root == typeof(void) || root == typeof(TypedReference);
            return brief ? type.Name : type.ToString();
        }

        // Kinds.
        protected override TypeAttributes GetAttributeFlagsImpl() =>
            IsGenericParameter ? TypeAttributes.Public : (TypeAttributes)Metadata.TypeFlags(Id);

        protected override TypeCode GetTypeCodeImpl() => Code;
        protected override bool IsArrayImpl() => Metadata.Rank(Id) != 0;
        protected override bool IsByRefImpl() => Shape == TypeShape.ByRef;
        protected override bool IsPointerImpl() => Shape == TypeShape.Pointer;
        protected override bool IsValueTypeImpl() => Metadata.IsValueType(Id);
        protected override bool HasElementTypeImpl() => Metadata.ElementType(Id) != 0;

        protected override bool IsPrimitiveImpl() => Code >= TypeCode.Boolean && Code <= TypeCode.Double
            ? !IsEnum : this == typeof(IntPtr) || this == typeof(UIntPtr);

        public override bool IsEnum => enumTable != null || Metadata.UnderlyingType(Id) != Id;

        public override Type GetElementType() => FromId(Metadata.ElementType(Id));
        public override Type MakeArrayType() => FromId(Metadata.MakeVector(Id));
        public override Type MakeByRefType() => FromId(Metadata.MakeByRef(Id));
        public override Type MakePointerType() => FromId(Metadata.MakePointer(Id));

        public override Type MakeArrayType(int rank)
        {
            if (rank <= 0) throw new IndexOutOfRangeException();
            return FromId(Metadata.MakeArray(Id, rank));
        }

        public override int GetArrayRank()
        {
            if (!IsArray) throw new ArgumentException("Must be an array type.");
            return Metadata.Rank(Id);
        }

        // Generics.
        public override bool IsGenericType => Shape == TypeShape.Instance || IsGenericTypeDefinition;
        public override bool IsGenericTypeDefinition => Shape == TypeShape.GenericDefinition;
        public override bool IsGenericParameter => Shape == TypeShape.Parameter;
        public override bool ContainsGenericParameters => Metadata.IsOpen(Id);
        public override int GenericParameterPosition => Metadata.ParameterPosition(ParameterId);

        public override GenericParameterAttributes GenericParameterAttributes =>
            (GenericParameterAttributes)Metadata.TypeFlags(ParameterId);

        public override MethodBase DeclaringMethod => RuntimeMethod.FromId(Metadata.ParameterMethod(ParameterId));
        public override Type[] GetGenericParameterConstraints() => FromIds(Metadata.Constraints(ParameterId));

        public override Type[] GetGenericArguments() =>
            HasElementType ? GetElementType().GetGenericArguments() : FromIds(Metadata.TypeArguments(Id));

        int ParameterId
        {
            get
            {
                if (!IsGenericParameter)
                    throw new InvalidOperationException(
                        "Method may only be called on a Type for which Type.IsGenericParameter is true.");
                return Id;
            }
        }

        public override Type GetGenericTypeDefinition()
        {
            if (!IsGenericType) throw new InvalidOperationException("This operation is only valid on generic types.");
            return FromId(Metadata.TypeDefinition(Id));
        }

        public override Type MakeGenericType(params Type[] typeArguments)
        {
            if (!IsGenericTypeDefinition || ComposedType.IsUnfinished(typeArguments))
                return ComposedType.Instance(this, typeArguments);
            int id = Metadata.InstantiateType(Id, ArgumentIds(typeArguments, Metadata.TypeArguments(Id).Length));
            if (id == 0) throw new ArgumentException("The type arguments violate a constraint of '" + this + "'.");
            return FromId(id);
        }

        // Inheritance.
        public override Type BaseType => FromId(Metadata.BaseType(Id));
        public override Type[] GetInterfaces() => FromIds(Metadata.Interfaces(Id));

        public override bool IsAssignableFrom(Type c)
        {
            if (c == this) return true;
            var own = c?.UnderlyingSystemType as RuntimeType;
            return own == null ? base.IsAssignableFrom(c) : Metadata.IsAssignable(own.Id, Id);
        }

        // A proxy may implement interfaces that its class does not.
        public override bool IsInstanceOfType(object o) => o != null && Metadata.IsInstance(o, Id);

        public override Type GetInterface(string name, bool ignoreCase)
        {
            Required(name);
            StringComparison comparison = ignoreCase ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal;
            Type found = null;
            foreach (Type candidate in GetInterfaces())
            {
                if (!string.Equals(candidate.Name, name, comparison)
                    && !string.Equals(candidate.Namespace + "." + candidate.Name, name, comparison))
                    continue;
                if (found != null) throw new AmbiguousMatchException();
                found = candidate;
            }
            return found;
        }

        public override InterfaceMapping GetInterfaceMap(Type interfaceType)
        {
            RuntimeType contract = From(interfaceType, nameof(interfaceType));
            if (!contract.IsInterface || IsInterface || !contract.IsAssignableFrom(this))
                throw new ArgumentException("Interface not found.");
            MethodInfo[] declared =
                contract.GetMethods(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic);
            var targets = new MethodInfo[declared.Length];
            for (int i = 0; i < declared.Length; i++)
                targets[i] =
                    (MethodInfo)RuntimeMethod.FromId(Metadata.ResolveVirtual(Id, RuntimeMethod.IdOf(declared[i])));
            return new InterfaceMapping { InterfaceType = contract, InterfaceMethods = declared, TargetType = this,
                TargetMethods = targets };
        }

        // Custom attributes.
        internal override MemberInfo Inherited => BaseType;

        internal override Attribute[] PseudoAttributes =>
            (Attributes & TypeAttributes.Serializable) != 0 ? new Attribute[] { new SerializableAttribute() } : null;
    }
}
