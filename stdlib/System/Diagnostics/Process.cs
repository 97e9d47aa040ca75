using System.Collections;
using System.Collections.Generic;
using System.Collections.Specialized;
using System.ComponentModel;
using System.IO;
using System.Text;
using System.Threading;

namespace System.Diagnostics
{
    /// There is no shell: a program is always started directly, and looked for on the PATH.
    public sealed class ProcessStartInfo
    {
        private StringDictionary variables;

        public ProcessStartInfo() { }
        public ProcessStartInfo(string fileName) => FileName = fileName;
        public ProcessStartInfo(string fileName, string arguments) : this(fileName) => Arguments = arguments;

        public string FileName { get; set; } = "";
        public string Arguments { get; set; } = "";
        public string WorkingDirectory { get; set; } = "";
        public bool UseShellExecute { get; set; } = true;
        public bool CreateNoWindow { get; set; }
        public bool ErrorDialog { get; set; }
        public ProcessWindowStyle WindowStyle { get; set; }
        public bool RedirectStandardInput { get; set; }
        public bool RedirectStandardOutput { get; set; }
        public bool RedirectStandardError { get; set; }
        public Encoding StandardOutputEncoding { get; set; }
        public Encoding StandardErrorEncoding { get; set; }
        public StringDictionary EnvironmentVariables =>
            variables
            ?? (variables = new StringDictionary { Entries = (Hashtable)Environment.GetEnvironmentVariables(),
            KeepsCase = true });

        /// The words of Arguments, by the rules of the Windows command line.
        internal List<string> Words()
        {
            var words = new List<string>();
            StringBuilder word = null;
            bool quoted = false;
            int slashes = 0;
            foreach (char c in Arguments ?? "")
            {
                if (!quoted && (c == ' ' || c == '\t'))
                {
                    if (word != null) words.Add(word.ToString());
                    word = null;
                }
                else if (c == '"')
                {
                    (word = word ?? new StringBuilder()).Length -= (slashes + 1) / 2;
                    if (slashes % 2 == 1) word.Append(c);
                    else quoted = !quoted;
                }
                else
                {
                    (word = word ?? new StringBuilder()).Append(c);
                }
                slashes = c == '\\' ? slashes + 1 : 0;
            }
            if (word != null) words.Add(word.ToString());
            return words;
        }
    }

    public delegate void DataReceivedEventHandler(object sender, DataReceivedEventArgs e);

    public enum ProcessWindowStyle { Normal, Hidden, Minimized, Maximized }

    public class DataReceivedEventArgs : EventArgs
    {
        internal DataReceivedEventArgs(string data) => Data = data;

        public string Data { get; }
    }

    public partial class Process : Component
    {
        private readonly List<Thread> readers = new List<Thread>();
        private Thread waiter;
        private int id, exitCode;
        private DateTime started, ended;
        private bool outputCancelled, errorCancelled;
        private StreamWriter input;
        private StreamReader output, error;

        public event DataReceivedEventHandler OutputDataReceived;
        public event DataReceivedEventHandler ErrorDataReceived;
        public event EventHandler Exited;
        public bool EnableRaisingEvents { get; set; }

        public ProcessStartInfo StartInfo { get; set; } = new ProcessStartInfo();
        public int Id => id != 0 ? id : throw Error.InvalidOperation("No process is associated with this object.");
        public bool HasExited => WaitForExit(0);
        public int ExitCode =>
            HasExited ? exitCode
            : throw Error.InvalidOperation("Process must exit before requested information can be determined.");
        public StreamWriter StandardInput => input ?? throw NotRedirected();
        public StreamReader StandardOutput => output ?? throw NotRedirected();
        public StreamReader StandardError => error ?? throw NotRedirected();

        public static Process GetCurrentProcess() => new Process { id = NativeSystem.ProcessId() };
        public static Process Start(string fileName) => Start(new ProcessStartInfo(fileName));
        public static Process Start(string fileName, string arguments) =>
            Start(new ProcessStartInfo(fileName, arguments));

        public static Process Start(ProcessStartInfo startInfo)
        {
            var process = new Process { StartInfo = (startInfo ?? throw Error.Null("startInfo")) };
            process.Start();
            return process;
        }

        public bool Start()
        {
            ProcessStartInfo info = StartInfo;
            if (string.IsNullOrEmpty(info.FileName))
                throw Error.InvalidOperation("Cannot start process because a file name has not been provided.");
            var parts = new List<string> { info.WorkingDirectory ?? "" };
            foreach (DictionaryEntry variable in info.EnvironmentVariables)
                parts.Add(variable.Key + "=" + variable.Value);
            parts.Add(info.FileName);
            parts.AddRange(info.Words());
            if (parts.Exists(part => part.IndexOf('\0') >= 0))
                throw Error.Argument("A command cannot contain a NUL character.");
            string text = string.Join("\0", parts);
            int[] pipes = { info.RedirectStandardInput ? 1 : 0, info.RedirectStandardOutput ? 1 : 0,
                info.RedirectStandardError ? 1 : 0 };
            int child = NativeProcess.Spawn(ref text.First, text.Length, info.EnvironmentVariables.Count, ref pipes[0]);
            id = child >= 0 ? child : throw new Win32Exception(-child);
            input = pipes[0] < 0 ? null
                : new StreamWriter(new FileStream(pipes[0], FileAccess.Write)) { AutoFlush = true };
            output = Reader(pipes[1], info.StandardOutputEncoding);
            error = Reader(pipes[2], info.StandardErrorEncoding);
            started = DateTime.Now;
            Thread ending = waiter = Background(() =>
            {
                exitCode = NativeProcess.Wait(child);
                ended = DateTime.Now;
            });
            Background(() =>
            {
                ending.Join();
                if (EnableRaisingEvents) Exited?.Invoke(this, EventArgs.Empty);
            });
            return true;
        }

        public bool WaitForExit(int milliseconds)
        {
            if (waiter != null) return waiter.Join(milliseconds);
            // The current process, which cannot end while it waits.
            if (Id == NativeSystem.ProcessId()) Thread.Sleep(milliseconds);
            return false;
        }

        public void WaitForExit()
        {
            WaitForExit(Timeout.Infinite);
            readers.ForEach(reader => reader.Join());
        }

        public void Kill()
        {
            if (!HasExited) NativeProcess.Kill(id);
        }

        public void BeginOutputReadLine() =>
            Relay(StandardOutput, () => outputCancelled ? null : OutputDataReceived);
        public void CancelOutputRead() => outputCancelled = true;
        public void BeginErrorReadLine() =>
            Relay(StandardError, () => errorCancelled ? null : ErrorDataReceived);
        public void CancelErrorRead() => errorCancelled = true;
        public void Close() => input?.Close();
        protected override void Dispose(bool disposing) => Close();

        private static Exception NotRedirected() =>
            Error.InvalidOperation("The stream has not been redirected, or the process has not started.");
        private static StreamReader Reader(int pipe, Encoding encoding) =>
            pipe < 0 ? null : new StreamReader(new FileStream(pipe, FileAccess.Read), encoding ?? Encoding.Default);

        private static Thread Background(ThreadStart body)
        {
            var thread = new Thread(body) { IsBackground = true };
            thread.Start();
            return thread;
        }

        private void Relay(StreamReader reader, Func<DataReceivedEventHandler> handler)
        {
            readers.Add(Background(() =>
            {
                string line;
                do
                {
                    line = reader.ReadLine();
                    handler()?.Invoke(this, new DataReceivedEventArgs(line));
                } while (line != null);
            }));
        }
    }
}
