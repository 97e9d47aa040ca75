namespace System.Security.Cryptography
{
    public abstract class RandomNumberGenerator : IDisposable
    {
        public static RandomNumberGenerator Create() => new RNGCryptoServiceProvider();
        public abstract void GetBytes(byte[] data);
        public void Dispose() => Dispose(true);
        protected virtual void Dispose(bool disposing) { }

        public virtual void GetBytes(byte[] data, int offset, int count)
        {
            var part = new byte[count];
            GetBytes(part);
            part.CopyTo(data, offset);
        }

        public virtual void GetNonZeroBytes(byte[] data)
        {
            GetBytes(data);
            for (int i = 0; i < data.Length; i++)
                while (data[i] == 0) GetBytes(data, i, 1);
        }

        internal static byte[] Bytes(int count)
        {
            var bytes = new byte[count];
            Create().GetBytes(bytes);
            return bytes;
        }
    }

    public sealed class RNGCryptoServiceProvider : RandomNumberGenerator
    {
        public override void GetBytes(byte[] data) =>
            NativeSystem.RandomBytes(ref Array.At(data ?? throw Error.Null("data"), 0), data.Length);
    }
}
