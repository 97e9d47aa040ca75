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
    public sealed class AppDomain : MarshalByRefObject
    {
        static AppDomain current;

        readonly Dictionary<string, object> data = new Dictionary<string, object>();
        EventHandler<FirstChanceExceptionEventArgs> firstChance;
        AppDomainSetup setup;
        string friendlyName;
        bool isUnloading;

        AppDomain() { }

        public static AppDomain CurrentDomain =>
            current ?? Interlocked.CompareExchange(ref current, new AppDomain(), null) ?? current;

        public event AssemblyLoadEventHandler AssemblyLoad;
        public event ResolveEventHandler AssemblyResolve;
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
        public string BaseDirectory => Machine.BaseDirectory();
        public string RelativeSearchPath => setup?.PrivateBinPath;

        // A host that embeds the runtime gives it no command line.
        public string FriendlyName =>
            friendlyName ?? (CommandLine().Length == 0 ? "DefaultDomain" : Path.GetFileName(CommandLine()[0]));

        public bool ShadowCopyFiles =>
            string.Equals(setup?.ShadowCopyFiles, "true", StringComparison.OrdinalIgnoreCase);

        public Evidence Evidence => new Evidence();
        public bool IsFullyTrusted => Demands.Grant == null;
        public bool IsHomogenous => true;
        public PermissionSet PermissionSet => Demands.Grant?.Copy() ?? new PermissionSet(PermissionState.Unrestricted);
        public bool IsDefaultAppDomain() => Id == Domains.Default;
        public bool IsFinalizingForUnload() => isUnloading;

        public AppDomainSetup SetupInformation
        {
            get
            {
                return setup?.Copy()
                    ?? new AppDomainSetup { ApplicationBase = BaseDirectory, ApplicationName = FriendlyName,
                    ConfigurationFile = Domains.ConfigurationFile() };
            }
        }

        public static AppDomain CreateDomain(string friendlyName) => CreateDomain(friendlyName, null, null);

        public static AppDomain CreateDomain(string friendlyName, Evidence securityInfo) =>
            CreateDomain(friendlyName, null, null);

        public static AppDomain CreateDomain(string friendlyName, Evidence securityInfo, string appBasePath,
            string appRelativeSearchPath, bool shadowCopyFiles)
        {
            var info = new AppDomainSetup { ApplicationBase = appBasePath, PrivateBinPath = appRelativeSearchPath,
                ShadowCopyFiles = shadowCopyFiles ? "true" : null };
            return CreateDomain(friendlyName, null, info);
        }

        public static AppDomain CreateDomain(string friendlyName, Evidence securityInfo, AppDomainSetup info) =>
            Create(friendlyName, info, CurrentDomain.PermissionSet);

        public static AppDomain CreateDomain(string friendlyName, Evidence securityInfo, AppDomainSetup info,
            PermissionSet grantSet, params StrongName[] fullTrustAssemblies)
        {
            if (info?.ApplicationBase == null)
                throw new InvalidOperationException("This API requires the ApplicationBase to be specified explicitly "
                    + "in the AppDomainSetup parameter.");
            if (fullTrustAssemblies != null && fullTrustAssemblies.Length > 0)
                throw new NotSupportedException(
                    "All the assemblies of a domain have the same grant: fully trusted ones are not supported.");
            return Create(friendlyName, info, new PermissionSet(grantSet));
        }

        static AppDomain Create(string friendlyName, AppDomainSetup info, PermissionSet grant)
        {
            if (friendlyName == null) throw new ArgumentNullException(nameof(friendlyName));
            Demands.Flag(SecurityPermissionFlag.ControlAppDomain);
            grant.Demand();
            AppDomainSetup own = CurrentDomain.SetupInformation, given = info?.Copy() ?? own;
            given.ApplicationBase = Path.GetFullPath(given.ApplicationBase ?? own.ApplicationBase);
            given.ConfigurationFile = given.ConfigurationFile == null
                ? own.ConfigurationFile : Path.Combine(given.ApplicationBase, given.ConfigurationFile);
            if (info == null) given.AppDomainInitializer = null;
            Demands.Load(given.ApplicationBase + "/");

            Border creator = Border.Here;
            RemoteObject made = null;
            Exception failure =
                Crossing.Visit(
                Domains.Create(given.ApplicationBase, given.ConfigurationFile, given.PrivateBinPath ?? ""), () =>
            {
                made = Border.Here.Export(CurrentDomain);
                current.friendlyName = friendlyName;
                Demands.SetGrant((PermissionSet)Copier.Copy(grant, creator));
                current.setup = (AppDomainSetup)Copier.Copy(given, creator);
                current.setup.AppDomainInitializer?.Invoke(current.setup.AppDomainInitializerArguments);
            });
            if (failure != null) Crossing.ThrowCopy(failure, made.Home);
            return (AppDomain)made.Local();
        }

        public static void Unload(AppDomain domain)
        {
            if (domain == null) throw new ArgumentNullException(nameof(domain));
            Demands.Flag(SecurityPermissionFlag.ControlAppDomain);
            Border border = domain.remote?.Home;
            if (border == null || border.Domain == Domains.Default)
                throw new CannotUnloadAppDomainException(
                    "The default domain, and the one that the caller is running in, cannot be unloaded.");
            if (domain.remote.Real == null) throw new CannotUnloadAppDomainException("The domain is already unloaded.");
            Exception failure = Crossing.Visit(border.Domain, () =>
            {
                current.DomainUnload?.Invoke(current, EventArgs.Empty);
                current.isUnloading = true;
            });
            if (failure != null) Crossing.ThrowCopy(failure, border);
            Domains.Unload(border.Domain, border.Anchor);
            border.Close();
        }

        public void DoCallBack(CrossAppDomainDelegate callBackDelegate)
        {
            if (callBackDelegate == null) throw new ArgumentNullException(nameof(callBackDelegate));
            callBackDelegate();
        }

        public void AppendPrivatePath(string path)
        {
            Demands.Flag(SecurityPermissionFlag.ControlAppDomain);
            Domains.AppendPrivatePath(path ?? "");
        }

        public Assembly[] GetAssemblies() =>
            Array.ConvertAll<int, Assembly>(Metadata.LoadedAssemblies(), RuntimeAssembly.FromId);

        public Assembly Load(string assemblyString) => Assembly.Load(assemblyString);
        public Assembly Load(AssemblyName assemblyRef) => Assembly.Load(assemblyRef);
        public Assembly Load(byte[] rawAssembly) => Assembly.Load(rawAssembly);

        public ObjectHandle CreateInstance(string assemblyName, string typeName) =>
            new ObjectHandle(CreateInstanceAndUnwrap(assemblyName, typeName));

        public ObjectHandle CreateInstanceFrom(string assemblyFile, string typeName) =>
            new ObjectHandle(CreateInstanceFromAndUnwrap(assemblyFile, typeName));

        public object CreateInstanceAndUnwrap(string assemblyName, string typeName) =>
            Activator.CreateInstance(Find(assemblyName).GetType(typeName, true));

        public object CreateInstanceFromAndUnwrap(string assemblyName, string typeName) =>
            Activator.CreateInstance(Assembly.LoadFrom(assemblyName).GetType(typeName, true));

        public object CreateInstanceAndUnwrap(string assemblyName, string typeName, bool ignoreCase,
            BindingFlags bindingAttr, Binder binder, object[] args, Globalization.CultureInfo culture,
            object[] activationAttributes)
        {
            return Activator.CreateInstance(Find(assemblyName).GetType(typeName, true, ignoreCase), bindingAttr, binder,
                args, culture, activationAttributes);
        }

        public object CreateInstanceFromAndUnwrap(string assemblyFile, string typeName, bool ignoreCase,
            BindingFlags bindingAttr, Binder binder, object[] args, Globalization.CultureInfo culture,
            object[] activationAttributes)
        {
            return Activator.CreateInstance(Assembly.LoadFrom(assemblyFile).GetType(typeName, true, ignoreCase),
                bindingAttr, binder, args, culture, activationAttributes);
        }

        /// <summary>Like <c>Load</c>, but it also finds a program that was compiled in memory.</summary>
        static Assembly Find(string assemblyName) =>
            RuntimeAssembly.FromId(Domains.AdoptProgram(Type.Required(assemblyName))) ?? Assembly.Load(assemblyName);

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
            try { return main.Invoke(null, arguments) as int? ?? 0; }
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
                return data.TryGetValue(Type.Required(name), out value) ? value : name == "APPBASE"
                    ? BaseDirectory : null;
        }

        public void SetData(string name, object data)
        {
            lock (this.data) this.data[Type.Required(name)] = data;
        }

        public override string ToString() =>
            "Name:" + FriendlyName + Environment.NewLine + "There are no context policies." + Environment.NewLine;

        internal static string[] CommandLine() => Machine.CommandLine();

        // The virtual machine calls the rest. No handler can exist before the domain's object does.

        /// <summary>The id of the assembly that a handler supplies for a name that did not bind, or 0.</summary>
        static int ResolveAssembly(string name, int requester)
        {
            ResolveEventHandler handlers = current?.AssemblyResolve;
            if (handlers == null) return 0;
            var request = new ResolveEventArgs(name, RuntimeAssembly.FromId(requester));
            foreach (ResolveEventHandler handler in handlers.GetInvocationList())
            {
                var found = handler(current, request) as RuntimeAssembly;
                if (found != null) return found.Id;
            }
            return 0;
        }

        static void OnAssemblyLoad(int assembly) =>
            current?.AssemblyLoad?.Invoke(current, new AssemblyLoadEventArgs(RuntimeAssembly.FromId(assembly)));

        static void OnFirstChance(object thrown)
        {
            if (thrown is Exception)
                current.firstChance?.Invoke(current, new FirstChanceExceptionEventArgs((Exception)thrown));
        }

        /// <summary>The life of a thread outside the default domain, which an unload may cut short.</summary>
        static void RunThread(Thread thread)
        {
            try { thread.Run(); }
            catch (ThreadAbortException) { thread.IsBackground = true; }
        }

        static void OnUnhandled(object exception)
        {
            current?.UnhandledException?.Invoke(current, new UnhandledExceptionEventArgs(exception, true));
            Console.Error.WriteLine("Unhandled Exception: " + exception);
        }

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
