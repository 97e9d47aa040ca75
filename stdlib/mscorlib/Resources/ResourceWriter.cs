using System.Collections.Generic;
using System.IO;
using System.Reflection.Emit;
using System.Text;

namespace System.Resources
{
    public interface IResourceWriter : IDisposable
    {
        void AddResource(string name, string value);
        void AddResource(string name, byte[] value);
        void AddResource(string name, object value);
        void Close();
        void Generate();
    }

    /// <summary>Writes what <see cref="ResourceReader"/> reads.</summary>
    public sealed class ResourceWriter : IResourceWriter
    {
        const string ReaderName = "System.Resources.ResourceReader, mscorlib, Version=4.0.0.0, Culture=neutral, "
            + "PublicKeyToken=b77a5c561934e089";
        const string SetName = "System.Resources.RuntimeResourceSet";

        readonly Stream output;

        // Names that differ only in case clash, as a resource manager may be told to ignore it.
        Dictionary<string, byte[]> values = new Dictionary<string, byte[]>(StringComparer.OrdinalIgnoreCase);

        public ResourceWriter(string fileName) : this(File.Create(fileName)) { }

        public ResourceWriter(Stream stream)
        {
            output = Unfinished.Required(stream, nameof(stream));
            if (!stream.CanWrite) throw new ArgumentException("Stream was not writable.");
        }

        Dictionary<string, byte[]> Values
        {
            get
            {
                if (values == null)
                    throw new InvalidOperationException(
                        "The resource writer has already been closed and cannot be edited.");
                return values;
            }
        }

        public void AddResource(string name, string value) => AddResource(name, (object)value);
        public void AddResource(string name, byte[] value) => AddResource(name, (object)value);

        public void AddResource(string name, object value) =>
            Values.Add(Type.Required(name), Encode(writer => WriteValue(writer, value)));

        static byte[] Encode(Action<BinaryWriter> write)
        {
            var bytes = new MemoryStream();
            write(new BinaryWriter(bytes));
            return bytes.ToArray();
        }

        static void WriteValue(BinaryWriter writer, object value)
        {
            ResourceCode code = CodeOf(value);
            writer.Write((byte)code);
            if (code == ResourceCode.String) writer.Write((string)value);
            else if (code == ResourceCode.Decimal) writer.Write((decimal)value);
            else if (code == ResourceCode.DateTime) writer.Write(((DateTime)value).ToBinary());
            else if (code == ResourceCode.TimeSpan) writer.Write(((TimeSpan)value).Ticks);
            else if (code == ResourceCode.ByteArray)
                writer.Write(new Blob().Integer(((byte[])value).Length, 4).Bytes((byte[])value).ToArray());
            else if (value != null) writer.Write(new Blob().Number(value).ToArray());
        }

        static ResourceCode CodeOf(object value)
        {
            if (value == null) return ResourceCode.Null;
            if (value is byte[]) return ResourceCode.ByteArray;
            // The other codes are named after their types.
            Type type = value.GetType();
            ResourceCode code;
            if (type.Module == typeof(object).Module && Enum.TryParse(type.Name, out code)) return code;
            throw new NotSupportedException("Resources of the type '" + type + "' are not supported.");
        }

        static int Hash(string name)
        {
            int hash = 5381;
            foreach (char c in name) hash = hash * 33 ^ c;
            return hash;
        }

        public void Generate()
        {
            var names = new List<string>(Values.Keys);
            names.Sort((left, right) =>
                Hash(left) != Hash(right) ? Hash(left).CompareTo(Hash(right)) : string.CompareOrdinal(left, right));
            var file = new MemoryStream();
            var writer = new BinaryWriter(file);
            byte[] header = Encode(classes => { classes.Write(ReaderName); classes.Write(SetName); });
            foreach (int number in new[] { ResourceManager.MagicNumber, ResourceManager.HeaderVersionNumber,
                header.Length })
                writer.Write(number);
            writer.Write(header);
            foreach (int number in new[] { ResourceReader.FormatVersion, names.Count, 0 }) writer.Write(number);
            for (int i = 0; file.Length % 8 != 0; i++) writer.Write((byte)"PAD"[i % 3]);
            foreach (string name in names) writer.Write(Hash(name));

            MemoryStream nameSection = new MemoryStream(), dataSection = new MemoryStream();
            var nameWriter = new BinaryWriter(nameSection, Encoding.Unicode);
            foreach (string name in names)
            {
                writer.Write((int)nameSection.Length);
                nameWriter.Write(name);
                nameWriter.Write((int)dataSection.Length);
                dataSection.Write(values[name], 0, values[name].Length);
            }
            writer.Write((int)(file.Length + sizeof(int) + nameSection.Length));
            foreach (MemoryStream section in new[] { file, nameSection, dataSection }) section.WriteTo(output);
            output.Flush();
            values = null;
        }

        public void Close() => Dispose();

        public void Dispose()
        {
            if (values != null) Generate();
            output.Close();
        }
    }
}
