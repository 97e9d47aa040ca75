namespace System.Text
{
    [Serializable]
    public class UTF8Encoding : Encoding
    {
        private readonly bool marked;

        public UTF8Encoding() : this(false) { }
        public UTF8Encoding(bool encoderShouldEmitUTF8Identifier) : this(encoderShouldEmitUTF8Identifier, false) { }
        public UTF8Encoding(bool encoderShouldEmitUTF8Identifier, bool throwOnInvalidBytes)
            : base(65001, new Utf8Codec(throwOnInvalidBytes)) => marked = encoderShouldEmitUTF8Identifier;

        public override byte[] GetPreamble() => marked ? GetBytes("\ufeff") : new byte[0];
        public override int GetByteCount(char[] chars, int index, int count) =>
            Codec.Encode(chars, index, count, null, 0);
        public override int GetBytes(char[] chars, int charIndex, int charCount, byte[] bytes, int byteIndex) =>
            Codec.Encode(chars, charIndex, charCount, bytes ?? throw Error.Null("bytes"), byteIndex);
        public override int GetCharCount(byte[] bytes, int index, int count) =>
            Codec.Decode(bytes, index, count, null, 0);
        public override int GetChars(byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex) =>
            Codec.Decode(bytes, byteIndex, byteCount, chars ?? throw Error.Null("chars"), charIndex);
        public override int GetMaxByteCount(int charCount) => Codec.Bound(charCount, 3, 1, "charCount");
        public override int GetMaxCharCount(int byteCount) => Codec.Bound(byteCount, 1, 1, "byteCount");
    }

    [Serializable]
    public class UnicodeEncoding : Encoding
    {
        public const int CharSize = 2;

        private readonly bool marked;

        public UnicodeEncoding() : this(false, true) { }
        public UnicodeEncoding(bool bigEndian, bool byteOrderMark) : this(bigEndian, byteOrderMark, false) { }
        public UnicodeEncoding(bool bigEndian, bool byteOrderMark, bool throwOnInvalidBytes)
            : base(bigEndian ? 1201 : 1200, new Utf16Codec(bigEndian, throwOnInvalidBytes)) => marked = byteOrderMark;

        public override byte[] GetPreamble() => GetBytes(marked ? "\ufeff" : "");
        public override int GetByteCount(char[] chars, int index, int count) =>
            Codec.Encode(chars, index, count, null, 0);
        public override int GetBytes(char[] chars, int charIndex, int charCount, byte[] bytes, int byteIndex) =>
            Codec.Encode(chars, charIndex, charCount, bytes ?? throw Error.Null("bytes"), byteIndex);
        public override int GetCharCount(byte[] bytes, int index, int count) =>
            Codec.Decode(bytes, index, count, null, 0);
        public override int GetChars(byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex) =>
            Codec.Decode(bytes, byteIndex, byteCount, chars ?? throw Error.Null("chars"), charIndex);
        public override int GetMaxByteCount(int charCount) => Codec.Bound(charCount, 2, 1, "charCount");
        public override int GetMaxCharCount(int byteCount) => Codec.Bound(byteCount, 1, 2, "byteCount");
    }

    [Serializable]
    public sealed class UTF32Encoding : Encoding
    {
        private readonly bool marked;

        public UTF32Encoding() : this(false, true) { }
        public UTF32Encoding(bool bigEndian, bool byteOrderMark) : this(bigEndian, byteOrderMark, false) { }
        public UTF32Encoding(bool bigEndian, bool byteOrderMark, bool throwOnInvalidCharacters)
            : base(bigEndian ? 12001 : 12000, new Utf32Codec(bigEndian, throwOnInvalidCharacters)) =>
            marked = byteOrderMark;

        public override byte[] GetPreamble() => GetBytes(marked ? "\ufeff" : "");
        public override int GetByteCount(char[] chars, int index, int count) =>
            Codec.Encode(chars, index, count, null, 0);
        public override int GetBytes(char[] chars, int charIndex, int charCount, byte[] bytes, int byteIndex) =>
            Codec.Encode(chars, charIndex, charCount, bytes ?? throw Error.Null("bytes"), byteIndex);
        public override int GetCharCount(byte[] bytes, int index, int count) =>
            Codec.Decode(bytes, index, count, null, 0);
        public override int GetChars(byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex) =>
            Codec.Decode(bytes, byteIndex, byteCount, chars ?? throw Error.Null("chars"), charIndex);
        public override int GetMaxByteCount(int charCount) => Codec.Bound(charCount, 4, 1, "charCount");
        public override int GetMaxCharCount(int byteCount) => Codec.Bound(byteCount, 1, 2, "byteCount") + 1;
    }

    [Serializable]
    public class ASCIIEncoding : Encoding
    {
        public ASCIIEncoding() : base(20127, new SingleByteCodec(0x80, "")) { }

        public override int GetByteCount(char[] chars, int index, int count) =>
            Codec.Encode(chars, index, count, null, 0);
        public override int GetBytes(char[] chars, int charIndex, int charCount, byte[] bytes, int byteIndex) =>
            Codec.Encode(chars, charIndex, charCount, bytes ?? throw Error.Null("bytes"), byteIndex);
        public override int GetCharCount(byte[] bytes, int index, int count) =>
            Codec.Decode(bytes, index, count, null, 0);
        public override int GetChars(byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex) =>
            Codec.Decode(bytes, byteIndex, byteCount, chars ?? throw Error.Null("chars"), charIndex);
        public override int GetMaxByteCount(int charCount) => Codec.Bound(charCount, 1, 1, "charCount");
        public override int GetMaxCharCount(int byteCount) =>
            byteCount >= 0 ? byteCount : throw Error.Negative("byteCount");
    }

    /// ISO 8859-1, and Windows-1252, which has letters and signs in place of its second set of controls.
    internal sealed class WesternEncoding : Encoding
    {
        private const string Windows =
            "\u20ac\u0081\u201a\u0192\u201e\u2026\u2020\u2021\u02c6\u2030\u0160\u2039\u0152\u008d\u017d\u008f"
            + "\u0090\u2018\u2019\u201c\u201d\u2022\u2013\u2014\u02dc\u2122\u0161\u203a\u0153\u009d\u017e\u0178";

        public WesternEncoding(int codePage)
            : base(codePage, new SingleByteCodec(0x100, codePage == 1252 ? Windows : "")) { }

        public override int GetByteCount(char[] chars, int index, int count) =>
            Codec.Encode(chars, index, count, null, 0);
        public override int GetBytes(char[] chars, int charIndex, int charCount, byte[] bytes, int byteIndex) =>
            Codec.Encode(chars, charIndex, charCount, bytes ?? throw Error.Null("bytes"), byteIndex);
        public override int GetCharCount(byte[] bytes, int index, int count) =>
            Codec.Decode(bytes, index, count, null, 0);
        public override int GetChars(byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex) =>
            Codec.Decode(bytes, byteIndex, byteCount, chars ?? throw Error.Null("chars"), charIndex);
        public override int GetMaxByteCount(int charCount) => Codec.Bound(charCount, 1, 1, "charCount");
        public override int GetMaxCharCount(int byteCount) =>
            byteCount >= 0 ? byteCount : throw Error.Negative("byteCount");
    }
}
