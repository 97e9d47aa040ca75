using System.Collections.Generic;
using System.IO;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.ExceptionServices;
using System.Runtime.Remoting;
using System.Security;
using System.Security.Permissions;
using System.Security.Policy;
using System.Threading;

namespace System
{
    /// <summary>
    /// Each domain has one object of this class. What other domains hold is a proxy, so its methods always run at home.
    /// </summary>
    public sealed partial class AppDomain : MarshalByRefObject
    {
        static AppDomain current;

        // The names that this thread's AssemblyResolve handlers are working on.
        [ThreadStatic] static List<string> resolving;

        readonly Dictionary<string, object> data = new Dictionary<string, object>();
        EventHandler<FirstChanceExceptionEventArgs> firstChance;
        AppDomainSetup setup;
        string friendlyName;
        Evidence evidence;
        bool isUnloading;

        AppDomain() { }

        public static AppDomain CurrentDomain =>
            current ?? Interlocked.CompareExchange(ref current, new AppDomain(), null) ?? current;

        public event AssemblyLoadEventHandler AssemblyLoad;
        public event ResolveEventHandler AssemblyResolve;
        public event ResolveEventHandler TypeResolve;
        public event ResolveEventHandler ResourceResolve;
        public event UnhandledExceptionEventHandler UnhandledException;
        public event EventHandler ProcessExit;
        public event EventHandler DomainUnload;

        public event EventHandler<FirstChanceExceptionEventArgs> FirstChanceException
        {
            add
            {
                lock (data) firstChance += value;
                Domains.NoticeFirstChance();
            }
            remove { lock (data) firstChance -= value; }
        }

        public int Id => Domains.Current();
        public string BaseDirectory => setup?.ApplicationBase ?? Machine.BaseDirectory().TrimEnd('/') + "/";
        public string RelativeSearchPath => setup?.PrivateBinPath;

        // A host that embeds the runtime gives it no command line.
        public string FriendlyName =>
            friendlyName ?? (CommandLine().Length == 0 ? "DefaultDomain" : Path.GetFileName(CommandLine()[0]));

        public bool ShadowCopyFiles =>
            string.Equals(setup?.ShadowCopyFiles, "true", StringComparison.OrdinalIgnoreCase);

        public Evidence Evidence => evidence?.Clone() ?? Evidence.Of(Assembly.GetEntryAssembly());
        public bool IsFullyTrusted => Grants.OfDomain == null;
        public bool IsHomogenous => true;
        public PermissionSet PermissionSet => Grants.Copy(Grants.OfDomain);
        public bool IsDefaultAppDomain() => Id == Domains.Default;
        public bool IsFinalizingForUnload() => isUnloading;
        public string ApplyPolicy(string assemblyName) => Domains.ApplyPolicy(Type.Required(assemblyName));
        public static int GetCurrentThreadId() => Thread.CurrentThread.ManagedThreadId;

        public string DynamicDirectory =>
            setup?.DynamicBase == null ? null : Path.Combine(setup.DynamicBase, setup.ApplicationName ?? "");

        public AppDomainSetup SetupInformation
        {
            get
            {
                return setup?.Copy()
                    ?? new AppDomainSetup { ApplicationBase = BaseDirectory, ApplicationName = FriendlyName,
                    ConfigurationFile = Domains.ConfigurationFile() };
            }
        }

        public void DoCallBack(CrossAppDomainDelegate callBackDelegate)
        {
            if (callBackDelegate == null) throw new ArgumentNullException(nameof(callBackDelegate));
            callBackDelegate();
        }

        public void AppendPrivatePath(string path)
        {
            AppDomainSetup changed = Configure();
            if (string.IsNullOrEmpty(path)) return;
            Domains.AppendPrivatePath(path);
            changed.PrivateBinPath = (changed.PrivateBinPath + ";" + path).TrimStart(';');
        }

        public Assembly[] GetAssemblies() =>
            Array.ConvertAll<int, Assembly>(Metadata.LoadedAssemblies(), RuntimeAssembly.FromId);

        public Assembly Load(string assemblyString) => Assembly.Load(assemblyString);
        public Assembly Load(AssemblyName assemblyRef) => Assembly.Load(assemblyRef);
        public Assembly Load(byte[] rawAssembly) => Assembly.Load(rawAssembly);
        public Assembly Load(byte[] rawAssembly, byte[] rawSymbolStore) => Assembly.Load(rawAssembly, rawSymbolStore);

        public AssemblyBuilder DefineDynamicAssembly(AssemblyName name, AssemblyBuilderAccess access) =>
            new AssemblyBuilder(name, access, null, null);

        public AssemblyBuilder DefineDynamicAssembly(AssemblyName name, AssemblyBuilderAccess access, string dir) =>
            new AssemblyBuilder(name, access, dir, null);

        public AssemblyBuilder DefineDynamicAssembly(AssemblyName name, AssemblyBuilderAccess access,
            IEnumerable<CustomAttributeBuilder> assemblyAttributes) =>
            new AssemblyBuilder(name, access, null, assemblyAttributes);

        public int ExecuteAssembly(string assemblyFile) => ExecuteAssembly(assemblyFile, new string[0]);

        public int ExecuteAssembly(string assemblyFile, string[] args) =>
            Execute(Assembly.LoadFrom(assemblyFile), args);

        public int ExecuteAssemblyByName(string assemblyName) => Execute(Find(assemblyName), null);

        public int ExecuteAssemblyByName(string assemblyName, params string[] args) =>
            Execute(Find(assemblyName), args);

        static int Execute(Assembly assembly, string[] args)
        {
            Domains.SetEntryAssembly(((RuntimeAssembly)assembly).Id);
            MethodInfo main = assembly.EntryPoint;
            if (main == null)
                throw new MissingMethodException("Entry point not found in assembly '" + assembly.FullName + "'.");
            object[] arguments = main.GetParameters().Length == 0 ? null : new object[] { args ?? new string[0] };
            try { return RuntimeMethod.Of(main).InvokeUnchecked(null, arguments) as int? ?? 0; }
            catch (TargetInvocationException wrapper)
            {
                ExceptionDispatchInfo.Capture(wrapper.InnerException).Throw();
                throw;
            }
        }

        public object GetData(string name)
        {
            object value;
            lock (data)
                if (data.TryGetValue(Type.Required(name), out value)) return value;
            switch (name)
            {
                case "APPBASE": return BaseDirectory;
                case "APP_CONFIG_FILE": return SetupInformation.ConfigurationFile;
                case "APP_NAME": return SetupInformation.ApplicationName;
                case "PRIVATE_BINPATH": return RelativeSearchPath;
                default: return null;
            }
        }

        public void SetData(string name, object data)
        {
            lock (this.data) this.data[Type.Required(name)] = data;
        }

        public override string ToString() =>
            "Name:" + FriendlyName + Environment.NewLine + "There are no context policies." + Environment.NewLine;

        public void SetShadowCopyFiles() => Configure().ShadowCopyFiles = "true";
        public void SetShadowCopyPath(string path) => Configure().ShadowCopyDirectories = path;
        public void ClearShadowCopyPath() => SetShadowCopyPath(null);

        public void SetCachePath(string path)
        {
            AppDomainSetup changed = Configure();
            DemandCache(path, changed.ApplicationName);
            changed.CachePath = path;
        }

        AppDomainSetup Configure()
        {
            Demands.Flag(SecurityPermissionFlag.ControlAppDomain);
            return setup = SetupInformation;
        }

        /// <summary>
        /// Where a copy of an assembly's file lies, if this domain makes shadow copies of its folder.
        /// </summary>
        internal static string ShadowCopyOf(int assembly, string file)
        {
            if (file == null || current?.ShadowCopyFiles != true) return null;
            AppDomainSetup setup = current.setup;
            string home = Path.GetDirectoryName(file);
            if (setup.ShadowCopyDirectories != null && !Array.Exists(setup.ShadowCopyDirectories.Split(';'),
                folder => folder.Length > 0 && Demands.FollowLinks(Path.GetFullPath(folder)) == home))
                return null;
            bool hasCache = setup.CachePath != null && setup.ApplicationName != null;
            return Domains.ShadowCopy(assembly, hasCache ? Path.Combine(setup.CachePath, setup.ApplicationName) : null);
        }

        internal static RuntimeAssembly ResolveType(string name, Assembly requester) =>
            Ask(current?.TypeResolve, name, requester);

        internal static RuntimeAssembly ResolveResource(string name, Assembly requester) =>
            Ask(current?.ResourceResolve, name, requester);

        /// <summary>The first assembly that a handler supplies.</summary>
        static RuntimeAssembly Ask(ResolveEventHandler handlers, string name, Assembly requester)
        {
            if (handlers == null) return null;
            foreach (ResolveEventHandler handler in handlers.GetInvocationList())
            {
                Assembly found = handler(current, new ResolveEventArgs(name, requester));
                if (((found as AssemblyBuilder)?.Loaded ?? found) is RuntimeAssembly loaded) return loaded;
            }
            return null;
        }

        internal static string[] CommandLine() => Machine.CommandLine();

        // The virtual machine calls the rest. No handler can exist before the domain's object does.

        /// <summary>The id of the assembly that a handler supplies for a name that did not bind, or 0.</summary>
        static int ResolveAssembly(string name, int requester)
        {
            if (current?.AssemblyResolve == null) return 0;
            List<string> open = resolving ?? (resolving = new List<string>());
            // A handler that asks for the same name again gets the failure, and not a stack overflow.
            if (open.Contains(name)) return 0;
            open.Add(name);
            try { return Ask(current.AssemblyResolve, name, RuntimeAssembly.FromId(requester))?.Id ?? 0; }
            finally { open.Remove(name); }
        }

        static void ResolveModule(string name, int assembly) => RuntimeAssembly.FromId(assembly).ResolveModule(name);

        static void OnAssemblyLoad(int assembly) =>
            current?.AssemblyLoad?.Invoke(current, new AssemblyLoadEventArgs(RuntimeAssembly.FromId(assembly)));

        static void OnFirstChance(object thrown)
        {
            if (thrown is Exception)
                current.firstChance?.Invoke(current, new FirstChanceExceptionEventArgs((Exception)thrown));
        }

        /// <summary>
        /// The default domain hears of every unhandled exception, after the one in which it happened.
        /// </summary>
        static void OnUnhandled(object exception)
        {
            RaiseUnhandled(exception);
            Border home = Border.Here;
            if (home.Domain != Domains.Default)
                Crossing.Visit(Domains.Default, () =>
                {
                    if (current?.UnhandledException == null) return;
                    object copy;
                    try { copy = Copier.Copy(exception, home); }
                    catch (Exception cannotCross) { copy = cannotCross; }
                    RaiseUnhandled(copy);
                });
            Console.Error.WriteLine("Unhandled Exception: " + exception);
        }

        static void RaiseUnhandled(object exception) =>
            current?.UnhandledException?.Invoke(current, new UnhandledExceptionEventArgs(exception, true));

        static void OnProcessExit()
        {
            current?.ProcessExit?.Invoke(current, EventArgs.Empty);
            Environment.HasShutdownStarted = true;
        }

        static int ExitCode() => Environment.ExitCode;
    }

    public delegate void CrossAppDomainDelegate();
    [Serializable] public delegate void AssemblyLoadEventHandler(object sender, AssemblyLoadEventArgs args);
    [Serializable] public delegate Assembly ResolveEventHandler(object sender, ResolveEventArgs args);
    [Serializable] public delegate void UnhandledExceptionEventHandler(object sender, UnhandledExceptionEventArgs e);

    [Serializable]
    public class AssemblyLoadEventArgs : EventArgs
    {
        public AssemblyLoadEventArgs(Assembly loadedAssembly) { LoadedAssembly = loadedAssembly; }
        public Assembly LoadedAssembly { get; }
    }

    [Serializable]
    public class ResolveEventArgs : EventArgs
    {
        public ResolveEventArgs(string name) : this(name, null) { }

        public ResolveEventArgs(string name, Assembly requestingAssembly)
        {
            Name = name;
            RequestingAssembly = requestingAssembly;
        }

        public string Name { get; }
        public Assembly RequestingAssembly { get; }
    }

    [Serializable]
    public class UnhandledExceptionEventArgs : EventArgs
    {
        public UnhandledExceptionEventArgs(object exception, bool isTerminating)
        {
            ExceptionObject = exception;
            IsTerminating = isTerminating;
        }

        public object ExceptionObject { get; }
        public bool IsTerminating { get; }
    }
}
