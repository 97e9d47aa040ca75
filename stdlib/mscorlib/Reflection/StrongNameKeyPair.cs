using System.IO;
using System.Reflection.Emit;

namespace System.Reflection
{
    [Serializable]
    public class StrongNameKeyPair
    {
        readonly byte[] keyPair;

        public StrongNameKeyPair(byte[] keyPairArray)
        {
            keyPair = (byte[])Unfinished.Required(keyPairArray, nameof(keyPairArray)).Clone();
        }

        public StrongNameKeyPair(FileStream keyPairFile)
            : this(new BinaryReader(Unfinished.Required(keyPairFile, nameof(keyPairFile))).ReadBytes(
            (int)keyPairFile.Length)) { }

        internal byte[] Bytes => keyPair;

        public byte[] PublicKey => Metadata.PublicKeyOfPair(keyPair);
    }
}
