using System.Text;

namespace System.Security.Cryptography
{
    public abstract class DeriveBytes : IDisposable
    {
        public abstract byte[] GetBytes(int cb);
        public abstract void Reset();
        public void Dispose() => Dispose(true);
        protected virtual void Dispose(bool disposing) { }
    }

    /// PBKDF2, of RFC 8018.
    public class Rfc2898DeriveBytes : DeriveBytes
    {
        private readonly HMAC mac;
        private readonly byte[] salt;
        private byte[] block;
        private int blocks, used;

        public Rfc2898DeriveBytes(string password, int saltSize) : this(password, saltSize, 1000) { }
        public Rfc2898DeriveBytes(string password, int saltSize, int iterations)
            : this(password, RandomNumberGenerator.Bytes(saltSize), iterations) { }
        public Rfc2898DeriveBytes(string password, byte[] salt) : this(password, salt, 1000) { }
        public Rfc2898DeriveBytes(string password, byte[] salt, int iterations)
            : this(password, salt, iterations, HashAlgorithmName.SHA1) { }
        public Rfc2898DeriveBytes(byte[] password, byte[] salt, int iterations)
            : this(password, salt, iterations, HashAlgorithmName.SHA1) { }
        public Rfc2898DeriveBytes(string password, byte[] salt, int iterations, HashAlgorithmName hashAlgorithm)
            : this(Encoding.UTF8.GetBytes(password), salt, iterations, hashAlgorithm) { }

        public Rfc2898DeriveBytes(byte[] password, byte[] salt, int iterations, HashAlgorithmName hashAlgorithm)
        {
            if ((salt ?? throw Error.Null("salt")).Length < 8)
                throw Error.Argument("Salt is not at least eight bytes.");
            this.salt = (byte[])salt.Clone();
            IterationCount = iterations > 0 ? iterations : throw Error.OutOfRange("iterations");
            int bits = CryptoConfig.Hash(hashAlgorithm.Name).HashSize;
            mac = bits == 160 ? new HMACSHA1(password) : bits == 256 ? new HMACSHA256(password)
                : bits == 384 ? new HMACSHA384(password) : bits == 512 ? (HMAC)new HMACSHA512(password)
                : throw new CryptographicException("MD5 is not a hash for deriving keys.");
        }

        public byte[] Salt => (byte[])salt.Clone();
        public int IterationCount { get; }

        public override byte[] GetBytes(int cb)
        {
            var bytes = new byte[cb > 0 ? cb : throw Error.OutOfRange("cb")];
            for (int i = 0; i < cb; i++)
            {
                if (blocks == 0 || used == block.Length) NextBlock();
                bytes[i] = block[used++];
            }
            return bytes;
        }

        public override void Reset() => blocks = 0;

        private void NextBlock()
        {
            var round = new byte[salt.Length + sizeof(int)];
            salt.CopyTo(round, 0);
            BitConverter.GetBytes(Runtime.CompilerServices.Intrinsics.ByteSwap((uint)++blocks))
                .CopyTo(round, salt.Length);
            block = new byte[mac.HashSize / 8];
            used = 0;
            for (int i = 0; i < IterationCount; i++)
            {
                round = mac.ComputeHash(round);
                for (int k = 0; k < block.Length; k++) block[k] ^= round[k];
            }
        }
    }
}
