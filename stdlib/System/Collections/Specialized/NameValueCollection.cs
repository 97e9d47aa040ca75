using System.Collections.Generic;

namespace System.Collections.Specialized
{
    [Serializable]
    public abstract class NameObjectCollectionBase : ICollection
    {
        // A null name is stored as this object.
        internal readonly OrderedDictionary Entries;

        internal NameObjectCollectionBase(IEqualityComparer comparer) =>
            Entries = new OrderedDictionary(comparer ?? StringComparer.InvariantCultureIgnoreCase);

        public virtual int Count => Entries.Count;
        public virtual IEnumerator GetEnumerator() => Names.GetEnumerator();
        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => this;
        void ICollection.CopyTo(Array array, int index) => Names.CopyTo(array, index);

        internal string[] Names => Array.ConvertAll(new ArrayList(Entries.Keys).ToArray(), key => key as string);
        internal object KeyOf(string name) => name ?? (object)this;
    }

    [Serializable]
    public class NameValueCollection : NameObjectCollectionBase
    {
        public NameValueCollection() : base(null) { }
        public NameValueCollection(int capacity) : base(null) { }
        public NameValueCollection(IEqualityComparer equalityComparer) : base(equalityComparer) { }
        public NameValueCollection(NameValueCollection col) : base(null) => Add(col);

        public virtual string[] AllKeys => Names;
        public string this[int index] => Get(index);
        public string this[string name] { get => Get(name); set => Set(name, value); }
        public bool HasKeys() => Array.Exists(Names, name => name != null);
        public virtual string GetKey(int index) => ((IList)Entries.Keys)[index] as string;
        public virtual string Get(int index) => Get(GetKey(index));
        public virtual string[] GetValues(int index) => GetValues(GetKey(index));
        public virtual string Get(string name) => GetValues(name) is string[] values ? string.Join(",", values) : null;
        public virtual string[] GetValues(string name) =>
            Entries[KeyOf(name)] is List<string> values && values.Count > 0 ? values.ToArray() : null;
        public virtual void Remove(string name) => Entries.Remove(KeyOf(name));
        public virtual void Clear() => Entries.Clear();

        public virtual void Set(string name, string value)
        {
            Entries[KeyOf(name)] = new List<string>();
            Add(name, value);
        }

        public virtual void Add(string name, string value)
        {
            var values = (List<string>)(Entries[KeyOf(name)] ?? (Entries[KeyOf(name)] = new List<string>()));
            if (value != null) values.Add(value);
        }

        public void Add(NameValueCollection c)
        {
            foreach (string name in (c ?? throw Error.Null("c")).AllKeys)
                foreach (string value in c.GetValues(name) ?? new string[1]) Add(name, value);
        }
    }
}
