using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Text;

namespace System.Reflection.Emit
{
    /// <summary>
    /// What Reflection.Emit asks of the runtime. References are the id of each AssemblyRef's assembly.
    /// </summary>
    internal static class Emitter
    {
        /// <summary>
        /// Each row is its table's number and then its cells. A cell that refers to a row is a token. One that holds a
        /// string, a blob, a body or data, and the operand of an ldstr, is the offset of counted bytes in the pool.
        /// </summary>
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern byte[] WriteImage(string name, int[] rows, byte[] pool, int kind, int entryPoint,
            byte[] key);

        [MethodImpl(MethodImplOptions.InternalCall)] public static extern void Save(string path, byte[] image);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int DefineAssembly(byte[] image, int[] references);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int DefineType(int assembly, byte[] image, int[] references, string enclosing);

        [MethodImpl(MethodImplOptions.InternalCall)] public static extern bool IsDynamic(int assembly);

        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int GlobalType(int assembly);

        /// <summary>
        /// The signature starts with the owner and the result. The type of a pinned local is negated.
        /// </summary>
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int DefineMethod(string name, int[] signature, int[] locals, byte[] body, int[] items);
    }

    /// <summary>Turns builders into the rows of ECMA-335 II.22. This half writes definitions.</summary>
    internal sealed partial class ImageWriter
    {
        enum Table
        {
            TypeRef = 0x01, TypeDef, Field = 0x04, MethodDef = 0x06, Param = 0x08, InterfaceImpl, MemberRef, Constant,
            CustomAttribute, ClassLayout = 0x0F, FieldLayout, StandAloneSig, EventMap, Event = 0x14, PropertyMap,
            Property = 0x17, MethodSemantics, MethodImpl, ModuleRef, TypeSpec, ImplMap, FieldRva, Assembly = 0x20,
            AssemblyRef = 0x23, ManifestResource = 0x28, NestedClass, GenericParam, MethodSpec, GenericParamConstraint,
        }

        readonly AssemblyBuilder assembly;
        readonly string name;
        readonly List<int> rows = new List<int>();
        readonly int[] counts = new int[(int)Table.GenericParamConstraint + 1];

        // Offset 0 is the empty entry, which also stands for no body.
        readonly Blob pool = new Blob().Byte(0);

        /// <summary>
        /// The token of each type and member that has one. Definitions get theirs before anything is written.
        /// </summary>
        readonly Dictionary<object, int> tokens = new Dictionary<object, int>();
        int manifestToken;

        public ImageWriter(AssemblyBuilder assembly, string name)
        {
            this.assembly = assembly;
            this.name = name;
        }

        public byte[] Finish(PEFileKinds kind, MethodInfo entryPoint, byte[] key = null)
        {
            int entry = entryPoint == null ? 0 : MethodToken(entryPoint);
            if (entry != 0 && entry >> 24 != (int)Table.MethodDef)
                throw new InvalidOperationException("The entry method is not defined in the same assembly.");
            return Emitter.WriteImage(name, rows.ToArray(), pool.ToArray(), (int)kind, entry, key ?? new byte[0]);
        }

        int Next(Table table) => (int)table << 24 | counts[(int)table] + 1;

        int Add(Table table, params int[] cells)
        {
            int token = Next(table);
            counts[(int)table]++;
            rows.Add((int)table);
            rows.AddRange(cells);
            return token;
        }

        int Pooled(byte[] bytes)
        {
            int offset = pool.Length;
            pool.Counted(bytes ?? new byte[0]);
            return offset;
        }

        int Pooled(Blob blob) => Pooled(blob.ToArray());
        int Pooled(string text) => Pooled(Encoding.UTF8.GetBytes(text ?? ""));

        static int Part(int part) => Math.Max(part, 0);

        public void WriteManifest()
        {
            AssemblyName identity = assembly.Identity;
            Version version = identity.Version ?? new Version(0, 0);
            byte[] key = identity.GetPublicKey() ?? new byte[0];
            manifestToken = Add(Table.Assembly, (int)Configuration.Assemblies.AssemblyHashAlgorithm.SHA1, version.Major,
                version.Minor, Part(version.Build), Part(version.Revision),
                key.Length > 0 ? (int)AssemblyNameFlags.PublicKey : 0, Pooled(key), Pooled(identity.Name),
                    Pooled(identity.CultureName));
        }

        public void WriteResource(string resource, ResourceAttributes attributes, byte[] data) =>
            Add(Table.ManifestResource, Pooled(data), (int)attributes, Pooled(resource), 0);

        public void WriteTypes(List<TypeBuilder> types)
        {
            if (types.Count == 0 || !types[0].IsGlobal)
                Add(Table.TypeDef, 0, Pooled(ModuleBuilder.GlobalTypeName), 0, 0, Next(Table.Field),
                    Next(Table.MethodDef));
            int nextType = Next(Table.TypeDef), nextField = Next(Table.Field), nextMethod = Next(Table.MethodDef);
            foreach (TypeBuilder type in types)
            {
                definitions.Add(type.FullName, nextType++);
                foreach (FieldBuilder field in type.Fields) tokens.Add(field, nextField++);
                foreach (MethodBuilder method in type.Methods) tokens.Add(method, nextMethod++);
            }
            foreach (TypeBuilder type in types) WriteType(type);
            if (manifestToken != 0) Annotate(manifestToken, assembly.Annotations);
        }

        void WriteType(TypeBuilder type)
        {
            int token = Add(Table.TypeDef, (int)type.Attributes, Pooled(type.Name),
                Pooled(type.IsNested ? "" : type.Namespace),
                type.BaseType == null ? 0 : InstanceToken(type.BaseType), Next(Table.Field), Next(Table.MethodDef));
            if (type.IsNested && definitions.ContainsKey(type.DeclaringType.FullName))
                Add(Table.NestedClass, token, TypeToken(type.DeclaringType));
            if (type.PackingSize != 0 || type.Size != 0)
                Add(Table.ClassLayout, (int)type.PackingSize, type.Size, token);
            foreach (Type contract in type.Interfaces) Add(Table.InterfaceImpl, token, InstanceToken(contract));
            WriteGenericParameters(token, type.GenericParameters);
            Annotate(token, type.Annotations);

            foreach (FieldBuilder field in type.Fields) WriteField(field);
            foreach (MethodBuilder method in type.Methods) WriteMethod(method);
            foreach (KeyValuePair<MethodInfo, MethodInfo> pair in type.Overrides)
                Add(Table.MethodImpl, token, tokens[pair.Key.Typical], MethodToken(pair.Value));
            if (type.Properties.Count > 0) Add(Table.PropertyMap, token, Next(Table.Property));
            foreach (AssociationBuilder property in type.Properties) WriteProperty(property);
            if (type.Events.Count > 0) Add(Table.EventMap, token, Next(Table.Event));
            foreach (AssociationBuilder row in type.Events)
                WriteAccessors(Add(Table.Event, row.Flags, Pooled(row.Name), InstanceToken(row.Type)), row);
        }

        void WriteGenericParameters(int owner, GenericTypeParameterBuilder[] parameters)
        {
            foreach (GenericTypeParameterBuilder parameter in parameters)
            {
                int token = Add(Table.GenericParam, parameter.GenericParameterPosition,
                    (int)parameter.GenericParameterAttributes, owner, Pooled(parameter.Name));
                foreach (Type constraint in parameter.GetGenericParameterConstraints())
                    Add(Table.GenericParamConstraint, token, InstanceToken(constraint));
                Annotate(token, parameter.Annotations);
            }
        }

        void WriteField(FieldBuilder field)
        {
            FieldAttributes flags = field.Attributes | (field.Annotations.HasConstant ? FieldAttributes.HasDefault : 0);
            int token = Add(Table.Field, (int)flags, Pooled(field.Name), FieldSignature(field));
            if (field.Data != null) Add(Table.FieldRva, Pooled(field.Data), token);
            if (field.Offset >= 0) Add(Table.FieldLayout, field.Offset, token);
            Annotate(token, field.Annotations);
        }

        void WriteMethod(MethodBuilder method)
        {
            ILGenerator il = method.NeedsBody ? method.Generator : null;
            int body = il == null ? 0 : Pooled(il.Encode(OperandToken, LocalsToken(il.Locals), method.InitLocals));
            int token = Add(Table.MethodDef, body, (int)method.GetMethodImplementationFlags(), (int)method.Attributes,
                Pooled(method.Name), MethodSignature(method), Next(Table.Param));
            foreach (ParameterBuilder parameter in method.Described)
            {
                if (parameter == null) continue;
                int flags = parameter.Attributes
                    | (parameter.Annotations.HasConstant ? (int)ParameterAttributes.HasDefault : 0);
                Annotate(Add(Table.Param, flags, parameter.Position, Pooled(parameter.Name)), parameter.Annotations);
            }
            if (method.Import is NativeImport import)
                Add(Table.ImplMap, import.Flags, token, Pooled(import.Name),
                    Add(Table.ModuleRef, Pooled(import.Library)));
            WriteGenericParameters(token, method.GenericParameters);
            Annotate(token, method.Annotations);
        }

        void WriteProperty(AssociationBuilder property)
        {
            bool hasThis = property.Accessors.Exists(accessor => !accessor.Value.IsStatic);
            int flags = property.Annotations.HasConstant ? property.Flags | (int)PropertyAttributes.HasDefault
                : property.Flags & ~(int)PropertyAttributes.HasDefault;
            int signature =
                Signature(PropertyHeader | (hasThis ? CallSite.HasThis : 0), 0, property.Type, property.Indexes);
            WriteAccessors(Add(Table.Property, flags, Pooled(property.Name), signature), property);
        }

        void WriteAccessors(int token, AssociationBuilder row)
        {
            foreach (KeyValuePair<Semantics, MethodBuilder> accessor in row.Accessors)
                Add(Table.MethodSemantics, (int)accessor.Key, tokens[accessor.Value], token);
            Annotate(token, row.Annotations);
        }

        public void Annotate(int token, Annotations annotations)
        {
            foreach (CustomAttributeBuilder attribute in annotations.Attributes)
                Add(Table.CustomAttribute, token, MethodToken(attribute.Constructor), Pooled(attribute.Value));
            if (!annotations.HasConstant) return;
            object value = annotations.Constant;
            Blob bytes = value == null ? new Blob().Integer(0, 4) : value is string
                ? new Blob().Utf16((string)value) : new Blob().Number(value);
            Add(Table.Constant, value == null ? Blob.ClassElement : Blob.ElementOf(Type.GetTypeCode(value.GetType())),
                token, Pooled(bytes));
        }
    }
}
