namespace System.Text
{
    // What the two directions do not share; the rest is in templates/Fallbacks.cs.
    public abstract partial class EncoderFallback
    {
        /// The low surrogate is NUL unless the character is a pair.
        internal string Substitute(char unknown, char low, int index)
        {
            EncoderFallbackBuffer buffer = CreateFallbackBuffer();
            return (low == 0 ? buffer.Fallback(unknown, index) : buffer.Fallback(unknown, low, index)) ? buffer.Drain()
                : "";
        }
    }

    public abstract partial class DecoderFallback
    {
        internal string Substitute(byte[] unknown, int index)
        {
            DecoderFallbackBuffer buffer = CreateFallbackBuffer();
            return buffer.Fallback(unknown, index) ? buffer.Drain() : "";
        }
    }

    public abstract partial class EncoderFallbackBuffer
    {
        public abstract bool Fallback(char charUnknown, int index);
        public abstract bool Fallback(char charUnknownHigh, char charUnknownLow, int index);
    }

    public abstract partial class DecoderFallbackBuffer
    {
        public abstract bool Fallback(byte[] bytesUnknown, int index);
    }

    public sealed partial class EncoderReplacementFallbackBuffer
    {
        public override bool Fallback(char charUnknown, int index) => Offer(replacement);
        public override bool Fallback(char charUnknownHigh, char charUnknownLow, int index) =>
            Offer(replacement + replacement);
    }

    public sealed partial class DecoderReplacementFallbackBuffer
    {
        public override bool Fallback(byte[] bytesUnknown, int index) => Offer(replacement);
    }

    public sealed partial class EncoderExceptionFallbackBuffer
    {
        public override bool Fallback(char charUnknown, int index) =>
            throw new EncoderFallbackException(Message(charUnknown, index))
                { CharUnknown = charUnknown, Index = index };

        public override bool Fallback(char charUnknownHigh, char charUnknownLow, int index) =>
            throw new EncoderFallbackException(Message(char.ConvertToUtf32(charUnknownHigh, charUnknownLow), index))
            {
                CharUnknownHigh = charUnknownHigh, CharUnknownLow = charUnknownLow, Index = index,
            };

        private static string Message(int scalar, int index) =>
            "Unable to translate Unicode character \\u" + scalar.ToString("X4") + " at index " + index
            + " to specified code page.";
    }

    public sealed partial class DecoderExceptionFallbackBuffer
    {
        public override bool Fallback(byte[] bytesUnknown, int index) =>
            throw new DecoderFallbackException(
                "Unable to translate bytes [" + BitConverter.ToString(bytesUnknown).Replace("-", "][") + "] at index "
                + index + " from specified code page to Unicode.", bytesUnknown, index);
    }

    public sealed partial class EncoderFallbackException
    {
        public char CharUnknown { get; internal set; }
        public char CharUnknownHigh { get; internal set; }
        public char CharUnknownLow { get; internal set; }
        public bool IsUnknownSurrogate() => CharUnknownHigh != 0;
    }

    public sealed partial class DecoderFallbackException
    {
        public DecoderFallbackException(string message, byte[] bytesUnknown, int index) : base(message)
        {
            BytesUnknown = bytesUnknown;
            Index = index;
        }

        public byte[] BytesUnknown { get; }
    }
}
