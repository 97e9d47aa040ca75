using System.Collections.Generic;
using System.IO;
using System.Reflection;
using System.Reflection.Emit;

namespace System
{
    /// <summary>The domain that the program runs in. Other domains cannot be made.</summary>
    public sealed class AppDomain : MarshalByRefObject
    {
        static AppDomain current;

        readonly Dictionary<string, object> data = new Dictionary<string, object>();

        AppDomain() { }

        public static AppDomain CurrentDomain => current ?? Threading.Interlocked.CompareExchange(ref current, new AppDomain(), null) ?? current;

        public event AssemblyLoadEventHandler AssemblyLoad;
        public event ResolveEventHandler AssemblyResolve;
        public event UnhandledExceptionEventHandler UnhandledException;
        public event EventHandler ProcessExit;

        /// <summary>Never raised, as the default domain is never unloaded.</summary>
        public event EventHandler DomainUnload { add { } remove { } }

        public int Id => 1;
        public string BaseDirectory => Machine.BaseDirectory();
        public string FriendlyName => Path.GetFileName(CommandLine()[0]);
        public bool IsFullyTrusted => true;
        public bool IsDefaultAppDomain() => true;
        public bool IsFinalizingForUnload() => false;

        public Assembly[] GetAssemblies() => Array.ConvertAll<int, Assembly>(Metadata.LoadedAssemblies(), RuntimeAssembly.FromId);
        public Assembly Load(string assemblyString) => Assembly.Load(assemblyString);
        public Assembly Load(AssemblyName assemblyRef) => Assembly.Load(assemblyRef);
        public Assembly Load(byte[] rawAssembly) => Assembly.Load(rawAssembly);
        public object CreateInstanceAndUnwrap(string assemblyName, string typeName) => Activator.CreateInstance(Load(assemblyName).GetType(typeName, true));
        public object CreateInstanceFromAndUnwrap(string assemblyName, string typeName) => Activator.CreateInstance(Assembly.LoadFrom(assemblyName).GetType(typeName, true));
        public AssemblyBuilder DefineDynamicAssembly(AssemblyName name, AssemblyBuilderAccess access) => new AssemblyBuilder(name, access, null, null);
        public AssemblyBuilder DefineDynamicAssembly(AssemblyName name, AssemblyBuilderAccess access, string dir) => new AssemblyBuilder(name, access, dir, null);
        public AssemblyBuilder DefineDynamicAssembly(AssemblyName name, AssemblyBuilderAccess access, IEnumerable<CustomAttributeBuilder> assemblyAttributes) => new AssemblyBuilder(name, access, null, assemblyAttributes);
        public int ExecuteAssembly(string assemblyFile) => ExecuteAssembly(assemblyFile, new string[0]);

        public int ExecuteAssembly(string assemblyFile, string[] args)
        {
            Assembly assembly = Assembly.LoadFrom(assemblyFile);
            MethodInfo main = assembly.EntryPoint;
            if (main == null) throw new MissingMethodException("Entry point not found in assembly '" + assembly.FullName + "'.");
            object[] arguments = main.GetParameters().Length == 0 ? null : new object[] { args ?? new string[0] };
            try { return main.Invoke(null, arguments) as int? ?? 0; }
            catch (TargetInvocationException wrapper) { throw wrapper.InnerException; }
        }

        public object GetData(string name)
        {
            object value;
            lock (data) return data.TryGetValue(Type.Required(name), out value) ? value : name == "APPBASE" ? BaseDirectory : null;
        }

        public void SetData(string name, object data)
        {
            lock (this.data) this.data[Type.Required(name)] = data;
        }

        public override string ToString() => "Name:" + FriendlyName + Environment.NewLine + "There are no context policies." + Environment.NewLine;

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

        static void OnAssemblyLoad(int assembly) => current?.AssemblyLoad?.Invoke(current, new AssemblyLoadEventArgs(RuntimeAssembly.FromId(assembly)));

        static void OnUnhandled(object exception)
        {
            current?.UnhandledException?.Invoke(current, new UnhandledExceptionEventArgs(exception, true));
            Console.Error.WriteLine("Unhandled Exception: " + exception);
        }

        static void OnProcessExit() => current?.ProcessExit?.Invoke(current, EventArgs.Empty);
        static int ExitCode() => Environment.ExitCode;
    }

    [Serializable] public delegate void AssemblyLoadEventHandler(object sender, AssemblyLoadEventArgs args);
    [Serializable] public delegate Assembly ResolveEventHandler(object sender, ResolveEventArgs args);
    [Serializable] public delegate void UnhandledExceptionEventHandler(object sender, UnhandledExceptionEventArgs e);

    public class AssemblyLoadEventArgs : EventArgs
    {
        public AssemblyLoadEventArgs(Assembly loadedAssembly) { LoadedAssembly = loadedAssembly; }
        public Assembly LoadedAssembly { get; }
    }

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
