using System;
using System.ComponentModel;
using System.Diagnostics;
using System.IO;
using System.IO.Compression;
using System.Linq;
using System.Text;

static class Program
{
    static byte[] Pack(byte[] data, Func<Stream, Stream> wrap)
    {
        var packed = new MemoryStream();
        using (Stream stream = wrap(packed))
            for (int i = 0; i < data.Length; i += 1000) stream.Write(data, i, Math.Min(1000, data.Length - i));
        return packed.ToArray();
    }

    static Process Shell(string script) => Process.Start(new ProcessStartInfo("/bin/sh", "-c \"" + script + "\"")
    {
        UseShellExecute = false, RedirectStandardInput = true, RedirectStandardOutput = true,
    });

    static void Main()
    {
        string text = string.Join(" ", Enumerable.Range(0, 30000));
        byte[] data = Encoding.ASCII.GetBytes(text);
        byte[] deflated = Pack(data, inner => new DeflateStream(inner, CompressionMode.Compress));
        byte[] zipped = Pack(data, inner => new GZipStream(inner, CompressionLevel.Fastest));
        Console.WriteLine(deflated.Length < data.Length / 2);
        Console.WriteLine(new StreamReader(new DeflateStream(new MemoryStream(deflated), CompressionMode.Decompress)).ReadToEnd() == text);
        Console.WriteLine(new StreamReader(new GZipStream(new MemoryStream(zipped), CompressionMode.Decompress)).ReadToEnd() == text);
        zipped[zipped.Length - 6]++;
        try { new GZipStream(new MemoryStream(zipped), CompressionMode.Decompress).CopyTo(Stream.Null); }
        catch (Exception error) when (error is IOException || error is InvalidDataException) { Console.WriteLine("damaged"); }

        Environment.SetEnvironmentVariable("GREETING", "hello");
        using (Process child = Shell("read name; echo $GREETING \\\"a  b\\\" $name; exit 3"))
        {
            child.StandardInput.WriteLine("world");
            Console.Write(child.StandardOutput.ReadToEnd());
            child.WaitForExit();
            Console.WriteLine(child.ExitCode);
        }
        using (Process stuck = Shell("read line"))
        {
            Console.WriteLine(stuck.WaitForExit(10));
            stuck.Kill();
            Console.WriteLine(stuck.WaitForExit(60000));
        }
        try { Process.Start(new ProcessStartInfo("/no/such/program") { UseShellExecute = false }); }
        catch (Win32Exception error) { Console.WriteLine(error.NativeErrorCode); }
    }
}
