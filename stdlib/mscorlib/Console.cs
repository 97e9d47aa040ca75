using System.IO;
using System.Text;

namespace System
{
    public static partial class Console
    {
        internal const int StandardInput = 0, StandardOutput = 1, StandardError = 2;

        // Until a program asks for or replaces Out, text goes straight to the runtime.
        private static TextWriter output, error;
        private static TextReader input;
        private static Encoding inputEncoding, outputEncoding;
        private static ConsoleColor? foreground, background;
        private static string title;

        private static bool cursorHidden, outputReplaced, errorReplaced;

        public static TextWriter Out => output ?? (output = new ConsoleWriter(StandardOutput));
        public static TextWriter Error => error ?? (error = new ConsoleWriter(StandardError));
        public static TextReader In =>
            input ?? (input = TextReader.Synchronized(new StreamReader(OpenStandardInput(), InputEncoding, false)));
        public static bool IsInputRedirected => NativeSystem.IsTerminal(StandardInput) == 0;
        public static bool IsOutputRedirected => NativeSystem.IsTerminal(StandardOutput) == 0;
        public static bool IsErrorRedirected => NativeSystem.IsTerminal(StandardError) == 0;

        public static Encoding InputEncoding
        {
            get => inputEncoding ?? Encoding.Default;
            set
            {
                inputEncoding = value ?? throw System.Error.Null("value");
                input = null;
            }
        }

        public static Encoding OutputEncoding
        {
            get => outputEncoding ?? Encoding.Default;
            set
            {
                outputEncoding = value ?? throw System.Error.Null("value");
                if (!outputReplaced) output = Writer(StandardOutput);
                if (!errorReplaced) error = Writer(StandardError);
            }
        }

        public static ConsoleColor ForegroundColor { get => foreground
            ?? ConsoleColor.Gray; set => foreground = Paint(value, 30); }
        public static ConsoleColor BackgroundColor { get => background
            ?? ConsoleColor.Black; set => background = Paint(value, 40); }

        public static void ResetColor()
        {
            foreground = background = null;
            Control("\u001b[0m");
        }

        public static void Clear() => Control("\u001b[H\u001b[2J");
        public static void Beep() => Control("\a");

        public static void SetCursorPosition(int left, int top) =>
            Control("\u001b[" + (top + 1) + ";" + (left + 1) + "H");

        public static int WindowWidth => NativeSystem.TerminalSize() >> 16;

        public static int WindowHeight => NativeSystem.TerminalSize() & 0xFFFF;

        public static int BufferWidth => WindowWidth;

        public static int BufferHeight => WindowHeight;

        public static string Title { get => title ?? ""; set => Control("\u001b]0;" + (title = value) + "\a"); }

        public static bool CursorVisible { get => !cursorHidden; set =>
            Control((cursorHidden = !value) ? "\u001b[?25l" : "\u001b[?25h"); }

        public static ConsoleKeyInfo ReadKey() => ReadKey(false);

        public static ConsoleKeyInfo ReadKey(bool intercept)
        {
            if (IsInputRedirected)
                throw System.Error.InvalidOperation(
                    "Cannot read keys when console input has been redirected. Try Console.Read.");
            var bytes = new byte[16];
            ConsoleKeyInfo key =
                ConsoleKeyInfo.Decode(
                Encoding.UTF8.GetString(bytes, 0, NativeSystem.ReadKey(ref bytes[0], bytes.Length)));
            if (!intercept && key.KeyChar != 0) Write(key.Key == ConsoleKey.Enter ? '\n' : key.KeyChar);
            return key;
        }

        public static void SetOut(TextWriter newOut)
        {
            output = TextWriter.Synchronized(newOut);
            outputReplaced = true;
        }

        public static void SetError(TextWriter newError)
        {
            error = TextWriter.Synchronized(newError);
            errorReplaced = true;
        }

        public static void SetIn(TextReader newIn) => input = TextReader.Synchronized(newIn);
        public static Stream OpenStandardInput() => new ConsoleStream(StandardInput);
        public static Stream OpenStandardInput(int bufferSize) => OpenStandardInput();
        public static Stream OpenStandardOutput() => new ConsoleStream(StandardOutput);
        public static Stream OpenStandardOutput(int bufferSize) => OpenStandardOutput();
        public static Stream OpenStandardError() => new ConsoleStream(StandardError);
        public static Stream OpenStandardError(int bufferSize) => OpenStandardError();
        public static int Read() => In.Read();
        public static string ReadLine() => In.ReadLine();

        public static void WriteLine() => WriteLine("");

        public static void Write(string value)
        {
            if (output == null) ConsoleWriter.Write(StandardOutput, value, 0);
            else output.Write(value);
        }

        public static void Write(object value) =>
            Write(value is IFormattable formattable ? formattable.ToString(null, Provider) : value?.ToString());
        public static void Write(bool value) => Write(value.ToString());
        public static void Write(char value) => Write(value.ToString());
        public static void Write(char[] buffer) => Write(new string(buffer));
        public static void Write(char[] buffer, int index, int count) => Write(new string(buffer, index, count));
        public static void Write(int value) => Write((long)value);
        public static void Write(uint value) => Write(value.ToString());
        public static void Write(long value) => Write(output == null ? value.ToString() : value.ToString(Provider));
        public static void Write(ulong value) => Write(value.ToString());
        public static void Write(float value) => Write(value.ToString(Provider));
        public static void Write(double value) => Write(value.ToString(Provider));
        public static void Write(decimal value) => Write(value.ToString(Provider));
        public static void Write(string format, object arg0) => Write(string.Format(Provider, format, arg0));
        public static void Write(string format, object arg0, object arg1) =>
            Write(string.Format(Provider, format, arg0, arg1));
        public static void Write(string format, object arg0, object arg1, object arg2) =>
            Write(string.Format(Provider, format, arg0, arg1, arg2));
        public static void Write(string format, params object[] arg) =>
            Write(string.Format(Provider, format, arg ?? new object[2]));

        public static void WriteLine(string value)
        {
            if (output == null) ConsoleWriter.Write(StandardOutput, value, 1);
            else output.WriteLine(value);
        }

        public static void WriteLine(object value) =>
            WriteLine(value is IFormattable formattable ? formattable.ToString(null, Provider) : value?.ToString());
        public static void WriteLine(bool value) => WriteLine(value.ToString());
        public static void WriteLine(char value) => WriteLine(value.ToString());
        public static void WriteLine(char[] buffer) => WriteLine(new string(buffer));
        public static void WriteLine(char[] buffer, int index, int count) =>
            WriteLine(new string(buffer, index, count));
        public static void WriteLine(int value) => WriteLine((long)value);
        public static void WriteLine(uint value) => WriteLine(value.ToString());
        public static void WriteLine(long value) =>
            WriteLine(output == null ? value.ToString() : value.ToString(Provider));
        public static void WriteLine(ulong value) => WriteLine(value.ToString());
        public static void WriteLine(float value) => WriteLine(value.ToString(Provider));
        public static void WriteLine(double value) => WriteLine(value.ToString(Provider));
        public static void WriteLine(decimal value) => WriteLine(value.ToString(Provider));
        public static void WriteLine(string format, object arg0) => WriteLine(string.Format(Provider, format, arg0));
        public static void WriteLine(string format, object arg0, object arg1) =>
            WriteLine(string.Format(Provider, format, arg0, arg1));
        public static void WriteLine(string format, object arg0, object arg1, object arg2) =>
            WriteLine(string.Format(Provider, format, arg0, arg1, arg2));
        public static void WriteLine(string format, params object[] arg) =>
            WriteLine(string.Format(Provider, format, arg ?? new object[2]));

        private static IFormatProvider Provider => output?.FormatProvider;
        private static TextWriter Writer(int stream) =>
            outputEncoding is UTF8Encoding ? new ConsoleWriter(stream)
            : TextWriter.Synchronized(
            new StreamWriter(new ConsoleStream(stream), outputEncoding) { AutoFlush = true, PreambleWritten = true });

        private static ConsoleColor Paint(ConsoleColor color, int firstCode)
        {
            int bits = (int)color;
            if ((uint)bits > 15)
                throw System.Error.Argument("The ConsoleColor enum value was not defined on that enum.");
            // Terminals number red and blue the other way round, and the bright colours 60 higher.
            int code = firstCode + (bits >> 2 & 1 | bits & 2 | (bits & 1) << 2) + (bits >> 3) * 60;
            Control("\u001b[" + code + "m");
            return color;
        }

        private static void Control(string sequence)
        {
            if (!IsOutputRedirected) ConsoleWriter.Write(StandardOutput, sequence, 0);
        }
    }
}
