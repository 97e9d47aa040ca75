using System.IO;

namespace System.Xml
{
    /// One element of another reader, which is left on that element's end.
    internal sealed partial class SubtreeReader : XmlReader
    {
        private readonly int top;
        private ReadState state;

        public SubtreeReader(XmlReader inner)
        {
            this.inner = inner;
            top = inner.Depth;
        }

        public override XmlNodeType NodeType => state == ReadState.Interactive ? inner.NodeType : XmlNodeType.None;
        public override int Depth => inner.Depth - top;
        public override ReadState ReadState => state;

        public override bool Read()
        {
            inner.MoveToElement();
            if (state == ReadState.Initial) state = ReadState.Interactive;
            else if (state != ReadState.Interactive) return false;
            else if (Depth == 0 && (IsEmptyElement || NodeType == XmlNodeType.EndElement) || !inner.Read())
                state = ReadState.EndOfFile;
            return !EOF;
        }

        public override void Close()
        {
            while (Read()) { }
            state = ReadState.Closed;
        }
    }

    /// Reads the node as it was when the reader was made.
    public partial class XmlNodeReader : XmlReader
    {
        public XmlNodeReader(XmlNode node)
        {
            var settings = new XmlReaderSettings
                { ConformanceLevel = ConformanceLevel.Fragment, DtdProcessing = DtdProcessing.Parse };
            inner = Create(new StringReader((node ?? throw Error.Null("node")).OuterXml), settings);
        }

        public override XmlNodeType NodeType => inner.NodeType;
        public override int Depth => inner.Depth;
        public override ReadState ReadState => inner.ReadState;
        public override bool Read() => inner.Read();
        public override void Close() => inner.Close();
    }
}
