namespace System.Security.Cryptography
{
    public sealed partial class AesManaged : Aes { }

    public sealed partial class AesCryptoServiceProvider : Aes { }
}
