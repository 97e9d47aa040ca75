using System.Collections.Generic;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Remoting;
using System.Security.Permissions;

namespace System.Security
{
    /// <summary>What the current domain's assemblies are granted, and what they declare. Null is full trust.</summary>
    internal static class Grants
    {
        public static PermissionSet OfDomain;

        /// <summary>Whether an assembly may have another grant than the domain's.</summary>
        public static bool Differ;

        /// <summary>Whether the administrator's policy has given an assembly less than the domain has.</summary>
        public static bool AnyIsLimited;

        static Neighbour.Memo<PermissionSet[]> byAssembly;
        static Neighbour.Memo<Dictionary<SecurityAction, PermissionSet>> byMethod;

        /// <summary>The fully trusted assemblies are given by their full names, one on each line.</summary>
        [MethodImpl(MethodImplOptions.InternalCall)]
        static extern void Restrict(bool mustVerify, bool mayCallNative, string trusted);

        [MethodImpl(MethodImplOptions.InternalCall)] static extern bool IsListed(int assembly);
        [MethodImpl(MethodImplOptions.InternalCall)] static extern PermissionSet PolicyGrant(int assembly);

        /// <summary>For each declaration on a row: its action in one byte, and its blob.</summary>
        [MethodImpl(MethodImplOptions.InternalCall)] static extern byte[] Declarations(int module, int token);

        public static bool AnyIsPartial => OfDomain != null || Differ;

        public static PermissionSet Of(int assembly)
        {
            if (Domains.OfAssembly(assembly) == Domains.Shared) return null;
            if (!Differ) return OfDomain;
            return (byAssembly ?? (byAssembly = new Neighbour.Memo<PermissionSet[]>())).Get(assembly,
                id => new[] { IsListed(id) ? null : Common(OfDomain, PolicyGrant(id)) })[0];
        }

        /// <summary>A set that a program may keep and change.</summary>
        public static PermissionSet Copy(PermissionSet grant) =>
            grant?.Copy() ?? new PermissionSet(PermissionState.Unrestricted);

        static PermissionSet Common(PermissionSet one, PermissionSet other) =>
            one == null || other == null ? one ?? other
            : one.Intersect(other) ?? new PermissionSet(PermissionState.None);

        /// <summary>
        /// Gives a new domain the grant that its maker chose. Copying a program's own permission loads and runs that
        /// program's code, so it comes after the domain is confined, and cannot turn into one of the library's.
        /// </summary>
        public static void Receive(PermissionSet foreign, Border maker, string trusted)
        {
            if (foreign.IsUnrestricted()) return;
            var grant = new PermissionSet(PermissionState.None);
            foreach (IPermission permission in foreign.Permissions)
                if (PermissionSet.IsLibrarys(permission)) grant.AddPermission(permission.Copy());
            Set(grant, trusted);
            StackWalk.Frames = SecurityFrame.Limited(StackWalk.Frames, grant);
            foreach (IPermission permission in foreign.Permissions)
            {
                if (PermissionSet.IsLibrarys(permission)) continue;
                var own = (IPermission)Copier.Copy(permission, maker);
                if (!PermissionSet.IsLibrarys(own)) grant.SetPermission(own);
            }
        }

        /// <summary>Gives the current domain its grant, before any of its code runs.</summary>
        static void Set(PermissionSet grant, string trusted)
        {
            if (grant.IsUnrestricted()) return;
            OfDomain = grant;
            Differ = trusted.Length > 0;
            Border.Here.IsSandbox = true;
            Restrict(!grant.Covers(new SecurityPermission(SecurityPermissionFlag.SkipVerification)),
                grant.Covers(new SecurityPermission(SecurityPermissionFlag.UnmanagedCode)), trusted);
        }

        /// <summary>What a method declares, or else its class does.</summary>
        public static Dictionary<SecurityAction, PermissionSet> DeclaredBy(int method)
        {
            byMethod = byMethod ?? new Neighbour.Memo<Dictionary<SecurityAction, PermissionSet>>();
            return byMethod.Get(method, id =>
            {
                int owner = Metadata.MethodOwner(id), module = Metadata.TypeModule(owner);
                Dictionary<SecurityAction, PermissionSet> declared = Declared(module, Metadata.TypeToken(owner));
                foreach (KeyValuePair<SecurityAction, PermissionSet> own in Declared(module, Metadata.MethodToken(id)))
                    declared[own.Key] = own.Value;
                return declared;
            });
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

        // The runtime calls the rest.

        static void Confine(PermissionSet grant) => Set(Common(OfDomain, grant), "");
        static void Limit() => Differ = AnyIsLimited = true;

        /// <summary>Refuses an assembly whose grant does not meet its minimum request.</summary>
        static void CheckRequests(int assembly)
        {
            PermissionSet minimum, grant = Of(assembly);
            Declared(Metadata.ManifestModule(assembly), CustomAttributes.AssemblyToken)
                .TryGetValue(SecurityAction.RequestMinimum, out minimum);
            minimum = new PermissionSet(new SecurityPermission(SecurityPermissionFlag.Execution)).Union(minimum);
            if (!minimum.IsSubsetOf(grant))
                throw SecurityException.For(minimum.Permissions.Find(permission => !grant.Covers(permission)));
        }

        /// <summary>What the flags of <c>ferrule run --sandbox</c>, or a grant in the policy, stand for.</summary>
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
    }
}
