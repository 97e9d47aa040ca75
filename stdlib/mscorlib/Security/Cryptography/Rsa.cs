using System.IO;
using System.Text;

namespace System.Security.Cryptography
{
    /// Big-endian numbers.
    [Serializable]
    public struct RSAParameters
    {
        public byte[] Modulus, Exponent;
        [NonSerialized] public byte[] P, Q, DP, DQ, InverseQ, D;

        internal const string Names = "Modulus Exponent P Q DP DQ InverseQ D";

        /// In the order of the names.
        internal RSAParameters(byte[][] parts)
        {
            Modulus = parts[0];
            Exponent = parts[1];
            P = parts[2];
            Q = parts[3];
            DP = parts[4];
            DQ = parts[5];
            InverseQ = parts[6];
            D = parts[7];
        }

        internal byte[][] Parts => new[] { Modulus, Exponent, P, Q, DP, DQ, InverseQ, D };
    }

    public abstract class RSA : AsymmetricAlgorithm
    {
        public static RSA Create() => Create(2048);
        public static RSA Create(int keySizeInBits) => new RSACryptoServiceProvider(keySizeInBits);

        public static RSA Create(RSAParameters parameters)
        {
            RSA key = Create();
            key.ImportParameters(parameters);
            return key;
        }

        public abstract RSAParameters ExportParameters(bool includePrivateParameters);
        public abstract void ImportParameters(RSAParameters parameters);
        // As on the Framework, these four are not abstract, but throw unless a derived class overrides them.
        public virtual byte[] Encrypt(byte[] data, RSAEncryptionPadding padding) => throw new NotImplementedException();
        public virtual byte[] Decrypt(byte[] data, RSAEncryptionPadding padding) => throw new NotImplementedException();
        public virtual byte[] SignHash(byte[] hash, HashAlgorithmName hashAlgorithm, RSASignaturePadding padding) =>
            throw new NotImplementedException();
        public virtual bool VerifyHash(byte[] hash, byte[] signature, HashAlgorithmName hashAlgorithm,
            RSASignaturePadding padding) =>
            throw new NotImplementedException();

        public byte[] SignData(byte[] data, HashAlgorithmName hashAlgorithm, RSASignaturePadding padding) =>
            SignHash(CryptoConfig.Hash(hashAlgorithm.Name).ComputeHash(data), hashAlgorithm, padding);
        public bool VerifyData(byte[] data, byte[] signature, HashAlgorithmName hashAlgorithm,
            RSASignaturePadding padding) =>
            VerifyHash(CryptoConfig.Hash(hashAlgorithm.Name).ComputeHash(data), signature, hashAlgorithm, padding);

        public override string ToXmlString(bool includePrivateParameters)
        {
            var xml = new StringBuilder("<RSAKeyValue>");
            string[] names = RSAParameters.Names.Split(' ');
            byte[][] parts = ExportParameters(includePrivateParameters).Parts;
            for (int i = 0; i < parts.Length && parts[i] != null; i++)
                xml.AppendFormat("<{0}>{1}</{0}>", names[i], Convert.ToBase64String(parts[i]));
            return xml.Append("</RSAKeyValue>").ToString();
        }

        public override void FromXmlString(string xmlString) =>
            ImportParameters(new RSAParameters(Array.ConvertAll(RSAParameters.Names.Split(' '), name =>
            {
                string[] pieces = (xmlString ?? throw Error.Null("xmlString")).Split(
                    new[] { "<" + name + ">", "</" + name + ">" }, StringSplitOptions.None);
                return pieces.Length == 3 ? Convert.FromBase64String(pieces[1]) : null;
            })));
    }

    [Flags]
    public enum CspProviderFlags { NoFlags = 0, UseMachineKeyStore = 1 }

    public sealed class CspParameters
    {
        public string KeyContainerName;
        public int KeyNumber = -1;
        public CspProviderFlags Flags { get; set; }
    }

    /// The key lives in memory only, and is made when it is first needed.
    public sealed class RSACryptoServiceProvider : RSA
    {
        // A blob has its kind, algorithm, magic and number of bits; then the exponent, and the other numbers in the
        // order of their names. All is little-endian.
        private const int PublicKind = 0x206, PrivateKind = 0x207, KeyExchange = 0xA400;
        private const int PublicMagic = 0x31415352, PrivateMagic = 0x32415352, HeaderSize = 16;

        private byte[][] parts;

        public RSACryptoServiceProvider() : this(1024) { }
        public RSACryptoServiceProvider(int dwKeySize) => KeySizeValue = dwKeySize;
        public RSACryptoServiceProvider(CspParameters parameters) : this() =>
            RefuseStore(parameters?.KeyContainerName != null);

        public override int KeySize => parts == null ? KeySizeValue : 8 * parts[0].Length;
        public bool PublicOnly => parts != null && parts[2] == null;
        public bool PersistKeyInCsp { get => false; set => RefuseStore(value); }

        private byte[][] Parts
        {
            get
            {
                if (parts != null) return parts;
                var blob = new byte[HeaderSize + Math.Min(Math.Max(0, KeySizeValue), 1 << 16)];
                if (NativeCipher.GenerateRsa(KeySizeValue, ref blob[0], blob.Length) < 0)
                    throw new CryptographicException("An RSA key has 1024 to 16384 bits, in steps of 8.");
                ImportCspBlob(blob);
                return parts;
            }
        }

        public override RSAParameters ExportParameters(bool includePrivateParameters)
        {
            int count = Exported(includePrivateParameters);
            var copies = new byte[Parts.Length][];
            for (int i = 0; i < count; i++)
                copies[i] = Fitted(parts[i], i == 1 ? Significant(parts[i]) : parts[i].Length);
            return new RSAParameters(copies);
        }

        public override void ImportParameters(RSAParameters parameters)
        {
            byte[][] given = parameters.Parts;
            int count = parameters.D == null ? 2 : given.Length,
                size = Significant(parameters.Modulus ?? throw BadKey());
            var copies = new byte[given.Length][];
            for (int i = 0; i < count; i++) copies[i] = Fitted(given[i] ?? throw BadKey(), SizeOf(i, size));
            parts = copies;
        }

        public byte[] ExportCspBlob(bool includePrivateParameters)
        {
            int count = Exported(includePrivateParameters);
            var blob = new MemoryStream();
            var writer = new BinaryWriter(blob);
            writer.Write(includePrivateParameters ? PrivateKind : PublicKind);
            writer.Write(KeyExchange);
            writer.Write(includePrivateParameters ? PrivateMagic : PublicMagic);
            writer.Write(8 * Parts[0].Length);
            for (int i = 0; i < count; i++) writer.Write(Reversed(parts[i < 2 ? 1 - i : i]));
            return blob.ToArray();
        }

        public void ImportCspBlob(byte[] keyBlob)
        {
            if ((keyBlob ?? throw Error.Null("keyBlob")).Length < HeaderSize) throw BadKey();
            int magic = BitConverter.ToInt32(keyBlob, 8), size = (BitConverter.ToInt32(keyBlob, 12) + 7) / 8;
            if (magic != PublicMagic && magic != PrivateMagic || size <= 0) throw BadKey();
            var read = new byte[8][];
            for (int i = 0, start = HeaderSize; i < (magic == PublicMagic ? 2 : read.Length); i++)
            {
                int part = i < 2 ? 1 - i : i, length = SizeOf(part, size);
                if (length > keyBlob.Length - start) throw BadKey();
                read[part] = Reversed(Array.Slice(keyBlob, start, length));
                start += length;
            }
            parts = read;
        }

        public byte[] Encrypt(byte[] rgb, bool fOAEP) =>
            Apply(RsaOperation.Encrypt, fOAEP ? 160 : 0, rgb) ?? throw Failed("Bad Length.");
        public byte[] Decrypt(byte[] rgb, bool fOAEP) =>
            Apply(RsaOperation.Decrypt, fOAEP ? 160 : 0, rgb) ?? throw Failed("Bad Data.");
        public override byte[] Encrypt(byte[] data, RSAEncryptionPadding padding) => Encrypt(data, IsOaep(padding));
        public override byte[] Decrypt(byte[] data, RSAEncryptionPadding padding) => Decrypt(data, IsOaep(padding));

        public byte[] SignHash(byte[] rgbHash, string str) =>
            Apply(RsaOperation.Sign, CryptoConfig.Hash(str ?? "SHA1").HashSize, rgbHash)
                ?? throw Failed("Bad Hash or key.");
        public byte[] SignData(byte[] buffer, object halg) => SignData(buffer, NameOf(halg), RSASignaturePadding.Pkcs1);
        public override byte[] SignHash(byte[] hash, HashAlgorithmName hashAlgorithm, RSASignaturePadding padding) =>
            SignHash(hash, hashAlgorithm.Name);

        public bool VerifyHash(byte[] rgbHash, string str, byte[] rgbSignature)
        {
            int bits = CryptoConfig.Hash(str ?? "SHA1").HashSize,
                length = (rgbHash ?? throw Error.Null("rgbHash")).Length;
            byte[] both = Fitted(rgbSignature ?? throw Error.Null("rgbSignature"), length + rgbSignature.Length);
            rgbHash.CopyTo(both, 0);
            return 8 * length == bits && Apply(RsaOperation.Verify, bits, both) != null;
        }

        public bool VerifyData(byte[] buffer, object halg, byte[] signature) =>
            VerifyData(buffer, signature, NameOf(halg), RSASignaturePadding.Pkcs1);
        public override bool VerifyHash(byte[] hash, byte[] signature, HashAlgorithmName hashAlgorithm,
            RSASignaturePadding padding) =>
            VerifyHash(hash, hashAlgorithm.Name, signature);

        /// Null on failure.
        private byte[] Apply(RsaOperation operation, int hashBits, byte[] input)
        {
            byte[] blob = ExportCspBlob(operation == RsaOperation.Sign || operation == RsaOperation.Decrypt);
            var data = new byte[(input ?? throw Error.Null("rgb")).Length + blob.Length];
            input.CopyTo(data, 0);
            int length = NativeCipher.ApplyRsa(operation, hashBits, ref blob[0], blob.Length, ref data[0],
                input.Length);
            return length < 0 ? null : Array.Slice(data, 0, length);
        }

        private int Exported(bool withPrivate) =>
            !withPrivate ? 2 : PublicOnly ? throw Failed("Key does not exist.") : Parts.Length;
        private static int SizeOf(int part, int modulus) =>
            part == 1 ? 4 : part == 0 || part == 7 ? modulus : (modulus + 1) / 2;
        private static int Significant(byte[] number) =>
            number.Length - Math.Max(0, Array.FindIndex(number, digit => digit != 0));
        private static bool IsOaep(RSAEncryptionPadding padding) =>
            (padding ?? throw Error.Null("padding")) != RSAEncryptionPadding.Pkcs1;
        private static HashAlgorithmName NameOf(object hash) =>
            new HashAlgorithmName((hash as HashAlgorithm)?.Name ?? (hash ?? throw Error.Null("halg")).ToString());
        private static Exception Failed(string message) => new CryptographicException(message);
        private static Exception BadKey() => Failed("The RSA key is incomplete or damaged.");

        private static void RefuseStore(bool wanted)
        {
            if (wanted) throw Error.NotSupported("Key containers are not supported.");
        }

        /// The same number in so many bytes.
        private static byte[] Fitted(byte[] number, int size)
        {
            var fitted = new byte[size];
            int kept = Math.Min(size, number.Length);
            if (Array.FindIndex(number, 0, number.Length - kept, digit => digit != 0) >= 0) throw BadKey();
            Array.Copy(number, number.Length - kept, fitted, size - kept, kept);
            return fitted;
        }

        private static byte[] Reversed(byte[] number)
        {
            var copy = (byte[])number.Clone();
            Array.Reverse(copy);
            return copy;
        }
    }
}
