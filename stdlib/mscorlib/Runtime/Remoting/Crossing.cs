using System.Collections.Generic;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Security;
using System.Threading;

namespace System.Runtime.Remoting
{
    /// <summary>
    /// The runtime's side of application domains. Domains are numbered from 1; 0 is the library, which all share.
    /// </summary>
    internal static class Domains
    {
        public const int Shared = 0, Default = 1;

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int Create(string applicationBase, string configurationFile, string privateBinPath,
            int disallowed);

        [MethodImpl(MethodImplOptions.InternalCall)] public static extern void Run(int domain, Action work);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern void Unload(int domain, object anchor);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern bool IsLoaded(int domain);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int Current();
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern bool IsInside(int domain);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern string ApplyPolicy(string name);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern string ShadowCopy(int assembly, string cache);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int OfType(int type);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int OfMethod(int method);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int OfAssembly(int assembly);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern bool IsSandboxed(int assembly);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern string ConfigurationFile();
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern void AppendPrivatePath(string paths);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int AdoptProgram(string name);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern void SetEntryAssembly(int assembly);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern void NoticeFirstChance();

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern MarshalByRefObject NewProxy(int localType, int realType);

        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int Guarded(int method);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int FieldOffset(int field);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int Unguarded(int method);
    }

    /// <summary>
    /// A domain as others see it. Every reference into or out of it goes through one of its links, so that
    /// unloading can cut them all.
    /// </summary>
    internal sealed class Border
    {
        static Border here;

        public readonly int Domain = Domains.Current();
        public bool IsSandbox;

        /// <summary>
        /// The domain's ids stay valid, even after it is unloaded, while another domain holds this. Null once closed.
        /// </summary>
        public object Anchor = new object();

        // The objects that it has exported or has proxies for. The handles are weak, and have no finalizers, which the
        // unloading of whichever domain made them would run.
        readonly List<GCHandle> links = new List<GCHandle>();
        int nextSweep = 64;

        public static Border Here => here ?? Interlocked.CompareExchange(ref here, new Border(), null) ?? here;

        public RemoteObject Export(MarshalByRefObject real)
        {
            lock (links)
            {
                // A clone inherits the field, but not the identity.
                if (real.identity?.Real != real) Link(real.identity = new RemoteObject(this, real));
                return real.identity;
            }
        }

        public void Link(RemoteObject remote)
        {
            lock (links)
            {
                if (links.Count == nextSweep)
                {
                    links.RemoveAll(FreeIfDead);
                    nextSweep = 2 * links.Count + 64;
                }
                links.Add(GCHandle.Alloc(remote, GCHandleType.Weak));
            }
        }

        static bool FreeIfDead(GCHandle link)
        {
            if (link.Target != null) return false;
            link.Free();
            return true;
        }

        public void Close()
        {
            lock (links)
            {
                Anchor = null;
                foreach (GCHandle link in links)
                {
                    var remote = (RemoteObject)link.Target;
                    if (remote?.Home == this) remote.Disconnect();
                    else remote?.DropProxy(Domain);
                    link.Free();
                }
                links.Clear();
            }
        }
    }

    /// <summary>An object that other domains have proxies for.</summary>
    internal sealed class RemoteObject
    {
        public readonly Border Home;
        readonly Dictionary<int, MarshalByRefObject> proxies = new Dictionary<int, MarshalByRefObject>();

        public RemoteObject(Border home, MarshalByRefObject real)
        {
            Home = home;
            Real = real;
        }

        /// <summary>Null once its domain is unloaded.</summary>
        public MarshalByRefObject Real { get; private set; }

        public void Disconnect()
        {
            Real = null;
            lock (proxies) proxies.Clear();
        }

        public void DropProxy(int domain)
        {
            lock (proxies) proxies.Remove(domain);
        }

        /// <summary>What stands for it in the current domain: itself, or that domain's one proxy.</summary>
        public MarshalByRefObject Local()
        {
            int domain = Border.Here.Domain;
            if (domain == Home.Domain) return Real;
            MarshalByRefObject proxy, other;
            lock (proxies)
                if (proxies.TryGetValue(domain, out proxy)) return proxy;
            MarshalByRefObject real = Real ?? throw new AppDomainUnloadedException();
            var type = (RuntimeType)real.GetType();
            proxy = Domains.NewProxy(Twins.NearestKnown(type).Id, type.Id);
            Copier.HashAlike(proxy, real);
            GC.KeepAlive(real);
            proxy.remote = this;
            Border.Here.Link(this);
            lock (proxies) return proxies.TryGetValue(domain, out other) ? other : proxies[domain] = proxy;
        }
    }

    /// <summary>
    /// Calls between domains. The thread moves to the object's domain, and values are copied each way by the side that
    /// receives them.
    /// </summary>
    internal static class Crossing
    {
        // The runtime's forwarders call these four.
        static Exception CannotForward() =>
            new RemotingException("A managed pointer or a typed reference cannot cross between application domains.");

        static object CallMethod(MarshalByRefObject proxy, int method, object[] arguments)
        {
            ParameterInfo[] parameters = RuntimeMethod.FromId(method).GetParameters();
            for (int i = 0; i < parameters.Length; i++)
                if (parameters[i].IsOut && !parameters[i].IsIn && parameters[i].ParameterType.IsByRef)
                    arguments[i] = null;
            bool onlyPublic = Border.Here.IsSandbox;
            return Exchange(proxy.remote, arguments, parameters, (real, passed) =>
            {
                MethodBase own = Twins.OfMethod(method);
                if (own.IsStatic || own is ConstructorInfo || onlyPublic && !own.IsPublic) throw NotRemote(own);
                // A domain's own object runs code on request, with that domain's grant.
                if (onlyPublic && real is AppDomain) ((AppDomain)real).PermissionSet.Demand();
                return RuntimeMethod.Of(own).InvokeUnchecked(real, passed);
            });
        }

        static object AccessField(MarshalByRefObject proxy, int field, object[] value)
        {
            bool onlyPublic = Border.Here.IsSandbox;
            return Exchange(proxy.remote, value, null, (real, passed) =>
            {
                var own = (RuntimeFieldInfo)Twins.Of(RuntimeFieldInfo.FromId(field));
                if (own.IsStatic || onlyPublic && (!own.IsPublic || own.IsInitOnly && passed.Length > 0))
                    throw NotRemote(own);
                if (passed.Length == 0) return own.ReadUnchecked(real);
                own.WriteUnchecked(real, passed[0]);
                return null;
            });
        }

        static ref byte FieldAddress(MarshalByRefObject proxy, int field)
        {
            bool onlyPublic = Border.Here.IsSandbox;
            MarshalByRefObject holder = proxy.remote.Real;
            object offset = Exchange(proxy.remote, new object[0], null, (real, passed) =>
            {
                FieldInfo foreign = RuntimeFieldInfo.FromId(field), own = Twins.Of(foreign);
                bool matches = own.FieldType == foreign.FieldType && own.DeclaringType.IsInstanceOfType(real);
                if (!matches || onlyPublic && (!own.IsPublic || own.IsInitOnly)) throw NotRemote(own);
                return Domains.FieldOffset((int)own.FieldHandle.value);
            });
            return ref Intrinsics.AddBytes(ref Intrinsics.ObjectData(holder), (int)offset);
        }

        static Exception NotRemote(MemberInfo member) =>
            new RemotingException("Permission denied: cannot use " + member.Name + " remotely.");

        /// <summary>
        /// Has <paramref name="work"/>, which may hold nothing but numbers, act on the real object and a copy of the
        /// arguments.
        /// </summary>
        static object Exchange(RemoteObject remote, object[] arguments, ParameterInfo[] parameters,
            Func<object, object[], object> work)
        {
            object anchor = remote.Home.Anchor;
            if (remote.Real == null && anchor != null)
                throw new RemotingException("The object has been disconnected, or does not exist at the server.");
            try { return ExchangeAnchored(remote, arguments, parameters, work); }
            finally { GC.KeepAlive(anchor); }
        }

        static object ExchangeAnchored(RemoteObject remote, object[] arguments, ParameterInfo[] parameters,
            Func<object, object[], object> work)
        {
            Border caller = Border.Here;
            object[] passed = arguments;
            object result = null;
            Exception failure = Visit(remote.Home.Domain, () =>
            {
                if (arguments.Length > 0) passed = (object[])new Copier(caller).CopyGraph(arguments);
                result = work(remote.Real, passed);
            });
            if (failure != null) ThrowCopy(failure, remote.Home);

            if (parameters == null || !Array.Exists(parameters, parameter => parameter.ParameterType.IsByRef))
                return Copier.Copy(result, remote.Home);
            var outgoing = new object[passed.Length + 1];
            outgoing[passed.Length] = result;
            for (int i = 0; i < passed.Length; i++)
                if (parameters[i].ParameterType.IsByRef) outgoing[i] = passed[i];
            var returned = (object[])Copier.Copy(outgoing, remote.Home);
            Array.Copy(returned, arguments, arguments.Length);
            return returned[arguments.Length];
        }

        /// <summary>
        /// Runs the library's own code in a domain. What it throws is returned, and is still that domain's.
        /// </summary>
        public static Exception Visit(int domain, Action work)
        {
            Thread thread = Thread.CurrentThread;
            SecurityFrame callers = StackWalk.Outgoing;
            Exception failure = null;
            Domains.Run(domain, () =>
            {
                Thread.Adopt(thread);
                SecurityFrame earlier = StackWalk.Frames;
                StackWalk.Frames = SecurityFrame.Limited(callers, Grants.OfDomain);
                try { work(); }
                catch (TargetInvocationException wrapper) { failure = wrapper.InnerException ?? wrapper; }
                catch (Exception thrown) { failure = thrown; }
                finally { StackWalk.Frames = earlier; }
            });
            return failure;
        }

        public static void ThrowCopy(Exception failure, Border from) =>
            ExceptionDispatchInfo.Capture((Exception)Copier.Copy(failure, from)).Throw();
    }

    public static class RemotingServices
    {
        public static bool IsTransparentProxy(object proxy) => (proxy as MarshalByRefObject)?.remote != null;
        public static bool IsObjectOutOfAppDomain(object tp) => IsTransparentProxy(tp);

        public static bool Disconnect(MarshalByRefObject obj)
        {
            if (IsTransparentProxy(obj ?? throw Error.Null("obj")))
                throw new RemotingException("Cannot call disconnect on a proxy.");
            if (obj.identity?.Real != obj) return false;
            obj.identity.Disconnect();
            return true;
        }
    }

    public interface IObjectHandle
    {
        object Unwrap();
    }

    public class ObjectHandle : MarshalByRefObject, IObjectHandle
    {
        readonly object wrapped;

        public ObjectHandle(object o) { wrapped = o; }

        public object Unwrap() => wrapped;
        public override object InitializeLifetimeService() => null;
    }

    [Serializable]
    public class RemotingException : SystemException
    {
        public RemotingException() : base("Remoting Exception.") { }
        public RemotingException(string message) : base(message) { }
        public RemotingException(string message, Exception InnerException) : base(message, InnerException) { }
    }
}
