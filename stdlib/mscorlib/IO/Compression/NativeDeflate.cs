using System.Runtime.CompilerServices;

namespace System.IO.Compression
{
    /// The runtime's DEFLATE coder.
    internal sealed class NativeDeflate : IDisposable
    {
        public const int Decompress = -1;

        public struct Progress
        {
            public int Consumed, Produced, Last;
        }

        private IntPtr coder;

        public NativeDeflate(int level) => coder = Start(level);
        ~NativeDeflate() => Dispose();

        public void Dispose()
        {
            lock (this)
            {
                if (coder != IntPtr.Zero) End(coder);
                coder = IntPtr.Zero;
            }
        }

        /// False if the input is damaged.
        public bool Step(byte[] input, int inputOffset, int count, byte[] output, int outputOffset, int room,
            ref Progress progress)
        {
            Check.Range(input, inputOffset, count);
            Check.Range(output, outputOffset, room);
            lock (this)
                return Step(coder != IntPtr.Zero ? coder : throw Stream.Closed(), ref Array.At(input, inputOffset),
                    count, ref Array.At(output, outputOffset), room, ref progress) != 0;
        }

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern uint Checksum(uint soFar, ref byte bytes, int count);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern IntPtr Start(int level);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern void End(IntPtr coder);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern int Step(IntPtr coder, ref byte input, int count, ref byte output, int room,
            ref Progress progress);
    }
}
