using System.Globalization;
using System.Runtime.CompilerServices;

namespace System.Reflection
{
    /// <summary>
    /// The names and values of one enum, sorted by value. Signed values are sign-extended to 64 bits.
    /// </summary>
    internal sealed class EnumTable
    {
        public readonly string[] Names;
        public readonly ulong[] Values;
        public readonly RuntimeType UnderlyingType;
        readonly RuntimeType type;
        readonly bool isFlags;

        public EnumTable(RuntimeType type)
        {
            this.type = type;
            UnderlyingType = RuntimeType.FromId(Metadata.UnderlyingType(type.Id));
            int module = Metadata.TypeModule(type.Id);
            isFlags = CustomAttributes.Has(module, type.MetadataToken, typeof(FlagsAttribute));

            int[] fields = Metadata.Fields(type.Id);
            int count = 0;
            foreach (int field in fields)
                if (((FieldAttributes)Metadata.FieldFlags(field) & FieldAttributes.Literal) != 0)
                    fields[count++] = field;
            Names = new string[count];
            Values = new ulong[count];
            for (int i = 0; i < count; i++)
                Insert(i, Metadata.FieldName(fields[i]),
                    BitsOf(BlobReader.Constant(module, Metadata.FieldToken(fields[i])), type.Code));
        }

        // Members mostly come in order, and equal values must keep theirs.
        void Insert(int at, string name, ulong value)
        {
            for (; at > 0 && Values[at - 1] > value; at--)
            {
                Values[at] = Values[at - 1];
                Names[at] = Names[at - 1];
            }
            Values[at] = value;
            Names[at] = name;
        }

        public bool IsSigned => type.Code == TypeCode.SByte || type.Code == TypeCode.Int16
            || type.Code == TypeCode.Int32 || type.Code == TypeCode.Int64;

        int Size => SizeOf(type.Code);

        public static int SizeOf(TypeCode code) => code == TypeCode.Char ? 2 : code <= TypeCode.Byte
            ? 1 : code <= TypeCode.UInt16 ? 2 : code <= TypeCode.UInt32 ? 4 : 8;

        /// <summary>The contents of a boxed integer or enum.</summary>
        public static ulong BitsOf(object boxed, TypeCode code)
        {
            ref byte data = ref Intrinsics.ObjectData(boxed);
            switch (code)
            {
                case TypeCode.Int32: return (ulong)Intrinsics.As<byte, int>(ref data);
                case TypeCode.UInt32: return Intrinsics.As<byte, uint>(ref data);
                case TypeCode.Boolean: case TypeCode.Byte: return data;
                case TypeCode.SByte: return (ulong)(sbyte)data;
                case TypeCode.Int16: return (ulong)Intrinsics.As<byte, short>(ref data);
                case TypeCode.Char: case TypeCode.UInt16: return Intrinsics.As<byte, ushort>(ref data);
                default: return Intrinsics.As<byte, ulong>(ref data);
            }
        }

        /// <summary>Boxes the low bytes of <paramref name="bits"/> as an integer or enum type.</summary>
        public static object Box(RuntimeType type, ulong bits)
        {
            object boxed = type.Allocate();
            ref byte data = ref Intrinsics.ObjectData(boxed);
            switch (type.Code)
            {
                case TypeCode.Boolean: case TypeCode.SByte: case TypeCode.Byte: data = (byte)bits; break;
                case TypeCode.Char: case TypeCode.Int16: case TypeCode.UInt16: Intrinsics.As<byte, ushort>(ref data) =
                    (ushort)bits; break;
                case TypeCode.Int32: case TypeCode.UInt32: Intrinsics.As<byte, uint>(ref data) = (uint)bits; break;
                default: Intrinsics.As<byte, ulong>(ref data) = bits; break;
            }
            return boxed;
        }

        public object Box(ulong bits) => Box(type, bits);
        public object Number(ulong bits) => Box(UnderlyingType, bits);

        public string NameOf(ulong bits)
        {
            int low = 0, high = Values.Length - 1;
            while (low <= high)
            {
                int middle = (low + high) >> 1;
                if (Values[middle] == bits) return Names[middle];
                if (Values[middle] < bits) low = middle + 1;
                else high = middle - 1;
            }
            return null;
        }

        public int IndexOf(string name, StringComparison comparison)
        {
            for (int i = 0; i < Names.Length; i++)
                if (string.Equals(Names[i], name, comparison)) return i;
            return -1;
        }

        public string Format(ulong bits) => (isFlags ? FlagNames(bits) : NameOf(bits)) ?? Number(bits).ToString();

        public string Format(ulong bits, string format)
        {
            switch (format.Length == 1 ? format[0] | 0x20 : 0)
            {
                case 'g': return Format(bits);
                case 'f': return FlagNames(bits) ?? Number(bits).ToString();
                case 'd': return Number(bits).ToString();
                case 'x': return bits.ToString("X16").Substring(16 - 2 * Size);
                default: throw new FormatException(
                    "Format String can be only \"G\", \"g\", \"X\", \"x\", \"F\", \"f\", \"D\" or \"d\".");
            }
        }

        string FlagNames(ulong bits)
        {
            if (bits == 0) return Values.Length > 0 && Values[0] == 0 ? Names[0] : null;
            string text = null;
            for (int i = Values.Length - 1; i >= 0 && bits != 0; i--)
            {
                if (Values[i] == 0 || (bits & Values[i]) != Values[i]) continue;
                bits -= Values[i];
                text = text == null ? Names[i] : Names[i] + ", " + text;
            }
            return bits == 0 ? text : null;
        }

        public bool TryParse(string text, bool ignoreCase, out ulong bits, out bool overflow)
        {
            bits = 0;
            overflow = false;
            int exact = Array.IndexOf(Names, text = text.Trim());
            if (exact >= 0 && !ignoreCase)
            {
                bits = Values[exact];
                return true;
            }
            if (IsNumber(text))
            {
                overflow = !TryParseNumber(text, out bits);
                return !overflow;
            }
            foreach (string name in text.Split(','))
            {
                int index = IndexOf(name.Trim(),
                    ignoreCase ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal);
                if (index < 0) return false;
                bits |= Values[index];
            }
            return true;
        }

        static bool IsNumber(string text)
        {
            int start = text.Length > 0 && (text[0] == '-' || text[0] == '+') ? 1 : 0;
            for (int i = start; i < text.Length; i++)
                if (text[i] < '0' || text[i] > '9') return false;
            return text.Length > start;
        }

        bool TryParseNumber(string text, out ulong bits)
        {
            int unused = 64 - 8 * Size;
            if (!IsSigned)
                return ulong.TryParse(text, NumberStyles.Integer, CultureInfo.InvariantCulture, out bits)
                    && bits << unused >> unused == bits;
            long value;
            bool parsed = long.TryParse(text, NumberStyles.Integer, CultureInfo.InvariantCulture, out value);
            bits = (ulong)value;
            return parsed && value << unused >> unused == value;
        }
    }
}
