using System.Text;

namespace System.IO
{
    /// Standard output or error. The runtime does the encoding, locking and buffering.
    internal sealed class ConsoleWriter : TextWriter
    {
        private readonly int stream;

        public ConsoleWriter(int stream) => this.stream = stream;

        public override Encoding Encoding => Encoding.Default;
        public override void Flush() => NativeSystem.ConsoleFlush();
        public override void Write(char value) => NativeSystem.ConsoleWrite(stream, ref value, 1, 0);
        public override void Write(string value) => Write(stream, value, 0);

        public override void Write(char[] buffer, int index, int count)
        {
            Check.Range(buffer, index, count);
            NativeSystem.ConsoleWrite(stream, ref Chars.At(buffer, index), count, 0);
        }

        public override void WriteLine(string value)
        {
            if (CoreNewLine.Length == 1 && CoreNewLine[0] == '\n') Write(stream, value, 1);
            else base.WriteLine(value);
        }

        public static void Write(int stream, string text, int endLine)
        {
            text = text ?? "";
            NativeSystem.ConsoleWrite(stream, ref text.First, text.Length, endLine);
        }
    }

    internal sealed unsafe class ConsoleStream : ForwardStream
    {
        private readonly int descriptor;

        public ConsoleStream(int descriptor) => this.descriptor = descriptor;

        public override bool CanRead => descriptor == Console.StandardInput;
        public override bool CanWrite => !CanRead;
        public override void Flush() => NativeSystem.ConsoleFlush();

        public override int Read(byte[] buffer, int offset, int count)
        {
            Check.Range(buffer, offset, count);
            if (!CanRead) throw NotReadable();
            // A prompt must show before its answer is awaited.
            Flush();
            return (int)FileErrors.Check(NativeFile.Read(descriptor, ref Array.At(buffer, offset), count, -1),
                "standard input");
        }

        public override void Write(byte[] buffer, int offset, int count)
        {
            Check.Range(buffer, offset, count);
            if (!CanWrite) throw NotWritable();
            fixed (byte* bytes = buffer) NativeSystem.ConsoleWriteBytes(descriptor, bytes + offset, count);
        }
    }
}
