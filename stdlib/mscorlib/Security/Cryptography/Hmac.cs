namespace System.Security.Cryptography
{
    public abstract class KeyedHashAlgorithm : HashAlgorithm
    {
        protected byte[] KeyValue;

        public virtual byte[] Key
        {
            get => (byte[])KeyValue.Clone();
            set
            {
                if (State != 0)
                    throw new CryptographicException("Hash key cannot be changed after the first write to the stream.");
                KeyValue = (byte[])(value ?? throw Error.Null("value")).Clone();
                Initialize();
            }
        }
    }

    /// RFC 2104.
    public abstract class HMAC : KeyedHashAlgorithm
    {
        private const int InnerPad = 0x36, OuterPad = 0x5C;

        private readonly NativeHash hash;

        internal HMAC(int bits, byte[] key)
        {
            hash = new NativeHash(HashSizeValue = bits);
            Key = key ?? throw Error.Null("key");
        }

        public override void Initialize() => StartWithKey(InnerPad);
        protected override void HashCore(byte[] rgb, int ib, int cb) => hash.Append(rgb, ib, cb);

        protected override byte[] HashFinal()
        {
            byte[] inner = hash.Result();
            StartWithKey(OuterPad);
            hash.Append(inner, 0, inner.Length);
            return hash.Result();
        }

        internal static byte[] RandomKey()
        {
            var key = new byte[64];
            RandomNumberGenerator.Create().GetBytes(key);
            return key;
        }

        private void StartWithKey(int pad)
        {
            byte[] block = new byte[HashSizeValue > 256 ? 128 : 64], key = KeyValue;
            if (key.Length > block.Length)
            {
                hash.Restart();
                hash.Append(key, 0, key.Length);
                key = hash.Result();
            }
            for (int i = 0; i < block.Length; i++) block[i] = (byte)((i < key.Length ? key[i] : 0) ^ pad);
            hash.Restart();
            hash.Append(block, 0, block.Length);
        }
    }

    public class HMACMD5 : HMAC
    {
        public HMACMD5() : this(RandomKey()) { }
        public HMACMD5(byte[] key) : base(128, key) { }
    }

    public class HMACSHA1 : HMAC
    {
        public HMACSHA1() : this(RandomKey()) { }
        public HMACSHA1(byte[] key) : base(160, key) { }
    }

    public class HMACSHA256 : HMAC
    {
        public HMACSHA256() : this(RandomKey()) { }
        public HMACSHA256(byte[] key) : base(256, key) { }
    }

    public class HMACSHA384 : HMAC
    {
        public HMACSHA384() : this(RandomKey()) { }
        public HMACSHA384(byte[] key) : base(384, key) { }
    }

    public class HMACSHA512 : HMAC
    {
        public HMACSHA512() : this(RandomKey()) { }
        public HMACSHA512(byte[] key) : base(512, key) { }
    }
}
