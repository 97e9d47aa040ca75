using System.Runtime.CompilerServices;
using System.Text;

namespace System.IO
{
    public class BinaryReader : IDisposable
    {
        private Stream stream;
        private readonly Encoding encoding;
        private readonly bool leaveOpen;
        private readonly byte[] scratch = new byte[16];
        private Decoder decoder;

        public BinaryReader(Stream input) : this(input, Encoding.Default) { }
        public BinaryReader(Stream input, Encoding encoding) : this(input, encoding, false) { }

        public BinaryReader(Stream input, Encoding encoding, bool leaveOpen)
        {
            stream = input ?? throw Error.Null("input");
            this.encoding = encoding ?? throw Error.Null("encoding");
            if (!input.CanRead) throw Error.Argument("Stream was not readable.");
            this.leaveOpen = leaveOpen;
        }

        public virtual Stream BaseStream => stream;
        private Stream Input => stream ?? throw Error.Disposed("Cannot access a closed file.");

        public virtual void Close() => Dispose(true);
        public void Dispose() => Dispose(true);

        protected virtual void Dispose(bool disposing)
        {
            if (disposing && !leaveOpen) stream?.Close();
            stream = null;
        }

        public virtual byte ReadByte() => (byte)Present(Input.ReadByte());
        public virtual bool ReadBoolean() => Next<byte>() != 0;
        public virtual char ReadChar() => (char)Present(Read());
        public virtual sbyte ReadSByte() => Next<sbyte>();
        public virtual short ReadInt16() => Next<short>();
        public virtual ushort ReadUInt16() => Next<ushort>();
        public virtual int ReadInt32() => Next<int>();
        public virtual uint ReadUInt32() => Next<uint>();
        public virtual long ReadInt64() => Next<long>();
        public virtual ulong ReadUInt64() => Next<ulong>();
        public virtual float ReadSingle() => Next<float>();
        public virtual double ReadDouble() => Next<double>();

        public virtual decimal ReadDecimal()
        {
            int[] bits = { Next<int>(), Next<int>(), Next<int>(), Next<int>() };
            try
            {
                return new decimal(bits);
            }
            catch (ArgumentException error)
            {
                throw new IOException(error.Message, error);
            }
        }

        public virtual string ReadString()
        {
            int length = Read7BitEncodedInt();
            if (length < 0)
                throw new IOException("BinaryReader encountered an invalid string length of " + length
                    + " characters.");
            byte[] bytes = Take(length);
            return bytes.Length == length ? encoding.GetString(bytes) : throw new EndOfStreamException();
        }

        public virtual byte[] ReadBytes(int count) => count >= 0 ? Take(count) : throw Error.Negative("count");

        public virtual char[] ReadChars(int count)
        {
            if (count < 0) throw Error.Negative("count");
            var chars = new char[count];
            return new Growable<char> { Items = chars, Count = Decode(chars, 0, count) }.ToArray();
        }

        public virtual int Read(byte[] buffer, int index, int count) => Input.Read(buffer, index, count);

        public virtual int Read(char[] buffer, int index, int count)
        {
            Check.Range(buffer, index, count);
            return Decode(buffer, index, count);
        }

        public virtual int Read()
        {
            var one = new char[1];
            return Decode(one, 0, 1) == 0 ? -1 : one[0];
        }

        public virtual int PeekChar()
        {
            if (!Input.CanSeek) return -1;
            long position = stream.Position;
            int next = Read();
            stream.Position = position;
            return next;
        }

        protected internal int Read7BitEncodedInt()
        {
            int value = 0;
            for (int shift = 0; shift < 35; shift += 7)
            {
                byte part = ReadByte();
                value |= (part & 0x7F) << shift;
                if (part < 0x80) return value;
            }
            throw Error.Format("Too many bytes in what should have been a 7 bit encoded Int32.");
        }

        protected virtual void FillBuffer(int numBytes)
        {
            if ((uint)numBytes > (uint)scratch.Length) throw Error.OutOfRange("numBytes");
            if (Input.ReadFully(scratch, 0, numBytes) < numBytes) throw new EndOfStreamException();
        }

        private static int Present(int value) => value >= 0 ? value : throw new EndOfStreamException();

        private T Next<T>()
        {
            FillBuffer(Intrinsics.SizeOf<T>());
            return Intrinsics.As<byte, T>(ref scratch[0]);
        }

        /// Memory is taken as the bytes arrive, since a damaged file may give any length.
        private byte[] Take(int count)
        {
            var bytes = new Growable<byte>(Math.Min(count, 1 << 20));
            while (true)
            {
                bytes.Count += Input.ReadFully(bytes.Items, bytes.Count, bytes.Items.Length - bytes.Count);
                if (bytes.Count == count || bytes.Count < bytes.Items.Length) return bytes.ToArray();
                Array.Resize(ref bytes.Items, (int)Math.Min(count, 4L * bytes.Count));
            }
        }

        private int Decode(char[] chars, int index, int count)
        {
            decoder = decoder ?? encoding.GetDecoder();
            int total = 0;
            // A character takes at least one byte, so this never reads past the last one wanted.
            for (int read; total < count
                && (read = Input.Read(scratch, 0, Math.Min(count - total, scratch.Length))) > 0;)
                total += decoder.GetChars(scratch, 0, read, chars, index + total);
            return total;
        }
    }
}
