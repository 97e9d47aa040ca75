namespace System.Security.Cryptography
{
    public abstract class RandomNumberGenerator : IDisposable
    {
        public static RandomNumberGenerator Create() => new RNGCryptoServiceProvider();
        public abstract void GetBytes(byte[] data);
        public void Dispose() => Dispose(true);
        protected virtual void Dispose(bool disposing) { }
    }

    public sealed class RNGCryptoServiceProvider : RandomNumberGenerator
    {
        public override void GetBytes(byte[] data) =>
            NativeSystem.RandomBytes(ref Array.At(data ?? throw Error.Null("data"), 0), data.Length);
    }
}
