using System;
using System.Globalization;
using System.IO;
using System.Text;
using System.Xml;

// Text that must come through unchanged, or mean the same, when it is read or written.
static class Program
{
    static void Show(params object[] values) => Console.WriteLine(string.Join(" ", values));

    static void Main()
    {
        foreach (string name in "pt-BR ru-RU nl-NL sv-SE lt-LT tr-TR es-MX en-ZA ko-KR".Split(' '))
            Show(name, 1234.5.ToString(new CultureInfo(name)), new CultureInfo(name).NumberFormat.CurrencySymbol);
        foreach (string name in "pt-BR en-AU nl-NL pl-PL en-US".Split(' '))
            Show(name, DateTime.Parse("03/04/2021", new CultureInfo(name)).Month);
        Show(decimal.Parse("1,5", new CultureInfo("pt-BR")), decimal.Parse("1.5", new CultureInfo("es-MX")));

        CultureInfo plain = CultureInfo.InvariantCulture;
        foreach (string moment in new[] { "0001-01-01T00:00:00+01:00", "2020-01-01T00:00:00+14:30", "2020-01-01T00:00:00+14:00" })
            Show(DateTimeOffset.TryParse(moment, plain, DateTimeStyles.None, out DateTimeOffset parsed));
        foreach (string moment in new[] { "10:00 2020-03-04", "10:00:00 04-Mar-2020", "2020-03-04-05:00", "2020-03-04+02:00", "10:00 -05:00" })
            Show(DateTimeOffset.Parse(moment, plain, DateTimeStyles.AssumeUniversal).ToString(moment.Length > 12 ? "o" : "HH zzz"));

        Show(Uri.UnescapeDataString("caf%E9 caf%C3%A9 %C3"), new Uri("http://host/caf%E9%20x").ToString());
        var outside = new Uri("http://host/public/%2e%2E/secret%2Fx");
        Show(outside.AbsolutePath, new Uri("http://host/public/").IsBaseOf(outside));
        Show(new Uri("http://127.example.org/").IsLoopback, new Uri("http://127.0.0.2/").IsLoopback);

        var document = new XmlDocument();
        document.LoadXml("<a> <b xml:space='preserve'> <c> </c><d xml:space='default'> <e/></d></b> </a>");
        Show(document.OuterXml, document.DocumentElement.FirstChild.FirstChild.NodeType, document.SelectNodes("//text()").Count);
        XmlReader reader = XmlReader.Create(new StringReader("<a xml:space='preserve'> </a>"), new XmlReaderSettings { IgnoreWhitespace = true });
        reader.MoveToContent();
        Show("[" + reader.ReadElementContentAsString() + "]");

        reader = XmlReader.Create(new StringReader("<a b='1 &amp; 2'>text<c/></a>"));
        reader.MoveToContent();
        reader.MoveToFirstAttribute();
        Show(reader.ReadOuterXml(), reader.ReadInnerXml());
        reader.Read();
        Show("[" + reader.ReadOuterXml() + "]", reader.Name);

        var bytes = new MemoryStream();
        using (XmlWriter writer = XmlWriter.Create(bytes, new XmlWriterSettings { Encoding = Encoding.ASCII, OmitXmlDeclaration = true }))
        {
            writer.WriteStartElement("a");
            writer.WriteAttributeString("b", "é");
            writer.WriteString("€ \U0001F600?");
        }
        Show(Encoding.ASCII.GetString(bytes.ToArray()));
    }
}
