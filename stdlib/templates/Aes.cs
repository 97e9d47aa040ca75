//| assembly    | $Type
//| mscorlib    | StandardAes
//| mscorlib    | RijndaelManaged
//| System.Core | AesManaged
//| System.Core | AesCryptoServiceProvider

namespace System.Security.Cryptography
{
    partial class $Type
    {
        public $Type()
        {
            BlockSizeValue = 128;
            KeySizeValue = 256;
        }

        public override ICryptoTransform CreateEncryptor(byte[] key, byte[] iv) =>
            new AesTransform(this, key, iv, false);
        public override ICryptoTransform CreateDecryptor(byte[] key, byte[] iv) =>
            new AesTransform(this, key, iv, true);
        public override void GenerateKey() => KeyValue = RandomNumberGenerator.Bytes(KeySize / 8);
        public override void GenerateIV() => IVValue = RandomNumberGenerator.Bytes(BlockSize / 8);
    }
}
