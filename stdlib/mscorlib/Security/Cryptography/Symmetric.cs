namespace System.Security.Cryptography
{
    public enum CipherMode { CBC = 1, ECB, OFB, CFB, CTS }

    public enum PaddingMode { None = 1, PKCS7, Zeros, ANSIX923, ISO10126 }

    public abstract class SymmetricAlgorithm : IDisposable
    {
        protected int BlockSizeValue, KeySizeValue;
        protected byte[] KeyValue, IVValue;
        protected CipherMode ModeValue = CipherMode.CBC;
        protected PaddingMode PaddingValue = PaddingMode.PKCS7;

        public virtual int BlockSize { get => BlockSizeValue; set => BlockSizeValue = value; }
        public virtual CipherMode Mode { get => ModeValue; set => ModeValue = value; }
        public virtual PaddingMode Padding { get => PaddingValue; set => PaddingValue = value; }

        public virtual int KeySize
        {
            get => KeySizeValue;
            set
            {
                KeySizeValue = value;
                KeyValue = null;
            }
        }

        public virtual byte[] Key
        {
            get
            {
                if (KeyValue == null) GenerateKey();
                return (byte[])KeyValue.Clone();
            }
            set
            {
                KeySize = 8 * (value ?? throw Error.Null("value")).Length;
                KeyValue = (byte[])value.Clone();
            }
        }

        public virtual byte[] IV
        {
            get
            {
                if (IVValue == null) GenerateIV();
                return (byte[])IVValue.Clone();
            }
            set => IVValue = (byte[])(value ?? throw Error.Null("value")).Clone();
        }

        public virtual ICryptoTransform CreateEncryptor() => CreateEncryptor(Key, IV);
        public virtual ICryptoTransform CreateDecryptor() => CreateDecryptor(Key, IV);
        public abstract ICryptoTransform CreateEncryptor(byte[] rgbKey, byte[] rgbIV);
        public abstract ICryptoTransform CreateDecryptor(byte[] rgbKey, byte[] rgbIV);
        public abstract void GenerateKey();
        public abstract void GenerateIV();
        public void Clear() => Dispose();
        public void Dispose() => Dispose(true);
        protected virtual void Dispose(bool disposing) => KeyValue = IVValue = null;
    }

    public abstract class Aes : SymmetricAlgorithm
    {
        public static Aes Create() => new StandardAes();
    }

    internal sealed partial class StandardAes : Aes { }

    public abstract class Rijndael : SymmetricAlgorithm
    {
        public static Rijndael Create() => new RijndaelManaged();
    }

    public sealed partial class RijndaelManaged : Rijndael { }

    internal sealed unsafe class AesTransform : ICryptoTransform
    {
        private const int Size = 16;

        private readonly byte[] key, start;
        private readonly bool decrypt;
        private readonly PaddingMode padding;
        private byte[] vector;
        // The last block of padded text, which waits until it is known not to end the text.
        private byte[] held = new byte[0];

        public AesTransform(SymmetricAlgorithm settings, byte[] key, byte[] vector, bool decrypt)
        {
            if (settings.BlockSize != 8 * Size || settings.Mode > CipherMode.ECB)
                throw new CryptographicException("Only blocks of 128 bits, in the modes CBC and ECB, are supported.");
            if ((key ?? throw Error.Null("key")).Length != 16 && key.Length != 24 && key.Length != 32)
                throw new CryptographicException("Specified key is not a valid size for this algorithm.");
            if (settings.Mode == CipherMode.CBC && vector?.Length != Size)
                throw new CryptographicException("Specified initialization vector (IV) does not match the block size.");
            this.key = (byte[])key.Clone();
            this.decrypt = decrypt;
            padding = settings.Padding;
            start = settings.Mode == CipherMode.CBC ? (byte[])vector.Clone() : null;
        }

        public int InputBlockSize => Size;
        public int OutputBlockSize => Size;
        public bool CanTransformMultipleBlocks => true;
        public bool CanReuseTransform => true;
        private bool CountsPadding => padding != PaddingMode.None && padding != PaddingMode.Zeros;

        public int TransformBlock(byte[] inputBuffer, int inputOffset, int inputCount, byte[] outputBuffer,
            int outputOffset)
        {
            byte[] text = Transform(Gather(inputBuffer, inputOffset, inputCount, 0));
            int kept = decrypt && CountsPadding ? Math.Min(Size, text.Length) : 0;
            held = Array.Slice(text, text.Length - kept, kept);
            Buffer.Move(text, 0, outputBuffer ?? throw Error.Null("outputBuffer"), outputOffset, text.Length - kept);
            return text.Length - kept;
        }

        public byte[] TransformFinalBlock(byte[] inputBuffer, int inputOffset, int inputCount)
        {
            int added = decrypt || padding == PaddingMode.None ? 0 : CountsPadding ? Size - inputCount % Size
                : -inputCount & Size - 1;
            byte[] text = Gather(inputBuffer, inputOffset, inputCount, added);
            if (added > 0 && padding == PaddingMode.ISO10126) NativeSystem.RandomBytes(ref text[inputCount], added);
            for (int i = padding == PaddingMode.PKCS7 ? added : Math.Min(added, CountsPadding ? 1 : 0); i > 0; i--)
                text[text.Length - i] = (byte)added;
            Transform(text);
            vector = null;
            held = new byte[0];
            return decrypt && CountsPadding && text.Length > 0 ? Unpadded(text) : text;
        }

        public void Dispose() => Array.Clear(key, 0, key.Length);

        private byte[] Gather(byte[] input, int offset, int count, int room)
        {
            Check.Range(input, offset, count);
            if ((count + room) % Size != 0) throw new CryptographicException("The input data is not a complete block.");
            var text = new byte[held.Length + count + room];
            held.CopyTo(text, 0);
            Buffer.Move(input, offset, text, held.Length, count);
            return text;
        }

        /// Works on what follows the block that was held.
        private byte[] Transform(byte[] text)
        {
            int done = Math.Min(held.Length, text.Length);
            fixed (byte* chain = vector = vector ?? (byte[])start?.Clone())
                NativeCipher.ApplyAes(ref key[0], key.Length, decrypt, chain, ref Array.At(text, done),
                    (text.Length - done) / Size);
            return text;
        }

        private byte[] Unpadded(byte[] text)
        {
            int count = text[text.Length - 1], wrong = count == 0 || count > Size ? 1 : 0;
            for (int i = 2; i <= Size && padding != PaddingMode.ISO10126; i++)
                wrong |= i <= count ? text[text.Length - i] ^ (padding == PaddingMode.PKCS7 ? count : 0) : 0;
            return wrong == 0 ? Array.Slice(text, 0, text.Length - count)
                : throw new CryptographicException("Padding is invalid and cannot be removed.");
        }
    }
}
