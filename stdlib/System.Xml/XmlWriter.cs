using System.IO;
using System.Text;

namespace System.Xml
{
    public enum Formatting { None, Indented }

    public enum ConformanceLevel { Auto, Fragment, Document }

    public enum NewLineHandling { Replace, Entitize, None }

    public enum WriteState { Start, Prolog, Element, Attribute, Content, Closed, Error }

    public sealed class XmlWriterSettings
    {
        public bool Indent { get; set; }
        public string IndentChars { get; set; } = "  ";
        public string NewLineChars { get; set; } = "\n";
        public bool OmitXmlDeclaration { get; set; }
        public bool CloseOutput { get; set; }
        public bool NewLineOnAttributes { get; set; }
        public NewLineHandling NewLineHandling { get; set; }
        public bool CheckCharacters { get; set; } = true;
        public Encoding Encoding { get; set; } = Encoding.UTF8;
        public ConformanceLevel ConformanceLevel { get; set; } = ConformanceLevel.Document;

        public XmlWriterSettings Clone() => (XmlWriterSettings)MemberwiseClone();
    }

    public abstract class XmlWriter : IDisposable
    {
        public static XmlWriter Create(string outputFileName) => Create(outputFileName, null);
        public static XmlWriter Create(Stream output) => Create(output, null);
        public static XmlWriter Create(TextWriter output) => Create(output, null);
        public static XmlWriter Create(StringBuilder output) => Create(output, null);
        public static XmlWriter Create(string outputFileName, XmlWriterSettings settings) =>
            new XmlTextWriter(new StreamWriter(outputFileName, false, settings?.Encoding ?? Encoding.UTF8), settings,
            true);
        public static XmlWriter Create(Stream output, XmlWriterSettings settings) =>
            Create(new StreamWriter(output, settings?.Encoding ?? Encoding.UTF8), settings);
        public static XmlWriter Create(StringBuilder output, XmlWriterSettings settings) =>
            Create(new StringWriter(output), settings);
        public static XmlWriter Create(TextWriter output, XmlWriterSettings settings) =>
            new XmlTextWriter(output, settings, settings != null && settings.CloseOutput);

        public virtual XmlWriterSettings Settings => null;
        public abstract WriteState WriteState { get; }

        public abstract void WriteStartDocument();
        public abstract void WriteStartDocument(bool standalone);
        public abstract void WriteEndDocument();
        public abstract void WriteStartElement(string prefix, string localName, string ns);
        public abstract void WriteEndElement();
        public abstract void WriteFullEndElement();
        public abstract void WriteStartAttribute(string prefix, string localName, string ns);
        public abstract void WriteEndAttribute();
        public abstract void WriteString(string text);
        public abstract void WriteWhitespace(string ws);
        public abstract void WriteRaw(string data);
        public abstract void WriteCData(string text);
        public abstract void WriteComment(string text);
        public abstract void WriteProcessingInstruction(string name, string text);
        public abstract void WriteDocType(string name, string pubid, string sysid, string subset);
        public abstract void WriteEntityRef(string name);
        public abstract void WriteCharEntity(char ch);
        public abstract void WriteChars(char[] buffer, int index, int count);
        public abstract void WriteRaw(char[] buffer, int index, int count);
        public abstract void WriteBase64(byte[] buffer, int index, int count);
        public abstract string LookupPrefix(string ns);
        public abstract void Flush();
        public virtual void Close() { }
        public void Dispose() => Dispose(true);
        protected virtual void Dispose(bool disposing) => Close();
        public virtual void WriteValue(string value) => WriteString(value);
        public virtual void WriteValue(bool value) => WriteString(XmlConvert.ToString(value));
        public virtual void WriteValue(int value) => WriteString(XmlConvert.ToString(value));
        public virtual void WriteValue(long value) => WriteString(XmlConvert.ToString(value));
        public virtual void WriteValue(double value) => WriteString(XmlConvert.ToString(value));
        public virtual void WriteValue(decimal value) => WriteString(XmlConvert.ToString(value));
        public virtual void WriteValue(float value) => WriteString(XmlConvert.ToString(value));
        public virtual void WriteValue(DateTime value) => WriteValue((object)value);
        public virtual void WriteValue(DateTimeOffset value) => WriteValue((object)value);
        public virtual void WriteValue(object value) =>
            WriteString(XmlConvert.Write(value ?? throw Error.Null("value"))
                ?? throw Error.InvalidCast(value.GetType().Name, "String"));
        public virtual void WriteName(string name) => WriteString(Names.Checked(name));
        public virtual void WriteQualifiedName(string localName, string ns) =>
            WriteString(Names.Qualify(string.IsNullOrEmpty(ns) ? "" : LookupPrefix(ns)
                ?? throw Error.Argument("The '" + ns + "' namespace is not defined."), localName));
        public virtual void WriteBinHex(byte[] buffer, int index, int count) =>
            WriteString(BitConverter.ToString(buffer, index, count).Replace("-", ""));

        public virtual void WriteAttributes(XmlReader reader, bool defattr)
        {
            bool onElement = reader.NodeType != XmlNodeType.Attribute;
            for (bool more = !onElement || reader.MoveToFirstAttribute(); more; more = reader.MoveToNextAttribute())
                WriteAttributeString(reader.Prefix, reader.LocalName, reader.NamespaceURI, reader.Value);
            if (onElement) reader.MoveToElement();
        }

        /// Copies the reader's node with all that it holds, or everything if the reader has not started.
        public virtual void WriteNode(XmlReader reader, bool defattr)
        {
            bool everything = (reader ?? throw Error.Null("reader")).NodeType == XmlNodeType.None;
            var document = new XmlDocument { PreserveWhitespace = true };
            do document.ReadNode(reader)?.WriteTo(this);
            while (everything && reader.NodeType != XmlNodeType.None);
        }
        public void WriteStartElement(string localName) => WriteStartElement(null, localName, null);
        public void WriteStartElement(string localName, string ns) => WriteStartElement(null, localName, ns);
        public void WriteElementString(string localName, string value) =>
            WriteElementString(null, localName, null, value);
        public void WriteElementString(string localName, string ns, string value) =>
            WriteElementString(null, localName, ns, value);

        public void WriteElementString(string prefix, string localName, string ns, string value)
        {
            WriteStartElement(prefix, localName, ns);
            if (!string.IsNullOrEmpty(value)) WriteString(value);
            WriteEndElement();
        }

        public void WriteStartAttribute(string localName) => WriteStartAttribute(null, localName, null);
        public void WriteStartAttribute(string localName, string ns) => WriteStartAttribute(null, localName, ns);
        public void WriteAttributeString(string localName, string value) =>
            WriteAttributeString(null, localName, null, value);
        public void WriteAttributeString(string localName, string ns, string value) =>
            WriteAttributeString(null, localName, ns, value);

        public void WriteAttributeString(string prefix, string localName, string ns, string value)
        {
            WriteStartAttribute(prefix, localName, ns);
            if (!string.IsNullOrEmpty(value)) WriteString(value);
            WriteEndAttribute();
        }
    }
}
