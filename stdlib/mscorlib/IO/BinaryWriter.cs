using System.Runtime.CompilerServices;
using System.Text;

namespace System.IO
{
    [Serializable]
    public class BinaryWriter : IDisposable
    {
        public static readonly BinaryWriter Null = new BinaryWriter();

        protected Stream OutStream;
        private readonly Encoding encoding;
        private readonly bool leaveOpen;
        private readonly byte[] scratch = new byte[8];

        protected BinaryWriter() : this(Stream.Null) { }
        public BinaryWriter(Stream output) : this(output, StreamWriter.DefaultEncoding) { }
        public BinaryWriter(Stream output, Encoding encoding) : this(output, encoding, false) { }

        public BinaryWriter(Stream output, Encoding encoding, bool leaveOpen)
        {
            OutStream = output ?? throw Error.Null("output");
            this.encoding = encoding ?? throw Error.Null("encoding");
            if (!output.CanWrite) throw Error.Argument("Stream was not writable.");
            this.leaveOpen = leaveOpen;
        }

        public virtual Stream BaseStream
        {
            get
            {
                Flush();
                return OutStream;
            }
        }

        public virtual void Flush() => OutStream.Flush();
        public virtual long Seek(int offset, SeekOrigin origin) => OutStream.Seek(offset, origin);
        public virtual void Close() => Dispose(true);
        public void Dispose() => Dispose(true);

        protected virtual void Dispose(bool disposing)
        {
            if (disposing && leaveOpen) OutStream.Flush();
            else if (disposing) OutStream.Close();
        }

        public virtual void Write(byte value) => OutStream.WriteByte(value);
        public virtual void Write(sbyte value) => OutStream.WriteByte((byte)value);
        public virtual void Write(bool value) => Put(value);
        public virtual void Write(short value) => Put(value);
        public virtual void Write(ushort value) => Put(value);
        public virtual void Write(int value) => Put(value);
        public virtual void Write(uint value) => Put(value);
        public virtual void Write(long value) => Put(value);
        public virtual void Write(ulong value) => Put(value);
        public virtual void Write(float value) => Put(value);
        public virtual void Write(double value) => Put(value);

        public virtual void Write(decimal value)
        {
            foreach (int part in decimal.GetBits(value)) Put(part);
        }

        public virtual void Write(byte[] buffer) => PutBytes(buffer ?? throw Error.Null("buffer"));
        public virtual void Write(byte[] buffer, int index, int count) => OutStream.Write(buffer, index, count);
        public virtual void Write(char ch) =>
            PutBytes(!char.IsSurrogate(ch) ? encoding.GetBytes(new[] { ch })
            : throw Error.Argument(
            "Unicode surrogate characters must be written out as pairs together in the same call."));
        public virtual void Write(char[] chars) => PutBytes(encoding.GetBytes(chars));
        public virtual void Write(char[] chars, int index, int count) =>
            PutBytes(encoding.GetBytes(chars, index, count));

        public virtual void Write(string value)
        {
            byte[] bytes = encoding.GetBytes(value ?? throw Error.Null("value"));
            Write7BitEncodedInt(bytes.Length);
            PutBytes(bytes);
        }

        protected void Write7BitEncodedInt(int value)
        {
            uint rest = (uint)value;
            for (; rest >= 0x80; rest >>= 7) Write((byte)(rest | 0x80));
            Write((byte)rest);
        }

        private void PutBytes(byte[] bytes) => OutStream.Write(bytes, 0, bytes.Length);

        private void Put<T>(T value)
        {
            Intrinsics.As<byte, T>(ref scratch[0]) = value;
            OutStream.Write(scratch, 0, Intrinsics.SizeOf<T>());
        }
    }
}
