using System.Runtime.CompilerServices;

namespace System.Security.Cryptography
{
    /// Verify takes the digest and then the signature.
    internal enum RsaOperation { Sign, Verify, Encrypt, Decrypt }

    /// An RSA key is a CryptoAPI blob. A call that fails returns -1, and otherwise the length of its result.
    internal static unsafe class NativeCipher
    {
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int GenerateRsa(int bits, ref byte blob, int capacity);

        /// Replaces the data, which has room for the key's size. Encryption uses OAEP unless hashBits is zero.
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int ApplyRsa(RsaOperation operation, int hashBits, ref byte blob, int length,
            ref byte data, int count);

        /// Works in place on so many blocks: in CBC mode, leaving the next vector, or in ECB mode with a null one.
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void ApplyAes(ref byte key, int size, bool decrypt, byte* vector, ref byte blocks,
            int count);
    }
}
