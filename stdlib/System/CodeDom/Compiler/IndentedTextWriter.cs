using System.Globalization;
using System.IO;
using System.Text;

namespace System.CodeDom.Compiler
{
    public class IndentedTextWriter : TextWriter
    {
        public const string DefaultTabString = "    ";

        private readonly string tab;
        private int indent;
        private bool atLineStart;

        public IndentedTextWriter(TextWriter writer) : this(writer, DefaultTabString) { }

        public IndentedTextWriter(TextWriter writer, string tabString) : base(CultureInfo.InvariantCulture)
        {
            InnerWriter = writer;
            tab = tabString;
        }

        public TextWriter InnerWriter { get; }
        public int Indent { get => indent; set => indent = Math.Max(value, 0); }
        public override Encoding Encoding => InnerWriter.Encoding;
        public override string NewLine { get => InnerWriter.NewLine; set => InnerWriter.NewLine = value; }

        public override void Close() => InnerWriter.Close();
        public override void Flush() => InnerWriter.Flush();
        public override void Write(char value) => Write(value.ToString());

        public override void Write(string s)
        {
            OutputTabs();
            InnerWriter.Write(s);
        }

        public override void WriteLine() => WriteLine("");

        public override void WriteLine(string s)
        {
            OutputTabs();
            InnerWriter.WriteLine(s);
            atLineStart = true;
        }

        public void WriteLineNoTabs(string s) => InnerWriter.WriteLine(s);

        protected virtual void OutputTabs()
        {
            for (int i = 0; atLineStart && i < indent; i++) InnerWriter.Write(tab);
            atLineStart = false;
        }
    }

    [AttributeUsage(AttributeTargets.All, Inherited = false)]
    public sealed class GeneratedCodeAttribute : Attribute
    {
        public GeneratedCodeAttribute(string tool, string version)
        {
            Tool = tool;
            Version = version;
        }

        public string Tool { get; }
        public string Version { get; }
    }
}
