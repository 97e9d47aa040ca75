using System.Collections;
using System.IO;

namespace System.Resources
{
    /// <summary>The resources of one culture.</summary>
    [Serializable]
    public class ResourceSet : IDisposable, IEnumerable
    {
        [NonSerialized] protected IResourceReader Reader;
        protected Hashtable Table = new Hashtable();

        /// <summary>Stands in the table for a value that is decoded when asked for.</summary>
        sealed class Stored
        {
            public int Index;
        }

        protected ResourceSet() { }
        public ResourceSet(string fileName) : this(new ResourceReader(fileName)) { }
        public ResourceSet(Stream stream) : this(new ResourceReader(stream)) { }

        public ResourceSet(IResourceReader reader)
        {
            if (reader == null) throw new ArgumentNullException(nameof(reader));
            Reader = reader;
            ReadResources();
        }

        protected virtual void ReadResources()
        {
            var binary = Reader as ResourceReader;
            if (binary != null && GetType() == typeof(ResourceSet))
                for (int i = 0; i < binary.Names.Length; i++) Table[binary.Names[i]] = new Stored { Index = i };
            else
                for (IDictionaryEnumerator entries = Reader.GetEnumerator(); entries.MoveNext();)
                    Table[entries.Key] = entries.Value;
        }

        Hashtable OpenTable
        {
            get
            {
                if (Table == null) throw new ObjectDisposedException(null, "Cannot access a closed resource set.");
                return Table;
            }
        }

        public virtual object GetObject(string name) => GetObject(name, false);

        public virtual object GetObject(string name, bool ignoreCase)
        {
            object value = OpenTable[Type.Required(name)];
            if (value == null && ignoreCase)
                foreach (DictionaryEntry entry in OpenTable)
                    if (string.Equals((string)entry.Key, name, StringComparison.OrdinalIgnoreCase)) value = entry.Value;
            return value is Stored ? ((ResourceReader)Reader).ValueAt(((Stored)value).Index) : value;
        }

        public virtual string GetString(string name) => GetString(name, false);

        public virtual string GetString(string name, bool ignoreCase)
        {
            object value = GetObject(name, ignoreCase);
            if (value == null || value is string) return (string)value;
            throw new InvalidOperationException("Resource '" + name + "' was not a String - call GetObject instead.");
        }

        public virtual IDictionaryEnumerator GetEnumerator() => GetType() == typeof(ResourceSet)
            && Reader is ResourceReader ? Reader.GetEnumerator() : OpenTable.GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public virtual void Close() => Dispose(true);
        public void Dispose() => Dispose(true);

        protected virtual void Dispose(bool disposing)
        {
            if (disposing) Reader?.Close();
            Reader = null;
            Table = null;
        }
    }
}
