using System.Collections.Generic;

namespace System.Reflection.Emit
{
    // This half writes signatures (ECMA-335 II.23.2), and the rows that refer to things.
    internal sealed partial class ImageWriter
    {
        const int FieldHeader = 0x06, LocalsHeader = 0x07, PropertyHeader = 0x08, InstantiationHeader = 0x0A,
            GenericHeader = 0x10;

        enum Element
        {
            Void = 0x01, Pointer = 0x0F, ByRef, ValueType, Class, Var, Array, Instance, TypedReference,
            IntPtr = 0x18, UIntPtr, Object = 0x1C, Vector, MethodVar, RequiredModifier, OptionalModifier,
            Pinned = 0x45,
        }

        /// <summary>The tokens of the types that this image defines, by full name.</summary>
        readonly Dictionary<string, int> definitions = new Dictionary<string, int>();
        readonly List<int> references = new List<int>();

        public int[] References => references.ToArray();

        int OperandToken(object operand)
        {
            var site = operand as CallSite;
            if (site != null) return Add(Table.StandAloneSig, Signature(site.Header, 0, site.Result, site.Parameters));
            if (operand is string) return Pooled(new Blob().Utf16((string)operand));
            return operand is Type ? TypeToken((Type)operand) : operand is FieldInfo
                ? FieldToken((FieldInfo)operand) : MethodToken((MethodBase)operand);
        }

        int LocalsToken(List<LocalBuilder> locals)
        {
            if (locals.Count == 0) return 0;
            Blob blob = new Blob().Byte(LocalsHeader).Compressed(locals.Count);
            foreach (LocalBuilder local in locals)
                Write(local.IsPinned ? blob.Byte((int)Element.Pinned) : blob, local.LocalType);
            return Add(Table.StandAloneSig, Pooled(blob));
        }

        static RuntimeAssembly HomeOf(Type type) =>
            (type.Assembly as AssemblyBuilder)?.Loaded ?? (RuntimeAssembly)type.Assembly;

        bool IsOwn(Type type) => type.Assembly == assembly || type.Assembly == assembly.Loaded;

        /// <summary>
        /// Like <see cref="TypeToken"/>, but a generic definition means its instantiation over its own parameters.
        /// </summary>
        int InstanceToken(Type type) =>
            type.IsGenericTypeDefinition ? Add(Table.TypeSpec, Pooled(Write(new Blob(), type))) : TypeToken(type);

        int TypeToken(Type type)
        {
            int token;
            if (tokens.TryGetValue(type, out token)) return token;
            if (type.HasElementType || type.IsGenericParameter || type.IsConstructedGenericType)
                token = Add(Table.TypeSpec, Pooled(Write(new Blob(), type)));
            else if (!IsOwn(type) || !definitions.TryGetValue(type.FullName, out token)) token = TypeReference(type);
            return tokens[type] = token;
        }

        /// <summary>
        /// A type of this assembly has no scope, which makes the runtime look for it among those created.
        /// </summary>
        int TypeReference(Type type)
        {
            int scope = type.IsNested ? TypeReference(type.DeclaringType) : IsOwn(type)
                ? 0 : AssemblyToken(HomeOf(type));
            return Add(Table.TypeRef, scope, Pooled(type.Name), Pooled(type.IsNested ? "" : type.Namespace));
        }

        int AssemblyToken(RuntimeAssembly other)
        {
            int token;
            if (tokens.TryGetValue(other, out token)) return token;
            AssemblyName identity = other.GetName();
            Version version = identity.Version;
            references.Add(other.Id);
            return tokens[other] =
                Add(Table.AssemblyRef, version.Major, version.Minor, version.Build, version.Revision, 0,
                Pooled(identity.GetPublicKeyToken()), Pooled(identity.Name), Pooled(identity.CultureName), 0);
        }

        int FieldToken(FieldInfo field)
        {
            int token;
            if (!field.DeclaringType.IsGenericType && tokens.TryGetValue(field, out token)) return token;
            return Add(Table.MemberRef, InstanceToken(field.DeclaringType), Pooled(field.Name),
                FieldSignature(field.Typical));
        }

        int MethodToken(MethodBase method)
        {
            if (method is DynamicMethod || method.DeclaringType == null)
                throw new NotSupportedException(
                    "The method " + method.Name + " belongs to no type, so a dynamic module cannot refer to it.");
            MethodBase typical = method.Typical;
            bool isShared = !method.DeclaringType.IsGenericType;
            int token;
            if (!isShared || !tokens.TryGetValue(typical, out token))
            {
                token = Add(Table.MemberRef, InstanceToken(method.DeclaringType), Pooled(method.Name),
                    MethodSignature(typical));
                if (isShared) tokens[typical] = token;
            }
            if (!method.IsGenericMethod || method.IsGenericMethodDefinition) return token;
            return Add(Table.MethodSpec, token,
                Pooled(WriteList(new Blob().Byte(InstantiationHeader), method.GetGenericArguments())));
        }

        int FieldSignature(FieldInfo field) =>
            Pooled(Write(Write(new Blob().Byte(FieldHeader), Modifiers.Of(field), 0), field.FieldType));

        int MethodSignature(MethodBase method)
        {
            int arity = method.IsGenericMethod ? method.GetGenericArguments().Length : 0;
            Type[] parameters = Array.ConvertAll(method.GetParameters(), parameter => parameter.ParameterType);
            return Signature(method.IsStatic ? 0 : CallSite.HasThis, arity,
                (method as MethodInfo)?.ReturnType ?? typeof(void), parameters, Modifiers.Of(method));
        }

        int Signature(int header, int arity, Type result, Type[] parameters, Modifiers modifiers = null)
        {
            Blob blob = arity == 0
                ? new Blob().Byte(header) : new Blob().Byte(header | GenericHeader).Compressed(arity);
            Write(Write(blob.Compressed(parameters.Length), modifiers, 0), result);
            for (int i = 0; i < parameters.Length; i++) Write(Write(blob, modifiers, i + 1), parameters[i]);
            return Pooled(blob);
        }

        Blob Write(Blob blob, Modifiers modifiers, int position)
        {
            if (modifiers == null) return blob;
            foreach (Modifiers.Entry entry in modifiers.Entries)
                if (entry.Position == position)
                    WriteToken(blob.Byte((int)(entry.IsRequired ? Element.RequiredModifier : Element.OptionalModifier)),
                        entry.Type);
            return blob;
        }

        Blob WriteList(Blob blob, Type[] types)
        {
            blob.Compressed(types.Length);
            foreach (Type type in types) Write(blob, type);
            return blob;
        }

        Blob Write(Blob blob, Type type)
        {
            if (type.IsGenericParameter)
                return blob.Byte((int)(type.DeclaringMethod == null ? Element.Var : Element.MethodVar)).Compressed(
                    type.GenericParameterPosition);
            if (type.IsByRef) return Write(blob.Byte((int)Element.ByRef), type.GetElementType());
            if (type.IsPointer) return Write(blob.Byte((int)Element.Pointer), type.GetElementType());
            if (type.IsArray) return WriteArray(blob, type);
            if (type.IsGenericType)
                return WriteList(WriteNamed(blob.Byte((int)Element.Instance), type.GetGenericTypeDefinition()),
                    type.GetGenericArguments());
            int element = ElementOf(type);
            return element != 0 ? blob.Byte(element) : WriteNamed(blob, type);
        }

        Blob WriteArray(Blob blob, Type type)
        {
            bool isVector = type is ComposedType
                ? ((ComposedType)type).IsVector : RuntimeType.From(type).Shape == TypeShape.Vector;
            if (isVector) return Write(blob.Byte((int)Element.Vector), type.GetElementType());
            // No sizes, and a lower bound of zero for each dimension, as compilers write it.
            int rank = type.GetArrayRank();
            return Write(blob.Byte((int)Element.Array),
                type.GetElementType()).Compressed(rank).Byte(0).Counted(new byte[rank]);
        }

        Blob WriteNamed(Blob blob, Type type) =>
            WriteToken(blob.Byte((int)(type.IsValueType ? Element.ValueType : Element.Class)), type);

        Blob WriteToken(Blob blob, Type type)
        {
            int token = TypeToken(type), tag = token >> 24 == (int)Table.TypeDef ? 0 : 1;
            return blob.Compressed((token & 0xFFFFFF) << 2 | tag);
        }

        static int ElementOf(Type type)
        {
            if (type == typeof(void)) return (int)Element.Void;
            if (type == typeof(object)) return (int)Element.Object;
            if (type == typeof(IntPtr)) return (int)Element.IntPtr;
            if (type == typeof(UIntPtr)) return (int)Element.UIntPtr;
            if (type == typeof(TypedReference)) return (int)Element.TypedReference;
            return type.IsEnum ? 0 : Blob.ElementOf(Type.GetTypeCode(type));
        }
    }
}
