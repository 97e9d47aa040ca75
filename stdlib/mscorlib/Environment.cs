using System.Collections;
using System.Collections.Generic;
using System.Security;
using System.Security.Permissions;
using System.Globalization;
using System.IO;
using System.Runtime.CompilerServices;
using System.Text;
using System.Threading;

namespace System
{
    public static class Environment
    {
        // Changes stay in this copy, since the process's own environment is not safe to change under threads.
        private static Dictionary<string, string> variables;

        public static string NewLine => "\n";
        public static int ExitCode { get; set; }
        public static bool HasShutdownStarted { get; internal set; }
        public static string SystemDirectory => "";
        public static long WorkingSet =>
            long.Parse(File.ReadAllText("/proc/self/statm").Split(' ')[1]) * SystemPageSize;
        public static bool Is64BitProcess => true;
        public static bool Is64BitOperatingSystem => true;
        public static bool UserInteractive => true;
        // Finding it out reads several files.
        private static int processors;
        public static int ProcessorCount => processors != 0 ? processors : processors = NativeSystem.ProcessorCount();
        public static int SystemPageSize => 4096;
        public static int TickCount => (int)(NativeSystem.MonotonicClock() / TimeSpan.TicksPerMillisecond);
        public static int CurrentManagedThreadId => Thread.CurrentThread.ManagedThreadId;
        public static Version Version => new Version(4, 0, 30319, 42000);
        public static string MachineName => NativeSystem.Query(SystemText.HostName);
        public static string UserName => GetEnvironmentVariable("USER") ?? GetEnvironmentVariable("LOGNAME") ?? "";
        public static string UserDomainName => MachineName;

        public static string StackTrace => new Diagnostics.StackTrace(true).ToString();
        public static string CurrentDirectory { get => Directory.GetCurrentDirectory(); set =>
            Directory.SetCurrentDirectory(value); }
        public static string CommandLine =>
            string.Join(" ",
            Array.ConvertAll(GetCommandLineArgs(), word => word.IndexOf(' ') < 0 ? word : "\"" + word + "\""));

        public static OperatingSystem OSVersion
        {
            get
            {
                var release = new TimeScanner(NativeSystem.Query(SystemText.KernelRelease));
                var parts = new int[4];
                for (int i = 0; i < parts.Length && (i == 0 || release.Accept(".") || release.Accept("-")); i++)
                    parts[i] = release.Number(0, 9);
                return new OperatingSystem(PlatformID.Unix, new Version(parts[0], parts[1], parts[2], parts[3]));
            }
        }

        public static string[] GetCommandLineArgs() => Machine.CommandLine();

        public static void Exit(int exitCode)
        {
            Demands.EndProcess();
            Machine.Exit(exitCode);
        }

        public static void FailFast(string message) => FailFast(message, null);

        public static void FailFast(string message, Exception exception)
        {
            Demands.EndProcess();
            Console.Error.WriteLine("Process terminated. " + message + "\n" + (exception?.ToString() ?? StackTrace));
            NativeSystem.Terminate(1);
        }

        public static string GetEnvironmentVariable(string variable)
        {
            if (variable == null) throw Error.Null("variable");
            Demands.Variable(variable, EnvironmentPermissionAccess.Read);
            lock (Variables) return variables.TryGetValue(variable, out string value) ? value : null;
        }

        public static IDictionary GetEnvironmentVariables()
        {
            Demands.Variable(null, EnvironmentPermissionAccess.Read);
            lock (Variables) return new Hashtable(variables);
        }

        public static void SetEnvironmentVariable(string variable, string value)
        {
            if ((variable ?? throw Error.Null("variable")).First == 0 || variable.IndexOf('=') >= 0)
                throw Error.Argument("Environment variable name cannot be empty or contain an equal character.",
                    "variable");
            Demands.Variable(variable, EnvironmentPermissionAccess.Write);
            lock (Variables)
            {
                if (string.IsNullOrEmpty(value)) variables.Remove(variable);
                else variables[variable] = value;
            }
        }

        // There is no registry, so a user and a machine have no variables.
        public static string GetEnvironmentVariable(string variable, EnvironmentVariableTarget target) =>
            target == EnvironmentVariableTarget.Process ? GetEnvironmentVariable(variable) : null;
        public static IDictionary GetEnvironmentVariables(EnvironmentVariableTarget target) =>
            target == EnvironmentVariableTarget.Process ? GetEnvironmentVariables() : new Hashtable();
        public static void SetEnvironmentVariable(string variable, string value, EnvironmentVariableTarget target) =>
            SetEnvironmentVariable(target == EnvironmentVariableTarget.Process ? variable
                : throw Error.NotSupported("Only the variables of the process can be set."), value);

        public static string ExpandEnvironmentVariables(string name)
        {
            var text = new StringBuilder();
            int done = 0;
            for (int open = (name ?? throw Error.Null("name")).IndexOf('%'),
                close; open >= 0 && (close = name.IndexOf('%', open + 1)) >= 0;)
            {
                string value = GetEnvironmentVariable(name.Substring(open + 1, close - open - 1));
                if (value != null)
                {
                    text.Append(name, done, open - done).Append(value);
                    done = close + 1;
                }
                open = value == null ? close : name.IndexOf('%', done);
            }
            return text.Append(name, done, name.Length - done).ToString();
        }

        public static string GetFolderPath(SpecialFolder folder)
        {
            string home = GetEnvironmentVariable("HOME") ?? "";
            switch (folder)
            {
                case SpecialFolder.Personal:
                case SpecialFolder.UserProfile: return home;
                case SpecialFolder.DesktopDirectory:
                case SpecialFolder.Desktop: return home + "/Desktop";
                case SpecialFolder.ApplicationData: return GetEnvironmentVariable("XDG_CONFIG_HOME")
                    ?? home + "/.config";
                case SpecialFolder.LocalApplicationData: return GetEnvironmentVariable("XDG_DATA_HOME")
                    ?? home + "/.local/share";
                case SpecialFolder.CommonApplicationData: return "/usr/share";
                default: return "";
            }
        }

        private static Dictionary<string, string> Variables
        {
            get
            {
                if (variables != null) return variables;
                var found = new Dictionary<string, string>();
                foreach (string entry in NativeSystem.Query(SystemText.Environment).Split('\0'))
                {
                    int equals = entry.IndexOf('=');
                    if (equals > 0) found[entry.Substring(0, equals)] = entry.Substring(equals + 1);
                }
                return Intrinsics.CompareExchange(ref variables, found, null) ?? found;
            }
        }

        public enum SpecialFolder
        {
            Desktop = 0, Personal = 5, MyDocuments = 5, DesktopDirectory = 16, ApplicationData = 26,
                LocalApplicationData = 28,
            CommonApplicationData = 35, Windows = 36, System = 37, ProgramFiles = 38, UserProfile = 40,
                ProgramFilesX86 = 42,
        }
    }

    public enum EnvironmentVariableTarget { Process, User, Machine }

    public static class AppContext
    {
        public static string BaseDirectory => AppDomain.CurrentDomain.BaseDirectory;
    }

    [Serializable]
    public sealed class OperatingSystem
    {
        public OperatingSystem(PlatformID platform, Version version)
        {
            Platform = platform;
            Version = version ?? throw Error.Null("version");
        }

        public PlatformID Platform { get; }
        public Version Version { get; }
        public string ServicePack => "";
        public string VersionString => Platform + " " + Version;
        public override string ToString() => VersionString;
    }
}
