using System.Collections;
using System.IO;
using System.Text;

namespace System.Resources
{
    public interface IResourceReader : IEnumerable, IDisposable
    {
        void Close();
        new IDictionaryEnumerator GetEnumerator();
    }

    /// <summary>What kind of value follows, in the data section of a <c>.resources</c> file.</summary>
    internal enum ResourceCode
    {
        Null, String, Boolean, Char, Byte, SByte, Int16, UInt16, Int32, UInt32, Int64, UInt64, Single, Double, Decimal,
            DateTime, TimeSpan,
        ByteArray = 0x20, Stream, FirstUserType = 0x40,
    }

    /// <summary>
    /// Reads version 2 of the binary <c>.resources</c> format. Values of serialised classes are not supported.
    /// </summary>
    public sealed class ResourceReader : IResourceReader
    {
        internal const int FormatVersion = 2;

        readonly string[] typeNames, names;
        readonly long[] valuePositions;
        BinaryReader reader;

        public ResourceReader(string fileName) : this(new MemoryStream(File.ReadAllBytes(fileName), false)) { }

        public ResourceReader(Stream stream)
        {
            if (stream == null) throw new ArgumentNullException(nameof(stream));
            if (!stream.CanRead) throw new ArgumentException("Stream was not readable.");
            reader = new BinaryReader(stream, Encoding.UTF8);
            try
            {
                long start = stream.Position;
                if (reader.ReadInt32() != ResourceManager.MagicNumber)
                    throw new ArgumentException("Stream is not a valid resource file.");
                reader.ReadInt32();
                reader.ReadBytes(Count(reader.ReadInt32()));
                int version = reader.ReadInt32();
                if (version != FormatVersion)
                    throw new NotSupportedException(
                        "Version " + version + " of the .resources format is not supported.");
                names = new string[Count(reader.ReadInt32())];
                valuePositions = new long[names.Length];
                typeNames = new string[Count(reader.ReadInt32())];
                for (int i = 0; i < typeNames.Length; i++) typeNames[i] = reader.ReadString();
                stream.Position += (start - stream.Position) & 7;
                ReadNames(start);
            }
            catch (EndOfStreamException) { throw Corrupt(); }
        }

        void ReadNames(long start)
        {
            // The table of hashes comes first; a dictionary of the names serves instead.
            reader.BaseStream.Position += 4L * names.Length;
            for (int i = 0; i < names.Length; i++) valuePositions[i] = Count(reader.ReadInt32());
            long dataSection = start + Count(reader.ReadInt32()), nameSection = reader.BaseStream.Position;
            for (int i = 0; i < names.Length; i++)
            {
                reader.BaseStream.Position = nameSection + valuePositions[i];
                names[i] = Encoding.Unicode.GetString(reader.ReadBytes(Count(ReadPacked())));
                valuePositions[i] = dataSection + Count(reader.ReadInt32());
            }
        }

        // No count or offset can exceed the size of the file.
        int Count(int value)
        {
            if (value < 0 || value > reader.BaseStream.Length) throw Corrupt();
            return value;
        }

        int ReadPacked()
        {
            int value = 0;
            for (int shift = 0; shift < 32; shift += 7)
            {
                byte part = reader.ReadByte();
                value |= (part & 0x7F) << shift;
                if (part < 0x80) return value;
            }
            throw Corrupt();
        }

        static Exception Corrupt() => new BadImageFormatException("Corrupt .resources file.");

        internal string[] Names => names;

        internal object ValueAt(int index)
        {
            BinaryReader open = reader;
            if (open == null) throw new InvalidOperationException("ResourceReader is closed.");
            lock (open)
            {
                open.BaseStream.Position = valuePositions[index];
                try { return ReadValue((ResourceCode)ReadPacked()); }
                catch (EndOfStreamException) { throw Corrupt(); }
            }
        }

        object ReadValue(ResourceCode code)
        {
            switch (code)
            {
                case ResourceCode.Null: return null;
                case ResourceCode.String: return reader.ReadString();
                case ResourceCode.Boolean: return reader.ReadBoolean();
                case ResourceCode.Char: return (char)reader.ReadUInt16();
                case ResourceCode.Byte: return reader.ReadByte();
                case ResourceCode.SByte: return reader.ReadSByte();
                case ResourceCode.Int16: return reader.ReadInt16();
                case ResourceCode.UInt16: return reader.ReadUInt16();
                case ResourceCode.Int32: return reader.ReadInt32();
                case ResourceCode.UInt32: return reader.ReadUInt32();
                case ResourceCode.Int64: return reader.ReadInt64();
                case ResourceCode.UInt64: return reader.ReadUInt64();
                case ResourceCode.Single: return reader.ReadSingle();
                case ResourceCode.Double: return reader.ReadDouble();
                case ResourceCode.Decimal: return reader.ReadDecimal();
                case ResourceCode.DateTime: return DateTime.FromBinary(reader.ReadInt64());
                case ResourceCode.TimeSpan: return new TimeSpan(reader.ReadInt64());
                case ResourceCode.ByteArray: return reader.ReadBytes(Count(reader.ReadInt32()));
                case ResourceCode.Stream: return new MemoryStream(reader.ReadBytes(Count(reader.ReadInt32())), false);
            }
            int index = code - ResourceCode.FirstUserType;
            if (index < 0 || index >= typeNames.Length) throw Corrupt();
            throw new NotSupportedException(
                "Resources of the serialised type '" + typeNames[index] + "' are not supported.");
        }

        public void Close() => Dispose();

        public void Dispose()
        {
            reader?.Close();
            reader = null;
        }

        public IDictionaryEnumerator GetEnumerator()
        {
            if (reader == null) throw new InvalidOperationException("ResourceReader is closed.");
            return new Enumerator(this);
        }

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        sealed class Enumerator : IDictionaryEnumerator
        {
            readonly ResourceReader owner;
            int index = -1;

            public Enumerator(ResourceReader owner) { this.owner = owner; }

            public object Key => owner.names[Position];
            public object Value => owner.ValueAt(Position);
            public DictionaryEntry Entry => new DictionaryEntry(Key, Value);
            public object Current => Entry;
            public bool MoveNext() => index < owner.names.Length && ++index < owner.names.Length;
            public void Reset() { index = -1; }

            int Position
            {
                get
                {
                    if ((uint)index >= owner.names.Length)
                        throw new InvalidOperationException(
                            "Enumeration has either not started or has already finished.");
                    return index;
                }
            }
        }
    }
}
