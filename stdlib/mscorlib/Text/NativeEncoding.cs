using System.Runtime.CompilerServices;

namespace System.Text
{
    /// How much well-formed input there was, and how much output it makes.
    internal struct Run
    {
        public int Read, Written;
    }

    /// Transcoding in bulk. With a null target, a call only counts.
    internal static unsafe class NativeEncoding
    {
        // These copy the leading ASCII characters and return their number.
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int NarrowAscii(char* source, byte* target, int count);
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int WidenAscii(byte* source, char* target, int count);

        /// How many leading units are not surrogates.
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int BasicRun(void* units, int count);

        // These write nothing if the run does not fit.
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void EncodeUtf8(char* source, int count, byte* target, int room, out Run run);
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void DecodeUtf8(byte* source, int count, char* target, int room, out Run run);

        /// Writes the 128 characters above ASCII, if the label names a single-byte encoding.
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern bool UpperHalf(ref char label, ref char result);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void ToBase64(ref byte bytes, int count, ref char text);

        /// Returns the number of bytes, or -1 if the text is malformed.
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int FromBase64(ref char text, int length, ref byte bytes, int room);
    }
}
