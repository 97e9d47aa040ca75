namespace System.Xml
{
    public enum XmlNodeType
    {
        None, Element, Attribute, Text, CDATA, EntityReference, Entity, ProcessingInstruction, Comment, Document,
        DocumentType, DocumentFragment, Notation, Whitespace, SignificantWhitespace, EndElement, EndEntity,
            XmlDeclaration,
    }

    [Serializable]
    public class XmlException : SystemException
    {
        public XmlException() : this("An XML error has occurred.") { }
        public XmlException(string message) : base(message) { }
        public XmlException(string message, Exception innerException) : base(message, innerException) { }

        public XmlException(string message, Exception innerException, int lineNumber, int linePosition)
            : base(message + " Line " + lineNumber + ", position " + linePosition + ".", innerException)
        {
            LineNumber = lineNumber;
            LinePosition = linePosition;
        }

        public int LineNumber { get; }
        public int LinePosition { get; }
        public string SourceUri { get; internal set; }
    }

    [Serializable]
    public class XmlQualifiedName
    {
        public static readonly XmlQualifiedName Empty = new XmlQualifiedName();

        public XmlQualifiedName() : this("") { }
        public XmlQualifiedName(string name) : this(name, "") { }

        public XmlQualifiedName(string name, string ns)
        {
            Name = name ?? "";
            Namespace = ns ?? "";
        }

        public string Name { get; }
        public string Namespace { get; }
        public bool IsEmpty => this == Empty;

        public static bool operator ==(XmlQualifiedName a, XmlQualifiedName b) =>
            a?.Name == b?.Name && a?.Namespace == b?.Namespace;
        public static bool operator !=(XmlQualifiedName a, XmlQualifiedName b) => !(a == b);
        public override bool Equals(object other) => this == other as XmlQualifiedName;
        public override int GetHashCode() => Name.GetHashCode();
        public override string ToString() => ToString(Name, Namespace);
        public static string ToString(string name, string ns) => Names.Qualify(ns, name);
    }

    /// Programs set a resolver to null so that nothing external is opened. Here nothing ever is.
    public abstract class XmlResolver
    {
        public abstract object GetEntity(Uri absoluteUri, string role, Type ofObjectToReturn);
    }

    internal static class Names
    {
        public static bool IsPart(char c) =>
            c < 128 ? ((c < 64 ? 0x07FF600000000000UL : 0x07FFFFFE87FFFFFEUL) >> c & 1) != 0 : c >= 0xB7;
        public static bool IsStart(char c) => c < 128 ? c >= ':' && IsPart(c) : c >= 0xC0;
        public static bool IsSpace(char c) => c == ' ' || c == '\n' || c == '\t' || c == '\r';
        public static bool IsLegal(int c) => c >= ' ' ? c != 0xFFFE && c != 0xFFFF && c <= 0x10FFFF : IsSpace((char)c);
        public static string Prefix(string name) => name.Substring(0, Math.Max(0, name.IndexOf(':')));
        public static string Local(string name) => name.Substring(name.IndexOf(':') + 1);
        public static string Qualify(string prefix, string local) =>
            string.IsNullOrEmpty(prefix) ? local : prefix + ":" + local;
        public static bool IsDeclaration(string name) =>
            name.First == 'x' && (name == "xmlns" || name.StartsWith("xmlns:"));
        public static bool IsName(string name)
        {
            foreach (char c in name ?? throw Error.Null("name"))
                if (!IsPart(c)) return false;
            return IsStart(name.First);
        }

        public static string Checked(string name) =>
            IsName(name) ? name : throw new XmlException("'" + name + "' is not a valid XML name.");
    }
}
