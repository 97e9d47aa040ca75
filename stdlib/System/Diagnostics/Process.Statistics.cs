using System.IO;

namespace System.Diagnostics
{
    /// What the system says about a process, read afresh each time. Reading /proc demands its permission.
    public partial class Process
    {
        // The fields of proc(5) count from one, and times are in hundredths of a second.
        private const int UserField = 14, SystemField = 15, StartField = 22;
        private const long TicksPerUnit = TimeSpan.TicksPerSecond / 100;

        public string ProcessName => Read("comm").TrimEnd('\n');
        public TimeSpan UserProcessorTime => Time(UserField);
        public TimeSpan PrivilegedProcessorTime => Time(SystemField);
        public TimeSpan TotalProcessorTime => UserProcessorTime + PrivilegedProcessorTime;
        public long WorkingSet64 => Memory("VmRSS:");
        public long PeakWorkingSet64 => Memory("VmHWM:");
        public long PrivateMemorySize64 => Memory("RssAnon:");
        public long VirtualMemorySize64 => Memory("VmSize:");
        public DateTime ExitTime => HasExited ? ended : throw Error.InvalidOperation("The process has not exited.");

        public DateTime StartTime =>
            waiter != null ? started
            : DateTime.Now + Time(StartField) - TimeSpan.FromSeconds(
                double.Parse(File.ReadAllText("/proc/uptime").Split(' ')[0],
                    Globalization.CultureInfo.InvariantCulture));

        public void Refresh() { }

        private string Read(string name) =>
            !HasExited ? File.ReadAllText("/proc/" + Id + "/" + name)
            : throw Error.InvalidOperation("Process has exited, so the requested information is not available.");

        /// The second field is a name in brackets, which may hold spaces.
        private TimeSpan Time(int field)
        {
            string line = Read("stat");
            return new TimeSpan(long.Parse(line.Substring(line.LastIndexOf(')')).Split(' ')[field - 2]) * TicksPerUnit);
        }

        private long Memory(string label) =>
            1024 * long.Parse(Array.Find(Read("status").Split('\n'), line => line.StartsWith(label))
                .Substring(label.Length).TrimEnd('k', 'B'));
    }
}
