//| assembly | $Type
//| mscorlib | UTF8Encoding
//| mscorlib | UnicodeEncoding
//| mscorlib | UTF32Encoding
//| mscorlib | ASCIIEncoding
//| mscorlib | CodePageEncoding

namespace System.Text
{
    partial class $Type
    {
        public override int GetByteCount(char[] chars, int index, int count) =>
            Codec.Encode(chars, index, count, null, 0);
        public override int GetBytes(char[] chars, int charIndex, int charCount, byte[] bytes, int byteIndex) =>
            Codec.Encode(chars, charIndex, charCount, bytes ?? throw Error.Null("bytes"), byteIndex);
        public override int GetCharCount(byte[] bytes, int index, int count) =>
            Codec.Decode(bytes, index, count, null, 0);
        public override int GetChars(byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex) =>
            Codec.Decode(bytes, byteIndex, byteCount, chars ?? throw Error.Null("chars"), charIndex);
    }
}
