using System.Collections.Generic;
using System.IO;
using System.Text;

namespace System.Xml
{
    public class XmlTextWriter : XmlWriter
    {
        private sealed class Level
        {
            public string Name;

            // Once an element has text, adding white space to it would change it.
            public bool HasText, HasChildren;
        }

        private readonly TextWriter output;
        private readonly bool closesOutput = true;
        private readonly List<Level> levels = new List<Level> { new Level() };
        private readonly XmlNamespaceManager scopes = new XmlNamespaceManager(null);

        // The namespaces that the open tag needs, unless its attributes declare them.
        private readonly Dictionary<string, string> undeclared = new Dictionary<string, string>();
        private readonly string indentText, newLine;
        private bool inTag, declarationDue, declarationBarred, closed;
        private string attributeName;
        private readonly StringBuilder attributeValue = new StringBuilder();
        internal bool NamesEncoding = true;

        public XmlTextWriter(TextWriter w)
        {
            output = w ?? throw Error.Null("w");
            newLine = w.NewLine;
        }

        public XmlTextWriter(Stream w, Encoding encoding) : this(new StreamWriter(w, encoding ?? Encoding.Default)) =>
            NamesEncoding = encoding != null;
        public XmlTextWriter(string filename, Encoding encoding) : this(File.Create(filename), encoding) { }

        internal XmlTextWriter(TextWriter output, XmlWriterSettings settings, bool closesOutput) : this(output)
        {
            settings = settings ?? new XmlWriterSettings();
            this.closesOutput = closesOutput;
            Formatting = settings.Indent ? Formatting.Indented : Formatting.None;
            indentText = settings.IndentChars;
            newLine = settings.NewLineChars;
            declarationBarred = settings.OmitXmlDeclaration;
            declarationDue = settings.ConformanceLevel == ConformanceLevel.Document;
        }

        public Formatting Formatting { get; set; }
        public int Indentation { get; set; } = 2;
        public char IndentChar { get; set; } = ' ';
        private Level Top => levels[levels.Count - 1];

        public override void WriteStartDocument() => Declare(null);
        public override void WriteStartDocument(bool standalone) =>
            Declare(standalone ? " standalone=\"yes\"" : " standalone=\"no\"");

        public override void WriteEndDocument()
        {
            while (levels.Count > 1) WriteEndElement();
        }

        public override void WriteStartElement(string prefix, string localName, string ns)
        {
            prefix = prefix ?? (ns == null ? "" : scopes.LookupPrefix(ns) ?? "");
            string name = Names.Checked(Names.Qualify(prefix, localName));
            WriteNode("<" + name);
            levels.Add(new Level { Name = name, HasText = Top.HasText });
            scopes.PushScope();
            Require(prefix, ns);
            inTag = true;
        }

        public override void WriteEndElement() => EndElement(false);
        public override void WriteFullEndElement() => EndElement(true);

        public override void WriteStartAttribute(string prefix, string localName, string ns)
        {
            if (attributeName != null) WriteEndAttribute();
            if (!inTag) throw Error.InvalidOperation("An attribute can only be written in a start tag.");
            if (!string.IsNullOrEmpty(ns) && ns != XmlNamespaceManager.XmlnsUri)
            {
                if (string.IsNullOrEmpty(prefix)) prefix = scopes.LookupPrefix(ns);
                if (string.IsNullOrEmpty(prefix)) prefix = "d" + (levels.Count - 1) + "p" + (undeclared.Count + 1);
                Require(prefix, ns);
            }
            attributeName = Names.Checked(Names.Qualify(prefix, localName));
        }

        public override void WriteEndAttribute()
        {
            string name = attributeName ?? throw Error.InvalidOperation("No attribute has been started."),
                value = attributeValue.ToString();
            output.Write(" " + name + "=\"" + value + "\"");
            attributeName = null;
            attributeValue.Clear();
            if (!Names.IsDeclaration(name)) return;
            string prefix = name == "xmlns" ? "" : Names.Local(name);
            if (!undeclared.Remove(prefix)) scopes.AddNamespace(prefix, value);
        }

        public override void WriteString(string text) => WriteRaw(Escape(text ?? "", attributeName != null));
        public override void WriteWhitespace(string ws) =>
            WriteRaw(string.IsNullOrWhiteSpace(ws) ? ws
            : throw Error.Argument("Only white space characters should be used."));
        public override void WriteCData(string text) =>
            WriteRaw("<![CDATA[" + text?.Replace("]]>", "]]]]><![CDATA[>") + "]]>");
        public override void WriteComment(string text) =>
            WriteNode("<!--" + Without(text, "--") + (text != null && text.EndsWith("-") ? " -->" : "-->"));

        public override void WriteProcessingInstruction(string name, string text)
        {
            if (name == "xml") declarationDue = false;
            if (name != "xml" || !declarationBarred)
                WriteNode("<?" + Names.Checked(name) + " " + Without(text, "?>") + "?>");
        }

        public override void WriteRaw(string data)
        {
            if (attributeName != null)
            {
                attributeValue.Append(data);
                return;
            }
            CloseTag(">");
            Top.HasText = true;
            output.Write(data);
        }

        public override void Flush() => output.Flush();

        public override void Close()
        {
            if (closed) return;
            closed = true;
            WriteEndDocument();
            if (closesOutput) output.Close();
            else output.Flush();
        }

        /// Markup that may go on a line of its own.
        internal void WriteNode(string markup)
        {
            if (declarationDue) Declare(null);
            CloseTag(">");
            if (levels.Count > 1 || Top.HasChildren) BreakLine(levels.Count - 1);
            Top.HasChildren = true;
            output.Write(markup);
        }

        private static string Without(string text, string ending) =>
            text != null && text.Contains(ending) ? throw Error.Argument("The text may not contain '" + ending + "'.")
            : text;

        internal static string Escape(string text, bool inAttribute)
        {
            var escaped = new StringBuilder(text.Length);
            foreach (char c in text)
            {
                if (c == '<' || c == '>' || c == '&') escaped.Append(c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;");
                else if (c == '"' && inAttribute) escaped.Append("&quot;");
                else if (c < ' ' && (inAttribute || !Names.IsSpace(c)))
                    escaped.Append("&#x" + ((int)c).ToString("X") + ";");
                else escaped.Append(c);
            }
            return escaped.ToString();
        }

        private void Declare(string standalone) =>
            WriteProcessingInstruction("xml",
            "version=\"1.0\"" + (NamesEncoding ? " encoding=\"" + output.Encoding.WebName + "\"" : "") + standalone);

        private void Require(string prefix, string ns)
        {
            if (ns != null && scopes.LookupNamespace(prefix) != ns)
                scopes.AddNamespace(prefix, undeclared[prefix] = ns);
        }

        private void CloseTag(string ending)
        {
            if (attributeName != null) WriteEndAttribute();
            if (!inTag) return;
            foreach (KeyValuePair<string, string> needed in undeclared)
                output.Write(" xmlns" + (needed.Key.Length > 0 ? ":" : "") + needed.Key + "=\""
                    + Escape(needed.Value, true) + "\"");
            undeclared.Clear();
            output.Write(ending);
            inTag = false;
        }

        private void EndElement(bool full)
        {
            if (levels.Count == 1) throw Error.InvalidOperation("There was no XML start tag open.");
            bool brief = inTag && !full;
            CloseTag(brief ? " />" : ">");
            if (Top.HasChildren) BreakLine(levels.Count - 2);
            if (!brief) output.Write("</" + Top.Name + ">");
            levels.RemoveAt(levels.Count - 1);
            scopes.PopScope();
        }

        private void BreakLine(int depth)
        {
            if (Formatting == Formatting.None || Top.HasText) return;
            output.Write(newLine);
            for (int i = 0; i < depth; i++) output.Write(indentText ?? new string(IndentChar, Indentation));
        }
    }
}
