#define TRACE
using System;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Net;
using System.Text;
using System.Threading;

static class Program
{
    static void Main()
    {
        Trace.Listeners.Add(new ConsoleTraceListener());
        Trace.Indent();
        Trace.WriteLine("indented", "note");
        Trace.Unindent();
        Trace.WriteLineIf(false, "hidden");
        var source = new TraceSource("engine", SourceLevels.Warning);
        source.Listeners.Add(new TextWriterTraceListener(Console.Out));
        source.TraceInformation("hidden");
        source.TraceEvent(TraceEventType.Error, 7, "{0} failed", "start");

        var rang = new ManualResetEvent(false);
        using (var timer = new System.Timers.Timer(1) { AutoReset = false })
        {
            timer.Elapsed += (sender, e) => rang.Set();
            timer.Start();
            Console.WriteLine(rang.WaitOne() + " " + timer.Enabled);
        }
        Process self = Process.GetCurrentProcess();
        Console.WriteLine(self.WorkingSet64 > 1 << 20 && self.TotalProcessorTime < TimeSpan.FromHours(1));

        string path = Path.GetTempFileName();
        using (FileStream held = File.Create(path))
        {
            held.WriteByte(1);
            held.Flush();
            try { File.ReadAllText(path); }
            catch (IOException) { Console.WriteLine("in use, with " + held.Length); }
        }
        File.Delete(path);

        Console.WriteLine(new StringInfo("e\u0301\ud83d\ude00x").LengthInTextElements + " " + new UriBuilder("https", "example.org", 8, "a b") { Query = "q=1" });
        Console.WriteLine(WebUtility.HtmlEncode("<a href='é'>&") + WebUtility.HtmlDecode("&euro;&#x41;&nope;&eacute;") + WebUtility.UrlDecode(WebUtility.UrlEncode("a b/é")));
        Encoding marking = Encoding.GetEncoding("us-ascii", new EncoderReplacementFallback("[?]"), DecoderFallback.ExceptionFallback);
        Console.WriteLine(marking.GetString(marking.GetBytes("né")) + Encoding.GetEncoding("iso-8859-1").GetString(new byte[] { 0xE9 }));
        try { marking.GetString(new byte[] { 65, 200 }); }
        catch (DecoderFallbackException error) { Console.WriteLine(error.BytesUnknown[0]); }
    }
}
