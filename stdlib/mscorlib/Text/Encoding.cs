namespace System.Text
{
    /// The library's encodings are each a Codec; the methods here serve those and the ones that programs define.
    [Serializable]
    public abstract unsafe class Encoding : ICloneable
    {
        private static Encoding utf8, unmarkedUtf8, unicode, bigEndianUnicode, utf32, ascii;

        private readonly int codePage;
        internal Codec Codec;
        private bool writable;

        protected Encoding() { }
        protected Encoding(int codePage) =>
            this.codePage = codePage >= 0 ? codePage : throw Error.OutOfRange("codePage");
        internal Encoding(int codePage, Codec codec) : this(codePage) => Codec = codec;

        public static Encoding UTF8 => utf8 ?? (utf8 = new UTF8Encoding(true));
        public static Encoding Default => unmarkedUtf8 ?? (unmarkedUtf8 = new UTF8Encoding(false));
        public static Encoding Unicode => unicode ?? (unicode = new UnicodeEncoding());
        public static Encoding BigEndianUnicode =>
            bigEndianUnicode ?? (bigEndianUnicode = new UnicodeEncoding(true, true));
        public static Encoding UTF32 => utf32 ?? (utf32 = new UTF32Encoding());
        public static Encoding ASCII => ascii ?? (ascii = new ASCIIEncoding());

        public virtual int CodePage => codePage;
        public virtual string WebName => Names()[0];
        public virtual string EncodingName => Names()[1];
        public virtual string BodyName => WebName;
        public virtual string HeaderName => WebName;
        public virtual bool IsSingleByte => Codec is SingleByteCodec;
        public bool IsReadOnly => !writable;

        public EncoderFallback EncoderFallback
        {
            get => Codec?.EncoderFallback ?? new EncoderReplacementFallback(Replacement);
            set => Writable.EncoderFallback = value ?? throw Error.Null("value");
        }

        public DecoderFallback DecoderFallback
        {
            get => Codec?.DecoderFallback ?? new DecoderReplacementFallback(Replacement);
            set => Writable.DecoderFallback = value ?? throw Error.Null("value");
        }

        private string Replacement => (Codec?.Replacement ?? '?').ToString();
        private Codec Writable =>
            !writable ? throw Globalization.CultureInfo.ReadOnlyError()
            : Codec ?? throw Error.NotSupported("Only the library's own encodings take a fallback.");

        private string[] Names()
        {
            switch (codePage)
            {
                case 1200: return new[] { "utf-16", "Unicode" };
                case 1201: return new[] { "utf-16BE", "Unicode (Big-Endian)" };
                case 1252: return new[] { "Windows-1252", "Western European (Windows)" };
                case 12000: return new[] { "utf-32", "Unicode (UTF-32)" };
                case 12001: return new[] { "utf-32BE", "Unicode (UTF-32 Big-Endian)" };
                case 20127: return new[] { "us-ascii", "US-ASCII" };
                case 28591: return new[] { "iso-8859-1", "Western European (ISO)" };
                case 65001: return new[] { "utf-8", "Unicode (UTF-8)" };
                default:
                    string name = CodePageEncoding.NameOf(codePage) ?? throw NoData(codePage);
                    return new[] { name, name };
            }
        }

        public static Encoding GetEncoding(int codepage)
        {
            switch (codepage)
            {
                case 0: return Default;
                case 1200: return Unicode;
                case 1201: return BigEndianUnicode;
                case 12000: return UTF32;
                case 12001: return new UTF32Encoding(true, true);
                case 20127: return ASCII;
                case 65001: return UTF8;
                default:
                    if (CodePageEncoding.NameOf(codepage) != null) return new CodePageEncoding(codepage);
                    throw (uint)codepage > 65535 ? Error.OutOfRange("codepage") : NoData(codepage);
            }
        }

        public static Encoding GetEncoding(string name)
        {
            switch ((name ?? throw Error.Null("name")).ToLowerInvariant())
            {
                case "utf-8": return UTF8;
                case "utf-16": case "utf-16le": case "unicode": case "ucs-2": return Unicode;
                case "utf-16be": case "unicodefffe": return BigEndianUnicode;
                case "utf-32": case "utf-32le": return UTF32;
                case "utf-32be": return GetEncoding(12001);
                case "us-ascii": case "ascii": return ASCII;
                case "iso_8859-1": case "latin1": return GetEncoding(28591);
                default:
                    int codePage = CodePageEncoding.NumberOf(name.ToLowerInvariant());
                    return codePage != 0 ? GetEncoding(codePage)
                        : throw Error.Argument("'" + name + "' is not a supported encoding name.", "name");
            }
        }

        public static Encoding GetEncoding(int codepage, EncoderFallback encoderFallback,
            DecoderFallback decoderFallback)
        {
            var encoding = (Encoding)GetEncoding(codepage).Clone();
            encoding.EncoderFallback = encoderFallback;
            encoding.DecoderFallback = decoderFallback;
            return encoding;
        }

        public static Encoding GetEncoding(string name, EncoderFallback encoderFallback,
            DecoderFallback decoderFallback) =>
            GetEncoding(GetEncoding(name).codePage, encoderFallback, decoderFallback);

        private static Exception NoData(int codePage) =>
            Error.NotSupported("No data is available for encoding " + codePage + ".");

        public static byte[] Convert(Encoding srcEncoding, Encoding dstEncoding, byte[] bytes) =>
            Convert(srcEncoding, dstEncoding, bytes, 0, (bytes ?? throw Error.Null("bytes")).Length);
        public static byte[] Convert(Encoding srcEncoding, Encoding dstEncoding, byte[] bytes, int index, int count) =>
            (dstEncoding
            ?? throw Error.Null("dstEncoding")).GetBytes(
            (srcEncoding ?? throw Error.Null("srcEncoding")).GetChars(bytes, index, count));

        public abstract int GetByteCount(char[] chars, int index, int count);
        public abstract int GetBytes(char[] chars, int charIndex, int charCount, byte[] bytes, int byteIndex);
        public abstract int GetCharCount(byte[] bytes, int index, int count);
        public abstract int GetChars(byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex);
        public abstract int GetMaxByteCount(int charCount);
        public abstract int GetMaxCharCount(int byteCount);

        public virtual byte[] GetPreamble() => new byte[0];
        public virtual Encoder GetEncoder() => new CarryingEncoder(this);
        public virtual Decoder GetDecoder() => new CarryingDecoder(this);
        public virtual object Clone()
        {
            var copy = (Encoding)MemberwiseClone();
            copy.Codec = Codec?.Copy();
            copy.writable = true;
            return copy;
        }
        public override bool Equals(object value) =>
            value is Encoding other && codePage == other.codePage && EncoderFallback.Equals(other.EncoderFallback)
            && DecoderFallback.Equals(other.DecoderFallback) && GetPreamble().Length == other.GetPreamble().Length;
        public override int GetHashCode() => codePage;

        public virtual int GetByteCount(char[] chars) =>
            GetByteCount(chars, 0, (chars ?? throw Error.Null("chars")).Length);
        public virtual int GetByteCount(string s) =>
            Codec?.Encode(ref (s ?? throw Error.Null("s")).First, s.Length, null, 0)
            ?? GetByteCount((s ?? throw Error.Null("s")).ToCharArray());
        public virtual int GetByteCount(char* chars, int count) => GetByteCount(new string(chars, 0, count));
        public virtual byte[] GetBytes(char[] chars) => GetBytes(chars, 0, (chars ?? throw Error.Null("chars")).Length);

        public virtual byte[] GetBytes(char[] chars, int index, int count)
        {
            var bytes = new byte[GetByteCount(chars, index, count)];
            GetBytes(chars, index, count, bytes, 0);
            return bytes;
        }

        public virtual byte[] GetBytes(string s)
        {
            var bytes = new byte[GetByteCount(s)];
            GetBytes(s, 0, s.Length, bytes, 0);
            return bytes;
        }

        public virtual int GetBytes(string s, int charIndex, int charCount, byte[] bytes, int byteIndex)
        {
            if (s == null) throw Error.Null("s");
            if (bytes == null) throw Error.Null("bytes");
            Check.Span(s.Length, charIndex, charCount);
            return Codec?.Encode(ref s.At(charIndex), charCount, bytes, byteIndex)
                ?? GetBytes(s.ToCharArray(), charIndex, charCount, bytes, byteIndex);
        }

        public virtual int GetBytes(char* chars, int charCount, byte* bytes, int byteCount)
        {
            var result = new byte[byteCount];
            int count = GetBytes(new string(chars, 0, charCount), 0, charCount, result, 0);
            NativeMemory.Move(ref *bytes, ref Array.At(result, 0), count);
            return count;
        }

        public virtual int GetCharCount(byte[] bytes) =>
            GetCharCount(bytes, 0, (bytes ?? throw Error.Null("bytes")).Length);
        public virtual int GetCharCount(byte* bytes, int count) => GetString(bytes, count).Length;
        public virtual char[] GetChars(byte[] bytes) => GetChars(bytes, 0, (bytes ?? throw Error.Null("bytes")).Length);

        public virtual char[] GetChars(byte[] bytes, int index, int count)
        {
            var chars = new char[GetCharCount(bytes, index, count)];
            GetChars(bytes, index, count, chars, 0);
            return chars;
        }

        public virtual int GetChars(byte* bytes, int byteCount, char* chars, int charCount)
        {
            string text = GetString(bytes, byteCount);
            if (text.Length > charCount) throw Codec.TooSmall("chars");
            Chars.Copy(ref *chars, ref text.First, text.Length);
            return text.Length;
        }

        public virtual string GetString(byte[] bytes) =>
            GetString(bytes, 0, (bytes ?? throw Error.Null("bytes")).Length);
        public virtual string GetString(byte[] bytes, int index, int count) =>
            Codec?.GetString(bytes, index, count) ?? new string(GetChars(bytes, index, count));

        public string GetString(byte* bytes, int byteCount)
        {
            if (byteCount < 0) throw Error.Negative("byteCount");
            var copy = new byte[byteCount];
            NativeMemory.Move(ref Array.At(copy, 0), ref *bytes, byteCount);
            return GetString(copy);
        }
    }
}
