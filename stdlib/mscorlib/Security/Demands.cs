using System.Collections.Generic;
using System.IO;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Remoting;
using System.Security.Permissions;

namespace System.Security
{
    /// <summary>
    /// One step of the walk that a demand makes: a frame's modifier, or the grant of a domain that called.
    /// </summary>
    internal sealed class SecurityFrame
    {
        public readonly SecurityFrame Caller;

        /// <summary>The method whose frame this is; 0 for a grant.</summary>
        public readonly int Method;
        public PermissionSet Asserted, Denied, Permitted;

        public SecurityFrame(SecurityFrame caller, int method)
        {
            Caller = caller;
            Method = method;
        }

        /// <summary>The walk as it is now, for another thread to start from.</summary>
        public static SecurityFrame Snapshot(SecurityFrame frame)
        {
            return frame == null
                ? null : new SecurityFrame(Snapshot(frame.Caller), 0) { Denied = frame.Denied,
                Permitted = frame.Permitted, Asserted = frame.Asserted };
        }
    }

    /// <summary>
    /// Code access security. All the code of a domain has one grant, so a demand need not look at every frame: only at
    /// this domain's grant, and at the frames that can change the answer, which the thread keeps in a list.
    /// </summary>
    internal static class Demands
    {
        /// <summary>Null in a fully trusted domain.</summary>
        public static PermissionSet Grant;

        [ThreadStatic] public static SecurityFrame Frames;

        [MethodImpl(MethodImplOptions.InternalCall)] static extern void Restrict(bool mustVerify, bool mayCallNative);
        [MethodImpl(MethodImplOptions.InternalCall)] static extern bool IsOpenToPartialTrust(int method, int field);

        /// <summary>For each declaration on a row: its action in one byte, and its blob.</summary>
        [MethodImpl(MethodImplOptions.InternalCall)] static extern byte[] Declarations(int module, int token);

        public static bool IsActive => Grant != null || Frames != null;

        /// <summary>The walk that a call into another domain continues.</summary>
        public static SecurityFrame Outgoing =>
            Grant == null ? Frames : new SecurityFrame(Frames, 0) { Permitted = Grant };

        /// <summary>Gives the current domain its grant, before any of its code runs.</summary>
        public static void SetGrant(PermissionSet grant)
        {
            if (grant.IsUnrestricted()) return;
            Grant = grant;
            Border.Here.IsSandbox = true;
            Restrict(!Grant.Covers(new SecurityPermission(SecurityPermissionFlag.SkipVerification)),
                Grant.Covers(new SecurityPermission(SecurityPermissionFlag.UnmanagedCode)));
        }

        /// <summary>A null permission stands for full trust.</summary>
        public static void Check(IPermission wanted)
        {
            if (Grant != null && !Grant.Covers(wanted)) throw Refusal(wanted);
            for (SecurityFrame frame = Frames; frame != null; frame = frame.Caller)
            {
                if (frame.Denied != null && frame.Denied.Touches(wanted)
                    || frame.Permitted != null && !frame.Permitted.Covers(wanted))
                    throw Refusal(wanted);
                if (frame.Asserted != null && frame.Asserted.Covers(wanted)) return;
            }
        }

        static Exception Refusal(IPermission wanted) =>
            new SecurityException("Request for the permission " + (wanted?.ToString() ?? "of full trust") + " failed.");

        /// <summary>The runtime puts this before each internal call that is not open to partial trust.</summary>
        public static void FullTrust()
        {
            if (IsActive) Check(null);
        }

        public static void Flag(SecurityPermissionFlag flag)
        {
            if (IsActive) Check(new SecurityPermission(flag));
        }

        /// <summary>A sandboxed program may end its own process, but a plug-in may not end its host's.</summary>
        public static void EndProcess()
        {
            if (Grant == null || Domains.Current() != Domains.Default) Flag(SecurityPermissionFlag.UnmanagedCode);
        }

        /// <summary>Gives the path that was checked, which is the one to use.</summary>
        public static string File(string path, FileIOPermissionAccess access)
        {
            if (!IsActive) return path;
            path = Path.GetFullPath(path);
            Check(new FileIOPermission(access, path));
            return path;
        }

        public static string Open(string path, FileMode mode, FileAccess access)
        {
            if (!IsActive) return path;
            bool writes = (access & FileAccess.Write) != 0 || mode != FileMode.Open;
            FileIOPermissionAccess write = mode == FileMode.Append
                ? FileIOPermissionAccess.Append : FileIOPermissionAccess.Write;
            return File(path,
                ((access & FileAccess.Read) != 0 ? FileIOPermissionAccess.Read : 0) | (writes ? write : 0));
        }

        /// <summary>Whether any access at all is allowed, which is enough to learn that a file exists.</summary>
        public static bool MayNotice(ref string path)
        {
            if (!IsActive) return true;
            foreach (FileIOPermissionAccess access in new[] { FileIOPermissionAccess.Read, FileIOPermissionAccess.Write,
                FileIOPermissionAccess.PathDiscovery })
            {
                try
                {
                    path = File(path, access);
                    return true;
                }
                catch (SecurityException) { }
            }
            return false;
        }

        /// <summary>A null name stands for every variable.</summary>
        public static void Variable(string name, EnvironmentPermissionAccess access)
        {
            if (IsActive) Check(EnvironmentPermission.For(access, name ?? AccessList.Everything));
        }

        /// <summary>A domain may always load from its own folder.</summary>
        public static void Load(string address)
        {
            if (!IsActive) return;
            if (!Path.IsPathRooted(address)) Check(null);
            else if (!address.StartsWith(Machine.BaseDirectory().TrimEnd('/') + "/", StringComparison.Ordinal))
                File(address, FileIOPermissionAccess.Read);
        }

        /// <summary>
        /// Reflection in a sandbox reaches what its code could name, and what is private to its own assemblies if it
        /// has <c>MemberAccess</c>. What is private to the library or to another domain is out of its reach.
        /// </summary>
        public static void Member(RuntimeType owner, bool isPublic, int method, int field)
        {
            int home = Domains.OfType(Metadata.TypeDefinition(owner.Id));
            if (home != Domains.Shared && home != Border.Here.Domain || !IsOpenToPartialTrust(method, field))
                throw Refusal(null);
            if (home != Domains.Shared && !(isPublic && owner.IsVisible) && !IsCalledFrom(owner.Assembly))
                Check(new ReflectionPermission(ReflectionPermissionFlag.MemberAccess));
        }

        /// <summary>Whether the nearest frame that is not the library's is of this assembly.</summary>
        static bool IsCalledFrom(Assembly assembly)
        {
            int[] places = Machine.ExpandTrace(Machine.CaptureTrace());
            for (int i = 0; i < places.Length; i += 2)
            {
                int owner = Metadata.TypeDefinition(Metadata.MethodOwner(places[i]));
                if (Domains.OfType(owner) != Domains.Shared)
                    return Domains.OfType(owner) != Border.Here.Domain
                        || RuntimeAssembly.OfMethod(places[i]) == assembly;
            }
            return true;
        }

        /// <summary>
        /// Sets or, given null, clears a modifier of the frame that called the caller. Action 0 is all three.
        /// </summary>
        [MethodImpl(MethodImplOptions.NoInlining)]
        public static void Modify(SecurityAction action, PermissionSet set)
        {
            if (Frames == null || Frames.Method != Metadata.TypicalMethod(Metadata.Caller(2)))
                throw new InvalidOperationException(
                    "A stack walk modifier must be called directly by the method that it is for.");
            Apply(Frames, action, set);
        }

        static void Apply(SecurityFrame frame, SecurityAction action, PermissionSet set)
        {
            if (action == SecurityAction.Assert && set != null && Grant != null
                && !Grant.Covers(new SecurityPermission(SecurityPermissionFlag.Assertion)))
                throw Refusal(new SecurityPermission(SecurityPermissionFlag.Assertion));
            // What is asserted is still limited by the grant, also when the demand is made in another domain.
            if (action == SecurityAction.Assert || action == 0)
                frame.Asserted = Grant == null ? set : set?.Intersect(Grant);
            if (action == SecurityAction.Deny || action == 0) frame.Denied = set;
            if (action == SecurityAction.PermitOnly || action == 0) frame.Permitted = set;
        }

        // The runtime calls the rest. It wraps the first two around each method that declares or applies a modifier.
        static void Enter(int method)
        {
            MethodBase entered = RuntimeMethod.FromId(method);
            var frame = new SecurityFrame(Frames, method);
            int module = ((RuntimeModule)entered.Module).Id;
            Dictionary<SecurityAction, PermissionSet> declared =
                Declared(module, entered.DeclaringType?.MetadataToken ?? 0);
            foreach (KeyValuePair<SecurityAction, PermissionSet> own in Declared(module, entered.MetadataToken))
                declared[own.Key] = own.Value;
            foreach (KeyValuePair<SecurityAction, PermissionSet> declaration in declared)
            {
                if (declaration.Key == SecurityAction.Demand || declaration.Key == SecurityAction.LinkDemand)
                    declaration.Value.Demand();
                else Apply(frame, declaration.Key, declaration.Value);
            }
            Frames = frame;
        }

        static void Leave() => Frames = Frames.Caller;

        /// <summary>Refuses an assembly whose minimum request the domain does not meet.</summary>
        static void CheckRequests(int assembly)
        {
            PermissionSet minimum;
            Declared(Metadata.ManifestModule(assembly),
                CustomAttributes.AssemblyToken).TryGetValue(SecurityAction.RequestMinimum, out minimum);
            minimum = new PermissionSet(new SecurityPermission(SecurityPermissionFlag.Execution)).Union(minimum);
            if (!minimum.IsSubsetOf(Grant))
                throw Refusal(minimum.IsUnrestricted()
                    ? null : minimum.Permissions.Find(permission => !Grant.Covers(permission)));
        }

        /// <summary>What <c>ferrule run --sandbox</c> grants.</summary>
        static PermissionSet SandboxGrant(string[] readable, string[] writable, string[] variables)
        {
            var grant = new PermissionSet(new SecurityPermission(SecurityPermissionFlag.Execution));
            grant.AddPermission(
                new FileIOPermission(FileIOPermissionAccess.Read | FileIOPermissionAccess.PathDiscovery, readable));
            grant.AddPermission(
                new FileIOPermission(FileIOPermissionAccess.Write | FileIOPermissionAccess.Append, writable));
            foreach (string name in variables)
                grant.AddPermission(new EnvironmentPermission(EnvironmentPermissionAccess.Read, name));
            return grant;
        }

        static Dictionary<SecurityAction, PermissionSet> Declared(int module, int token)
        {
            var sets = new Dictionary<SecurityAction, PermissionSet>();
            var reader =
                new BlobReader(Declarations(module, token), RuntimeAssembly.FromId(Metadata.ModuleAssembly(module)));
            while (!reader.AtEnd)
            {
                var action = (SecurityAction)reader.ReadInteger(1);
                PermissionSet set;
                if (!sets.TryGetValue(action, out set)) set = new PermissionSet(PermissionState.None);
                foreach (SecurityAttribute attribute in reader.ReadSecurityAttributes(action))
                    set = set.Union((attribute as PermissionSetAttribute)?.CreatePermissionSet()
                        ?? new PermissionSet(attribute.CreatePermission()));
                sets[action] = set;
            }
            return sets;
        }
    }
}
