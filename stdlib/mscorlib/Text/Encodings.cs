namespace System.Text
{
    [Serializable]
    public partial class UTF8Encoding : Encoding
    {
        private readonly bool marked;

        public UTF8Encoding() : this(false) { }
        public UTF8Encoding(bool encoderShouldEmitUTF8Identifier) : this(encoderShouldEmitUTF8Identifier, false) { }
        public UTF8Encoding(bool encoderShouldEmitUTF8Identifier, bool throwOnInvalidBytes)
            : base(65001, new Utf8Codec(throwOnInvalidBytes)) => marked = encoderShouldEmitUTF8Identifier;

        public override byte[] GetPreamble() => marked ? GetBytes("\ufeff") : new byte[0];
        public override int GetMaxByteCount(int charCount) => Codec.Bound(charCount, 3, 1, "charCount");
        public override int GetMaxCharCount(int byteCount) => Codec.Bound(byteCount, 1, 1, "byteCount");
    }

    [Serializable]
    public partial class UnicodeEncoding : Encoding
    {
        public const int CharSize = 2;

        private readonly bool marked;

        public UnicodeEncoding() : this(false, true) { }
        public UnicodeEncoding(bool bigEndian, bool byteOrderMark) : this(bigEndian, byteOrderMark, false) { }
        public UnicodeEncoding(bool bigEndian, bool byteOrderMark, bool throwOnInvalidBytes)
            : base(bigEndian ? 1201 : 1200, new Utf16Codec(bigEndian, throwOnInvalidBytes)) => marked = byteOrderMark;

        public override byte[] GetPreamble() => GetBytes(marked ? "\ufeff" : "");
        public override int GetMaxByteCount(int charCount) => Codec.Bound(charCount, 2, 1, "charCount");
        public override int GetMaxCharCount(int byteCount) => Codec.Bound(byteCount, 1, 2, "byteCount");
    }

    [Serializable]
    public sealed partial class UTF32Encoding : Encoding
    {
        private readonly bool marked;

        public UTF32Encoding() : this(false, true) { }
        public UTF32Encoding(bool bigEndian, bool byteOrderMark) : this(bigEndian, byteOrderMark, false) { }
        public UTF32Encoding(bool bigEndian, bool byteOrderMark, bool throwOnInvalidCharacters)
            : base(bigEndian ? 12001 : 12000, new Utf32Codec(bigEndian, throwOnInvalidCharacters)) =>
            marked = byteOrderMark;

        public override byte[] GetPreamble() => GetBytes(marked ? "\ufeff" : "");
        public override int GetMaxByteCount(int charCount) => Codec.Bound(charCount, 4, 1, "charCount");
        public override int GetMaxCharCount(int byteCount) => Codec.Bound(byteCount, 1, 2, "byteCount") + 1;
    }

    [Serializable]
    public partial class ASCIIEncoding : Encoding
    {
        public ASCIIEncoding() : base(20127, new SingleByteCodec("")) { }

        public override int GetMaxByteCount(int charCount) => Codec.Bound(charCount, 1, 1, "charCount");
        public override int GetMaxCharCount(int byteCount) =>
            byteCount == 0 ? 0 : Codec.Bound(byteCount - 1, 1, 1, "byteCount");
    }

    /// The ISO 8859 and Windows code pages, and a few others of one byte a character.
    internal sealed partial class CodePageEncoding : Encoding
    {
        private const int Latin1 = 28591;

        public CodePageEncoding(int codePage) : base(codePage, new SingleByteCodec(UpperHalf(codePage))) { }

        public override int GetMaxByteCount(int charCount) => Codec.Bound(charCount, 1, 1, "charCount");
        public override int GetMaxCharCount(int byteCount) =>
            byteCount == 0 ? 0 : Codec.Bound(byteCount - 1, 1, 1, "byteCount");

        /// Null for a code page that is not one of these.
        public static string NameOf(int codePage)
        {
            if (codePage >= 1250 && codePage <= 1258 || codePage == 874) return "windows-" + codePage;
            if (codePage >= Latin1 && codePage <= 28599 || codePage == 28603 || codePage == 28605)
                return "iso-8859-" + (codePage - 28590);
            return codePage == 866 ? "cp866" : codePage == 20866 ? "koi8-r" : codePage == 21866 ? "koi8-u" : null;
        }

        /// Zero for a name that is not one of these.
        public static int NumberOf(string name)
        {
            int.TryParse(name.Substring(name.LastIndexOf('-') + 1), out int number);
            return Array.Find(new[] { number, 28590 + number, 866, 20866, 21866 }, page => NameOf(page) == name);
        }

        private static string UpperHalf(int codePage)
        {
            string half = Runtime.CompilerServices.Intrinsics.AllocateString(0x80);
            NativeEncoding.UpperHalf(ref NameOf(codePage).First, ref half.First);
            // The runtime's tables are the web's, which read two ISO names as Windows ones. ISO has controls here.
            for (int i = 0; i < 0x20 && codePage >= Latin1; i++) half.At(i) = (char)(0x80 + i);
            return half;
        }
    }
}
