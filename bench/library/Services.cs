// Streams, files, the console, XML, hashes, reflection, threads and exceptions.
using System;
using System.IO;
using System.IO.Compression;
using System.Linq;
using System.Reflection;
using System.Security.Cryptography;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using System.Xml;

static partial class Library
{
    [Serializable]
    public class Item
    {
        public int Count;
        public string Name { get; set; }
        public int Add(int amount) => Count + amount;
    }

    static string Xml(string[] words)
    {
        var text = new StringBuilder();
        using (XmlWriter writer = XmlWriter.Create(text))
        {
            writer.WriteStartElement("items");
            foreach (string word in words)
            {
                writer.WriteStartElement("item");
                writer.WriteAttributeString("id", word);
                writer.WriteElementString("name", word + " & co");
                writer.WriteEndElement();
            }
        }
        return text.ToString();
    }

    static void Streams()
    {
        Func<int, byte[]> bytes = n => Encoding.UTF8.GetBytes(Text(n));
        Row("file lines", Lines, lines =>
        {
            using (var writer = new StreamWriter("lines.txt"))
                foreach (string line in lines) writer.WriteLine(line);
            long length = File.ReadLines("lines.txt").Sum(line => line.Length) + File.ReadAllText("lines.txt").Length;
            File.Delete("lines.txt");
            return length;
        });
        Row("stream, binary", Words, words =>
        {
            var stream = new MemoryStream();
            var writer = new BinaryWriter(stream);
            foreach (string word in words)
            {
                writer.Write(word);
                writer.Write(word.Length);
                writer.Write(0.5);
            }
            stream.Position = 0;
            var reader = new BinaryReader(stream);
            return words.Sum(_ => reader.ReadString().Length + reader.ReadInt32() + (long)reader.ReadDouble());
        });
        Row("stream, characters", bytes, data =>
        {
            var reader = new StreamReader(new MemoryStream(data));
            var writer = new StringWriter();
            for (int c; (c = reader.Read()) >= 0;) writer.Write((char)c);
            return writer.ToString().Length;
        });
        Row("stream, gzip", bytes, data =>
        {
            MemoryStream packed = new MemoryStream(), unpacked = new MemoryStream();
            using (var zip = new GZipStream(packed, CompressionMode.Compress)) zip.Write(data, 0, data.Length);
            new GZipStream(new MemoryStream(packed.ToArray()), CompressionMode.Decompress).CopyTo(unpacked);
            return unpacked.Length;
        });
        Each("Path", Words, w => Path.GetFileNameWithoutExtension(Path.ChangeExtension(Path.Combine("/a/b", w, w + ".cs"), ".o")).Length);
        Each("Console", Words, word =>
        {
            Console.WriteLine("{0} {1}", word, word.Length);
            return 1;
        });
        Row("XML write", Words, words => Xml(words).Length);
        Row("XML read", n => Xml(Words(n)), xml =>
        {
            long length = 0;
            for (XmlReader reader = XmlReader.Create(new StringReader(xml)); reader.Read();) length += reader.Value.Length;
            return length;
        });
        Row("XML document, XPath", n => Xml(Words(n)), xml =>
        {
            var document = new XmlDocument();
            document.LoadXml(xml);
            return document.SelectNodes("//item[starts-with(@id, 'a')]/name").Count + document.OuterXml.Length;
        });
        Row("hash SHA-256", bytes, data => SHA256.Create().ComputeHash(data)[0]);
        MD5 md5 = MD5.Create();
        Each("hash MD5, lines", Lines, s => BitConverter.ToString(md5.ComputeHash(Encoding.UTF8.GetBytes(s)))[0]);
    }

    static async Task<long> Total(int[] items)
    {
        long sum = 0;
        foreach (int item in items)
        {
            sum += await Task.FromResult(item);
            if (item % 8 == 0) await Task.Yield();
        }
        return sum;
    }

    static void Services()
    {
        Type type = typeof(Item);
        MethodInfo add = type.GetMethod("Add");
        PropertyInfo name = type.GetProperty("Name");
        FieldInfo count = type.GetField("Count");
        Each("reflection, look-up", Numbers, n => type.GetMethod("Add").Name.Length + type.GetProperties().Length + n.GetType().Name.Length);
        Each("reflection, attributes", Numbers, n => typeof(FlagsAttribute).GetCustomAttributes(typeof(AttributeUsageAttribute), false).Length);
        Each("reflection, invoke", Numbers, n =>
        {
            object item = Activator.CreateInstance(type);
            count.SetValue(item, n);
            name.SetValue(item, "name");
            return (int)add.Invoke(item, new object[] { 1 }) + ((string)name.GetValue(item)).Length;
        });
        object gate = new object();
        var shared = new ReaderWriterLockSlim();
        var permits = new SemaphoreSlim(1);
        Each("locks", Numbers, n =>
        {
            lock (gate) shared.EnterReadLock();
            permits.Wait();
            shared.ExitReadLock();
            return permits.Release();
        });
        Row("tasks", Numbers, items => Task.WhenAll(items.Select(n => Task.Run(() => (long)n))).Result.Sum());
        Row("tasks, await", Numbers, items => Total(items).Result);
        Row("tasks, Parallel", Numbers, items =>
        {
            var roots = new long[items.Length];
            Parallel.For(0, items.Length, i => roots[i] = (long)Math.Sqrt(items[i]));
            return roots.Sum();
        });
        Each("exceptions", From(n => n % 10 == 0 ? "x" : "1"), s =>
        {
            try { return int.Parse(s); }
            catch (FormatException) { return 0; }
        });
    }
}
