namespace System.Security.Cryptography
{
    public abstract class AsymmetricAlgorithm : IDisposable
    {
        protected int KeySizeValue;

        public virtual int KeySize { get => KeySizeValue; set => KeySizeValue = value; }
        // As on the Framework, these are not abstract, but throw unless a derived class overrides them.
        public virtual string ToXmlString(bool includePrivateParameters) => throw new NotImplementedException();
        public virtual void FromXmlString(string xmlString) => throw new NotImplementedException();
        public void Clear() => Dispose();
        public void Dispose() => Dispose(true);
        protected virtual void Dispose(bool disposing) { }
    }

    public struct HashAlgorithmName : IEquatable<HashAlgorithmName>
    {
        public HashAlgorithmName(string name) => Name = name;

        public static HashAlgorithmName MD5 => new HashAlgorithmName("MD5");
        public static HashAlgorithmName SHA1 => new HashAlgorithmName("SHA1");
        public static HashAlgorithmName SHA256 => new HashAlgorithmName("SHA256");
        public static HashAlgorithmName SHA384 => new HashAlgorithmName("SHA384");
        public static HashAlgorithmName SHA512 => new HashAlgorithmName("SHA512");
        public string Name { get; }

        public static bool operator ==(HashAlgorithmName left, HashAlgorithmName right) => left.Name == right.Name;
        public static bool operator !=(HashAlgorithmName left, HashAlgorithmName right) => left.Name != right.Name;
        public bool Equals(HashAlgorithmName other) => this == other;
        public override bool Equals(object obj) => obj is HashAlgorithmName other && this == other;
        public override int GetHashCode() => ToString().GetHashCode();
        public override string ToString() => Name ?? "";
    }

    public sealed class RSASignaturePadding
    {
        private RSASignaturePadding() { }
        public static RSASignaturePadding Pkcs1 { get; } = new RSASignaturePadding();
    }

    public sealed class RSAEncryptionPadding
    {
        private RSAEncryptionPadding() { }
        public static RSAEncryptionPadding Pkcs1 { get; } = new RSAEncryptionPadding();
        public static RSAEncryptionPadding OaepSHA1 { get; } = new RSAEncryptionPadding();
    }

    public class CryptoConfig
    {
        public static object CreateFromName(string name) =>
            name == "RSA" ? RSA.Create() : (object)HashAlgorithm.Create(name);

        public static string MapNameToOID(string name)
        {
            int bits = HashAlgorithm.Create(name)?.HashSize ?? 0;
            return bits == 0 ? null : bits == 128 ? "1.2.840.113549.2.5" : bits == 160 ? "1.3.14.3.2.26"
                : "2.16.840.1.101.3.4.2." + (bits / 128 - 1);
        }

        /// A hash by its name or object identifier.
        internal static HashAlgorithm Hash(string name) =>
            HashAlgorithm.Create(Array.Find(new[] { "MD5", "SHA1", "SHA256", "SHA384", "SHA512" },
                known => MapNameToOID(known) == name) ?? name)
            ?? throw new CryptographicException("The hash algorithm '" + name + "' is not supported.");
    }

    public abstract class AsymmetricSignatureFormatter
    {
        public abstract void SetKey(AsymmetricAlgorithm key);
        public abstract void SetHashAlgorithm(string strName);
        public abstract byte[] CreateSignature(byte[] rgbHash);

        public virtual byte[] CreateSignature(HashAlgorithm hash)
        {
            SetHashAlgorithm((hash ?? throw Error.Null("hash")).Name);
            return CreateSignature(hash.Hash);
        }
    }

    public abstract class AsymmetricSignatureDeformatter
    {
        public abstract void SetKey(AsymmetricAlgorithm key);
        public abstract void SetHashAlgorithm(string strName);
        public abstract bool VerifySignature(byte[] rgbHash, byte[] rgbSignature);

        public virtual bool VerifySignature(HashAlgorithm hash, byte[] rgbSignature)
        {
            SetHashAlgorithm((hash ?? throw Error.Null("hash")).Name);
            return VerifySignature(hash.Hash, rgbSignature);
        }
    }

    public class RSAPKCS1SignatureFormatter : AsymmetricSignatureFormatter
    {
        private RSA key;
        private HashAlgorithmName hash;

        public RSAPKCS1SignatureFormatter() { }
        public RSAPKCS1SignatureFormatter(AsymmetricAlgorithm key) => SetKey(key);

        public override void SetKey(AsymmetricAlgorithm key) => this.key = (RSA)key ?? throw Error.Null("key");
        public override void SetHashAlgorithm(string strName) => hash = new HashAlgorithmName(strName);
        public override byte[] CreateSignature(byte[] rgbHash) =>
            key.SignHash(rgbHash, hash, RSASignaturePadding.Pkcs1);
    }

    public class RSAPKCS1SignatureDeformatter : AsymmetricSignatureDeformatter
    {
        private RSA key;
        private HashAlgorithmName hash;

        public RSAPKCS1SignatureDeformatter() { }
        public RSAPKCS1SignatureDeformatter(AsymmetricAlgorithm key) => SetKey(key);

        public override void SetKey(AsymmetricAlgorithm key) => this.key = (RSA)key ?? throw Error.Null("key");
        public override void SetHashAlgorithm(string strName) => hash = new HashAlgorithmName(strName);
        public override bool VerifySignature(byte[] rgbHash, byte[] rgbSignature) =>
            key.VerifyHash(rgbHash, rgbSignature, hash, RSASignaturePadding.Pkcs1);
    }
}
