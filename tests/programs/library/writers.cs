// not on Mono: it empties a file before refusing to open it, and OutputEncoding undoes SetOut.
using System;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading.Tasks;

static class Program
{
    static string Outcome(Action action)
    {
        try { action(); }
        catch (IOException) { return "refused"; }
        return "done";
    }

    static void Main()
    {
        // Writes that nobody awaits keep their order.
        string[] numbers = Enumerable.Range(0, 300).Select(n => n + " ").ToArray();
        var text = new StringWriter();
        foreach (string number in numbers) text.WriteAsync(number);
        Console.WriteLine(text.ToString() == string.Concat(numbers));
        var memory = new MemoryStream();
        foreach (byte[] bytes in numbers.Select(Encoding.ASCII.GetBytes)) memory.WriteAsync(bytes, 0, bytes.Length);
        Console.WriteLine(Encoding.ASCII.GetString(memory.ToArray()) == string.Concat(numbers));
        var slow = new Pipe();
        Task.WaitAll(numbers.Select(Encoding.ASCII.GetBytes).Select(bytes => slow.WriteAsync(bytes, 0, bytes.Length)).ToArray());
        Console.WriteLine(slow.Text.ToString() == string.Concat(numbers));
        Console.Out.WriteLineAsync("before");
        Console.WriteLine("after");
        memory.Close();
        try { memory.WriteAsync(new byte[1], 0, 1).GetAwaiter().GetResult(); }
        catch (ObjectDisposedException) { Console.WriteLine("closed"); }

        // A second writer would overwrite the first one's bytes, so both must allow it.
        string path = Path.GetTempFileName();
        using (var log = new StreamWriter(path, true) { AutoFlush = true })
        {
            log.Write("kept");
            Console.WriteLine(Outcome(() => File.AppendAllText(path, "lost")) + " " + Outcome(() => File.WriteAllText(path, "")));
        }
        Console.WriteLine(Outcome(() => File.AppendAllText(path, " and more")) + " " + File.ReadAllText(path));
        using (new FileStream(path, FileMode.Open, FileAccess.Write, FileShare.ReadWrite))
            Console.WriteLine(Outcome(() => new FileStream(path, FileMode.Truncate, FileAccess.Write, FileShare.ReadWrite).Close())
                + " " + Outcome(() => File.WriteAllText(path, "x")) + " " + new FileInfo(path).Length);
        File.Delete(path);

        TextWriter console = Console.Out, captured = new StringWriter();
        Console.SetOut(captured);
        Console.OutputEncoding = new UTF8Encoding(false);
        Console.Write("captured");
        Console.SetOut(console);
        Console.WriteLine("[" + captured + "]");
    }

    class Pipe : Stream
    {
        public readonly StringBuilder Text = new StringBuilder();
        public override bool CanRead => false;
        public override bool CanWrite => true;
        public override bool CanSeek => false;
        public override long Length => throw new NotSupportedException();
        public override long Position { get => throw new NotSupportedException(); set => throw new NotSupportedException(); }
        public override long Seek(long offset, SeekOrigin origin) => throw new NotSupportedException();
        public override void SetLength(long value) => throw new NotSupportedException();
        public override int Read(byte[] buffer, int offset, int count) => throw new NotSupportedException();
        public override void Flush() { }

        public override void Write(byte[] buffer, int offset, int count)
        {
            if (buffer[0] == '0') System.Threading.Thread.Sleep(30);
            Text.Append(Encoding.ASCII.GetString(buffer, offset, count));
        }
    }
}
