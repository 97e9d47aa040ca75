using System;
using System.Security.Cryptography;

class Bare : AsymmetricAlgorithm { }

class KeyOnly : RSA
{
    public override RSAParameters ExportParameters(bool withPrivate) => new RSAParameters();
    public override void ImportParameters(RSAParameters parameters) { }
}

class Program
{
    static void Try(string name, Action action)
    {
        try { action(); Console.WriteLine(name + " works"); }
        catch (NotImplementedException) { Console.WriteLine(name + " is left to a derived class"); }
    }

    static void Main()
    {
        Try("ToXmlString", () => new Bare().ToXmlString(false));
        Try("FromXmlString", () => new Bare().FromXmlString(""));
        foreach (RSA key in new RSA[] { new KeyOnly(), new RSACryptoServiceProvider(1024) })
        {
            byte[] hash = new byte[20], secret = hash, signature = hash;
            Try("Encrypt", () => secret = key.Encrypt(hash, RSAEncryptionPadding.Pkcs1));
            Try("Decrypt", () => key.Decrypt(secret, RSAEncryptionPadding.Pkcs1));
            Try("SignHash", () => signature = key.SignHash(hash, HashAlgorithmName.SHA1, RSASignaturePadding.Pkcs1));
            Try("VerifyHash", () => Console.WriteLine(key.VerifyHash(hash, signature, HashAlgorithmName.SHA1, RSASignaturePadding.Pkcs1)));
        }
    }
}
