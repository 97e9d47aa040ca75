//| assembly    | $class       | $Base  | $Kind
//| mscorlib    | sealed class | MD5    | CryptoServiceProvider
//| mscorlib    | sealed class | SHA1   | CryptoServiceProvider
//| mscorlib    | class        | SHA1   | Managed
//| mscorlib    | class        | SHA256 | Managed
//| mscorlib    | class        | SHA384 | Managed
//| mscorlib    | class        | SHA512 | Managed
//| System.Core | sealed class | SHA256 | CryptoServiceProvider
//| System.Core | sealed class | SHA384 | CryptoServiceProvider
//| System.Core | sealed class | SHA512 | CryptoServiceProvider

namespace System.Security.Cryptography
{
    public $class $Base$Kind : $Base
    {
        private readonly NativeHash hash;

        public $Base$Kind() => hash = new NativeHash(HashSizeValue);

        public override void Initialize() => hash.Restart();
        protected override void HashCore(byte[] rgb, int ibStart, int cbSize) => hash.Append(rgb, ibStart, cbSize);
        protected override byte[] HashFinal() => hash.Result();
    }
}
