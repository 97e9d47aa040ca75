using System.IO;

namespace System.Security.Cryptography
{
    public interface ICryptoTransform : IDisposable
    {
        int InputBlockSize { get; }
        int OutputBlockSize { get; }
        bool CanTransformMultipleBlocks { get; }
        bool CanReuseTransform { get; }
        int TransformBlock(byte[] inputBuffer, int inputOffset, int inputCount, byte[] outputBuffer, int outputOffset);
        byte[] TransformFinalBlock(byte[] inputBuffer, int inputOffset, int inputCount);
    }

    public abstract class HashAlgorithm : ICryptoTransform
    {
        protected int HashSizeValue;
        protected internal byte[] HashValue;
        protected int State;
        private bool disposed;

        public virtual int HashSize => HashSizeValue;
        public virtual byte[] Hash =>
            State == 0 ? (byte[])Open().HashValue?.Clone()
            : throw new CryptographicException("Hash must be finalized before the hash value is retrieved.");
        internal string Name => HashSize == 128 ? "MD5" : HashSize == 160 ? "SHA1" : "SHA" + HashSize;
        public virtual int InputBlockSize => 1;
        public virtual int OutputBlockSize => 1;
        public virtual bool CanTransformMultipleBlocks => true;
        public virtual bool CanReuseTransform => true;

        public static HashAlgorithm Create() => SHA1.Create();

        /// Takes names such as "SHA-1", and those of the classes.
        public static HashAlgorithm Create(string hashName)
        {
            string name =
                (hashName ?? throw Error.Null("hashName")).Substring(hashName.LastIndexOf('.') + 1).ToUpperInvariant();
            switch (name.Replace("-", "").Replace("MANAGED", "").Replace("CRYPTOSERVICEPROVIDER", ""))
            {
                case "SHA":
                case "SHA1": return SHA1.Create();
                case "SHA256": return SHA256.Create();
                case "SHA384": return SHA384.Create();
                case "SHA512": return SHA512.Create();
                case "MD5": return MD5.Create();
                default: return null;
            }
        }

        public byte[] ComputeHash(byte[] buffer) =>
            ComputeHash(buffer, 0, (buffer ?? throw Error.Null("buffer")).Length);

        public byte[] ComputeHash(byte[] buffer, int offset, int count)
        {
            TransformBlock(buffer, offset, count, null, 0);
            return Finish();
        }

        public byte[] ComputeHash(Stream inputStream)
        {
            var buffer = new byte[65536];
            for (int read; (read = inputStream.Read(buffer, 0, buffer.Length)) > 0;)
                TransformBlock(buffer, 0, read, null, 0);
            return Finish();
        }

        public int TransformBlock(byte[] inputBuffer, int inputOffset, int inputCount, byte[] outputBuffer,
            int outputOffset)
        {
            Check.Range(inputBuffer, inputOffset, inputCount);
            Open().HashCore(inputBuffer, inputOffset, inputCount);
            State = 1;
            if (outputBuffer != null)
                Buffer.BlockCopy(inputBuffer, inputOffset, outputBuffer, outputOffset, inputCount);
            return inputCount;
        }

        public byte[] TransformFinalBlock(byte[] inputBuffer, int inputOffset, int inputCount)
        {
            ComputeHash(inputBuffer, inputOffset, inputCount);
            return Array.Slice(inputBuffer, inputOffset, inputCount);
        }

        public void Clear() => Dispose();
        public void Dispose() => Dispose(true);
        public abstract void Initialize();
        protected abstract void HashCore(byte[] array, int ibStart, int cbSize);
        protected abstract byte[] HashFinal();
        protected virtual void Dispose(bool disposing) => disposed = true;

        private HashAlgorithm Open() => disposed ? throw new ObjectDisposedException(null) : this;

        private byte[] Finish()
        {
            HashValue = Open().HashFinal();
            State = 0;
            Initialize();
            return Hash;
        }
    }
}
