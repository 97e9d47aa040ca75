using System.Collections;
using System.Collections.Generic;

namespace System.Xml
{
    public abstract class XmlNameTable
    {
        public abstract string Add(string array);
        public abstract string Add(char[] array, int offset, int length);
        public abstract string Get(string array);
        public abstract string Get(char[] array, int offset, int length);
    }

    public class NameTable : XmlNameTable
    {
        private HashTable<string, Nothing> names = new HashTable<string, Nothing>(0, null);

        public override string Add(char[] key, int start, int len) => Add(new string(key, start, len));
        public override string Get(char[] key, int start, int len) => Get(new string(key, start, len));

        public override string Add(string key)
        {
            int index = names.FindOrAdd(key ?? throw Error.Null("key"));
            return index < 0 ? key : names.Entries[index].Key;
        }

        public override string Get(string value) =>
            names.Find(value ?? throw Error.Null("value")) < 0 ? null : Add(value);
    }

    public enum XmlNamespaceScope { All, ExcludeXml, Local }

    public interface IXmlNamespaceResolver
    {
        IDictionary<string, string> GetNamespacesInScope(XmlNamespaceScope scope);
        string LookupNamespace(string prefix);
        string LookupPrefix(string namespaceName);
    }

    public class XmlNamespaceManager : IXmlNamespaceResolver, IEnumerable
    {
        internal const string XmlUri = "http://www.w3.org/XML/1998/namespace",
            XmlnsUri = "http://www.w3.org/2000/xmlns/";

        private sealed class Binding
        {
            public string Prefix, Uri;
            public int Scope;
        }

        // Innermost last.
        private readonly List<Binding> bindings = new List<Binding>();
        private int scope = -1;

        public XmlNamespaceManager(XmlNameTable nameTable)
        {
            NameTable = nameTable;
            Bind("", "");
            Bind("xmlns", XmlnsUri);
            Bind("xml", XmlUri);
            scope++;
        }

        public virtual XmlNameTable NameTable { get; }
        public virtual string DefaultNamespace => LookupNamespace("");

        public virtual void AddNamespace(string prefix, string uri) =>
            Bind(prefix ?? throw Error.Null("prefix"), uri ?? throw Error.Null("uri"));
        public virtual void RemoveNamespace(string prefix, string uri) =>
            bindings.RemoveAll(binding => binding.Scope == scope && binding.Prefix == prefix && binding.Uri == uri);
        public virtual bool HasNamespace(string prefix) => Find(prefix)?.Scope == scope;
        public virtual string LookupNamespace(string prefix) => Find(prefix)?.Uri;
        public virtual string LookupPrefix(string uri) =>
            bindings.FindLast(binding => binding.Uri == uri && Find(binding.Prefix) == binding)?.Prefix;
        public virtual void PushScope() => scope++;

        public virtual bool PopScope()
        {
            if (scope == 0) return false;
            for (scope--; bindings[bindings.Count - 1].Scope > scope;) bindings.RemoveLast();
            return true;
        }

        public virtual IDictionary<string, string> GetNamespacesInScope(XmlNamespaceScope scope)
        {
            var found = new Dictionary<string, string>();
            foreach (Binding binding in bindings)
            {
                bool wanted = scope == XmlNamespaceScope.Local ? binding.Scope == this.scope
                    : binding.Scope >= 0 || scope == XmlNamespaceScope.All && binding.Uri == XmlUri;
                if (wanted) found[binding.Prefix] = binding.Uri;
            }
            return found;
        }

        public virtual IEnumerator GetEnumerator() =>
            bindings.FindAll(binding => Find(binding.Prefix) == binding).ConvertAll(binding => binding.Prefix)
                .GetEnumerator();

        private void Bind(string prefix, string uri) =>
            bindings.Add(new Binding { Prefix = prefix, Uri = uri, Scope = scope });

        private Binding Find(string prefix)
        {
            for (int i = bindings.Count - 1; i >= 0; i--)
                if (bindings[i].Prefix == prefix) return bindings[i];
            return null;
        }
    }

    /// A name as it is written, split once for all its uses.
    internal sealed class QualifiedName
    {
        public static readonly QualifiedName Empty = new QualifiedName("", null);

        public readonly string Text, Prefix, Local;
        /// Where the start tag is that last had an attribute of this name.
        public int SeenAt = -1;

        public QualifiedName(string text, XmlNameTable table)
        {
            Text = text;
            Prefix = table?.Add(Names.Prefix(text)) ?? Names.Prefix(text);
            Local = table?.Add(Names.Local(text)) ?? Names.Local(text);
        }
    }
}
