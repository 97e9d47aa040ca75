using System.Collections.ObjectModel;
using System.Runtime.CompilerServices;
using System.Security.Permissions;
using System.Text;

namespace System.Reflection
{
    /// <summary>Decodes constants (ECMA-335 II.22.9) and the arguments of custom attributes (II.23.3).</summary>
    internal sealed class BlobReader
    {
        public const byte BooleanElement = 0x02, StringElement = 0x0E, ClassElement = 0x12, VectorElement = 0x1D;

        public const byte TypeElement = 0x50, BoxedElement = 0x51, FieldElement = 0x53, PropertyElement = 0x54,
            EnumElement = 0x55;

        const byte NullString = 0xFF;
        const int MaximumNesting = 32;

        readonly byte[] bytes;
        readonly RuntimeAssembly assembly;
        int position, nesting;

        /// <summary>Type names in the blob are relative to <paramref name="assembly"/>.</summary>
        public BlobReader(byte[] bytes, RuntimeAssembly assembly)
        {
            this.bytes = bytes;
            this.assembly = assembly;
        }

        public bool AtEnd => position == bytes.Length;

        public static object Constant(int module, int token)
        {
            byte[] constant = Metadata.Constant(module, token);
            if (constant == null || constant[0] == ClassElement) return null;
            var reader = new BlobReader(constant, null);
            var type = (RuntimeType)reader.ReadType();
            if (type != typeof(string)) return reader.ReadPrimitive(type);
            var text = new char[(constant.Length - 1) / 2];
            for (int i = 0; i < text.Length; i++) text[i] = (char)reader.ReadInteger(2);
            return new string(text);
        }

        /// <summary>A constant as a value of its declared type, which may be an enum.</summary>
        public static object Constant(int module, int token, Type type)
        {
            object value = Constant(module, token);
            return value != null && type.IsEnum ? Enum.ToObject(type, value) : value;
        }

        public CustomAttributeTypedArgument[] ReadFixedArguments(Type[] types)
        {
            if (bytes.Length > 0 && ReadInteger(2) != 1) throw new CustomAttributeFormatException();
            return Array.ConvertAll(types, ReadArgument);
        }

        public CustomAttributeNamedArgument[] ReadNamedArguments(Type attributeType) =>
            ReadNamedArguments(attributeType, AtEnd ? 0 : (int)ReadInteger(2));

        /// <summary>The attributes of a permission set (II.22.11).</summary>
        public SecurityAttribute[] ReadSecurityAttributes(SecurityAction action)
        {
            if (ReadInteger(1) != '.')
                throw new NotSupportedException("Permission sets in the XML form of .NET 1.x are not supported.");
            var attributes = new SecurityAttribute[ReadCount()];
            for (int i = 0; i < attributes.Length; i++)
            {
                Type type = ReadTypeName();
                if (!typeof(SecurityAttribute).IsAssignableFrom(type)) throw new CustomAttributeFormatException();
                attributes[i] = (SecurityAttribute)Activator.CreateInstance(type, action);
                ReadCount();
                foreach (CustomAttributeNamedArgument argument in ReadNamedArguments(type, ReadCount()))
                    argument.ApplyTo(attributes[i]);
            }
            return attributes;
        }

        CustomAttributeNamedArgument[] ReadNamedArguments(Type attributeType, int count)
        {
            var arguments = new CustomAttributeNamedArgument[count];
            for (int i = 0; i < arguments.Length; i++)
            {
                bool isField = ReadInteger(1) == FieldElement;
                Type type = ReadType();
                string name = ReadString() ?? "";
                MemberInfo[] members =
                    attributeType.GetMember(name, isField ? MemberTypes.Field : MemberTypes.Property, Type.AllMembers);
                if (members.Length == 0)
                    throw new CustomAttributeFormatException(
                        "'" + name + "' " + (isField ? "field" : "property") + " specified was not found.");
                arguments[i] = new CustomAttributeNamedArgument(members[0], ReadArgument(type));
            }
            return arguments;
        }

        CustomAttributeTypedArgument ReadArgument(Type type)
        {
            Nest();
            CustomAttributeTypedArgument argument = type == typeof(object)
                ? ReadArgument(ReadType()) : new CustomAttributeTypedArgument(type, ReadValue(type));
            nesting--;
            return argument;
        }

        void Nest()
        {
            if (++nesting > MaximumNesting) throw new CustomAttributeFormatException();
        }

        object ReadValue(Type type)
        {
            if (type == typeof(string)) return ReadString();
            if (type == typeof(Type)) return ReadTypeName();
            if (!type.IsArray) return ReadPrimitive((RuntimeType)(type.IsEnum ? Enum.GetUnderlyingType(type) : type));
            int count = (int)ReadInteger(4);
            if (count == -1) return null;
            if ((uint)count > bytes.Length - position) throw new CustomAttributeFormatException();
            var elements = new CustomAttributeTypedArgument[count];
            for (int i = 0; i < count; i++) elements[i] = ReadArgument(type.GetElementType());
            return new ReadOnlyCollection<CustomAttributeTypedArgument>(elements);
        }

        object ReadPrimitive(RuntimeType type)
        {
            switch (type.Code)
            {
                case TypeCode.Boolean: return ReadInteger(1) != 0;
                case TypeCode.SByte: case TypeCode.Byte: return EnumTable.Box(type, ReadInteger(1));
                case TypeCode.Char: case TypeCode.Int16: case TypeCode.UInt16: return EnumTable.Box(type,
                    ReadInteger(2));
                case TypeCode.Int32: case TypeCode.UInt32: return EnumTable.Box(type, ReadInteger(4));
                case TypeCode.Int64: case TypeCode.UInt64: return EnumTable.Box(type, ReadInteger(8));
                case TypeCode.Single: return Intrinsics.BitsToSingle((int)ReadInteger(4));
                case TypeCode.Double: return Intrinsics.BitsToDouble((long)ReadInteger(8));
                default: throw new CustomAttributeFormatException();
            }
        }

        Type ReadType()
        {
            switch ((byte)ReadInteger(1))
            {
                case BooleanElement: return typeof(bool);
                case 0x03: return typeof(char);
                case 0x04: return typeof(sbyte);
                case 0x05: return typeof(byte);
                case 0x06: return typeof(short);
                case 0x07: return typeof(ushort);
                case 0x08: return typeof(int);
                case 0x09: return typeof(uint);
                case 0x0A: return typeof(long);
                case 0x0B: return typeof(ulong);
                case 0x0C: return typeof(float);
                case 0x0D: return typeof(double);
                case StringElement: return typeof(string);
                case TypeElement: return typeof(Type);
                case BoxedElement: return typeof(object);
                case EnumElement: return TypeNameParser.Find(ReadString() ?? "", assembly, true, true, false);
                case VectorElement:
                    Nest();
                    Type element = ReadType();
                    nesting--;
                    return element.MakeArrayType();
                default: throw new CustomAttributeFormatException();
            }
        }

        Type ReadTypeName()
        {
            string name = ReadString();
            return name == null ? null : TypeNameParser.Find(name, assembly, true, true, false);
        }

        string ReadString()
        {
            if (!AtEnd && bytes[position] == NullString)
            {
                position++;
                return null;
            }
            int length = ReadCount();
            return Encoding.UTF8.GetString(bytes, Advance(length), length);
        }

        /// <summary>A compressed number of things that each take at least a byte.</summary>
        int ReadCount()
        {
            int count = (int)ReadInteger(1), more = count < 0x80 ? 0 : count < 0xC0 ? 1 : 3;
            if (more > 0) count &= 0x3F;
            for (; more > 0; more--) count = count << 8 | (int)ReadInteger(1);
            if (count > bytes.Length - position) throw new CustomAttributeFormatException();
            return count;
        }

        public ulong ReadInteger(int size)
        {
            int start = Advance(size);
            ulong value = 0;
            for (int i = size - 1; i >= 0; i--) value = value << 8 | bytes[start + i];
            return value;
        }

        int Advance(int count)
        {
            if (count > bytes.Length - position) throw new CustomAttributeFormatException();
            position += count;
            return position - count;
        }
    }
}
