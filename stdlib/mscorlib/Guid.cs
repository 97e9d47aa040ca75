using System.Runtime.CompilerServices;

namespace System
{
    [Serializable]
    public partial struct Guid : IFormattable
    {
        // Each 'n' is one hexadecimal digit.
        private const string Hyphenated = "nnnnnnnn-nnnn-nnnn-nnnn-nnnnnnnnnnnn";
        private const string Initializer = "{0xnnnnnnnn,0xnnnn,0xnnnn,{0xnn,0xnn,0xnn,0xnn,0xnn,0xnn,0xnn,0xnn}}";

        public static readonly Guid Empty;

        // The sixteen bytes of ToByteArray, in words that keep the structure's usual alignment.
        private readonly uint a;
        private readonly ushort b, c;
        private readonly uint d, e;

        public Guid(string g) => this = Parse(g ?? throw Error.Null("g"));
        public Guid(byte[] b) =>
            this = (b ?? throw Error.Null("b")).Length == 16 ? Intrinsics.As<byte, Guid>(ref b[0])
            : throw Error.Argument("Byte array for GUID must be exactly 16 bytes long.");
        public Guid(int a, short b, short c, byte[] d)
            : this((ulong)a << 32 | (ulong)(ushort)b << 16 | (ushort)c, (d ?? throw Error.Null("d")).Length == 8
            ? Intrinsics.ByteSwap(BitConverter.ToUInt64(d, 0))
            : throw Error.Argument("Byte array for GUID must be exactly 8 bytes long.")) { }
        public Guid(int a, short b, short c, byte d, byte e, byte f, byte g, byte h, byte i, byte j, byte k)
            : this(a, b, c, new[] { d, e, f, g, h, i, j, k }) { }
        public Guid(uint a, ushort b, ushort c, byte d, byte e, byte f, byte g, byte h, byte i, byte j, byte k)
            : this((int)a, (short)b, (short)c, d, e, f, g, h, i, j, k) { }

        private Guid(ulong front, ulong back)
        {
            a = (uint)(front >> 32);
            b = (ushort)(front >> 16);
            c = (ushort)front;
            d = Intrinsics.ByteSwap((uint)(back >> 32));
            e = Intrinsics.ByteSwap((uint)back);
        }

        // The two halves of the digits, as they are written.
        private ulong Front => (ulong)a << 32 | (ulong)b << 16 | c;
        private ulong Back => Intrinsics.ByteSwap((ulong)e << 32 | d);

        public static Guid NewGuid()
        {
            NativeSystem.RandomBlock(out Guid random);
            // Version 4, variant 1.
            return new Guid(random.Front & ~0xF000UL | 0x4000, random.Back >> 2 | 1UL << 63);
        }

        public byte[] ToByteArray()
        {
            var bytes = new byte[16];
            Intrinsics.As<byte, Guid>(ref bytes[0]) = this;
            return bytes;
        }

        public static bool operator ==(Guid a, Guid b) => a.Equals(b);
        public static bool operator !=(Guid a, Guid b) => !a.Equals(b);
        public bool Equals(Guid g) => a == g.a && b == g.b && c == g.c && d == g.d && e == g.e;
        public override int GetHashCode() => (Front ^ Back).GetHashCode();
        public int CompareTo(Guid value) =>
            Front != value.Front ? Front.CompareTo(value.Front) : Back.CompareTo(value.Back);

        public override string ToString() => ToString(null, null);
        public string ToString(string format) => ToString(format, null);

        public string ToString(string format, IFormatProvider provider)
        {
            string text = string.Copy(string.IsNullOrEmpty(format) ? Hyphenated : Layout(format));
            ulong front = Front, back = Back;
            for (int i = 0; i < text.Length; i++)
            {
                if (text.At(i) != 'n') continue;
                text.At(i) = "0123456789abcdef".At((int)(front >> 60));
                front = front << 4 | back >> 60;
                back <<= 4;
            }
            return text;
        }

        public static Guid Parse(string input) =>
            TryParse(input ?? throw Error.Null("input"), out Guid result) ? result : throw Malformed();
        public static Guid ParseExact(string input, string format) =>
            Read(input ?? throw Error.Null("input"), Layout(format ?? throw Error.Null("format")), out Guid result)
            ? result : throw Malformed();
        public static bool TryParseExact(string input, string format, out Guid result) =>
            Read(input, format?.Length == 1 && "dnbpx".IndexOf((char)(format[0] | 0x20)) >= 0 ? Layout(format) : null,
            out result);
        public static bool TryParse(string input, out Guid result) =>
            Read(input, Hyphenated, out result) || Read(input, Layout("N"), out result)
            || Read(input, Layout("B"), out result) || Read(input, Layout("P"), out result)
            || Read(input?.Replace(" ", ""), Initializer, out result);

        private static Exception Malformed() =>
            Error.Format("Guid should contain 32 digits with 4 dashes (xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx).");

        private static string Layout(string format)
        {
            switch (format.Length == 1 ? char.ToUpperInvariant(format[0]) : '\0')
            {
                case 'D': return Hyphenated;
                case 'N': return new string('n', 32);
                case 'B': return "{" + Hyphenated + "}";
                case 'P': return "(" + Hyphenated + ")";
                case 'X': return Initializer;
                default: throw Error.Format(
                    "Format String can be only \"D\", \"N\", \"P\", \"B\" or \"X\", in either case.");
            }
        }

        private static bool Read(string text, string layout, out Guid result)
        {
            result = default(Guid);
            text = text?.Trim();
            if (text == null || text.Length != layout?.Length) return false;
            ulong front = 0, back = 0;
            for (int i = 0; i < text.Length; i++)
            {
                int digit = char.DigitValue(text[i]);
                if (layout[i] == 'n' ? digit > 15 : char.ToLowerInvariant(text[i]) != layout[i]) return false;
                if (layout[i] != 'n') continue;
                front = front << 4 | back >> 60;
                back = back << 4 | (uint)digit;
            }
            result = new Guid(front, back);
            return true;
        }
    }
}
