using System.Runtime.CompilerServices;

namespace System.Security.Cryptography
{
    /// A running hash of the runtime's, chosen by its size in bits.
    internal sealed class NativeHash
    {
        private readonly byte[] state = new byte[256];
        private readonly int bits;

        public NativeHash(int bits)
        {
            this.bits = bits;
            Restart();
        }

        public void Restart() => Start(bits, ref state[0]);

        public void Append(byte[] bytes, int offset, int count)
        {
            Check.Range(bytes, offset, count);
            Update(ref state[0], ref Array.At(bytes, offset), count);
        }

        public byte[] Result()
        {
            var hash = new byte[bits / 8];
            Finish(ref state[0], ref hash[0]);
            return hash;
        }

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern void Start(int bits, ref byte state);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern void Update(ref byte state, ref byte bytes, int count);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern void Finish(ref byte state, ref byte hash);
    }

    public abstract class MD5 : HashAlgorithm
    {
        protected MD5() => HashSizeValue = 128;

        public new static MD5 Create() => new MD5CryptoServiceProvider();
    }

    public abstract class SHA1 : HashAlgorithm
    {
        protected SHA1() => HashSizeValue = 160;

        public new static SHA1 Create() => new SHA1Managed();
    }

    public abstract class SHA256 : HashAlgorithm
    {
        protected SHA256() => HashSizeValue = 256;

        public new static SHA256 Create() => new SHA256Managed();
    }

    public abstract class SHA384 : HashAlgorithm
    {
        protected SHA384() => HashSizeValue = 384;

        public new static SHA384 Create() => new SHA384Managed();
    }

    public abstract class SHA512 : HashAlgorithm
    {
        protected SHA512() => HashSizeValue = 512;

        public new static SHA512 Create() => new SHA512Managed();
    }
}
