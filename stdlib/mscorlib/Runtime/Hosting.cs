using System.Collections.Generic;
using System.IO;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;
using System.Security;
using System.Security.Permissions;

namespace System.Runtime
{
    /// <summary>The managed half of the hosting API. Only the runtime calls it.</summary>
    internal static class Hosting
    {
        /// <summary>In the default domain: those that the host has made, by id.</summary>
        static readonly Dictionary<int, AppDomain> domains = new Dictionary<int, AppDomain>();

        [MethodImpl(MethodImplOptions.InternalCall)]
        static extern object RunHostFunction(int method, object[] arguments);

        static int CreateDomain(string name, string applicationBase, PermissionSet grant)
        {
            var setup = new AppDomainSetup { ApplicationBase = applicationBase };
            grant = grant ?? new PermissionSet(PermissionState.Unrestricted);
            AppDomain domain = AppDomain.CreateDomain(name, null, setup, grant);
            lock (domains) domains.Add(domain.remote.Home.Domain, domain);
            return domain.remote.Home.Domain;
        }

        static void Unload(int id)
        {
            AppDomain domain;
            lock (domains) domains.TryGetValue(id, out domain);
            if (domain == null)
                throw new CannotUnloadAppDomainException("The domain is the default one, or is already unloaded.");
            AppDomain.Unload(domain);
            lock (domains) domains.Remove(id);
        }

        // It is the host that asks, so a sandbox needs no right to the file.
        static int Load(string path) => Metadata.LoadFrom(Path.GetFullPath(path));

        static object Call(int assembly, string fullName, object[] arguments)
        {
            const BindingFlags Flags = BindingFlags.InvokeMethod | BindingFlags.Public | BindingFlags.Static;
            int dot = fullName.LastIndexOf('.');
            if (dot <= 0) throw new ArgumentException("'" + fullName + "' does not name a type and a method.");
            Type type = RuntimeAssembly.FromId(assembly).GetType(fullName.Substring(0, dot), true);
            try { return type.InvokeMember(fullName.Substring(dot + 1), Flags, null, null, arguments); }
            catch (TargetInvocationException wrapper)
            {
                ExceptionDispatchInfo.Capture(wrapper.InnerException).Throw();
                throw;
            }
        }

        static object CallHost(object unused, int method, object[] arguments)
        {
            object result = RunHostFunction(method, arguments);
            RuntimeType type = RuntimeMethod.Of(RuntimeMethod.FromId(method)).ResultType;
            return type == typeof(void) ? null : type.Coerce(result);
        }

        static string MessageOf(object thrown) => (thrown as Exception)?.Message;
        static string TraceOf(object thrown) => (thrown as Exception)?.StackTrace;
    }
}
