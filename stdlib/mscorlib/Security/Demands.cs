using System.IO;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Remoting;
using System.Security.Permissions;

namespace System.Security
{
    /// <summary>What each operation of the library demands.</summary>
    internal static class Demands
    {
        // Whether partly trusted code may reach a member by reflection, if it has the permission for its visibility.
        [MethodImpl(MethodImplOptions.InternalCall)] static extern bool IsOpenMethod(int method);
        [MethodImpl(MethodImplOptions.InternalCall)] static extern bool IsOpenField(int field);

        /// <summary>Where a full path leads once its symbolic links are followed. It need not exist.</summary>
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern string FollowLinks(string path);

        /// <summary>Where a full path's own entry lies: the same, but for a link at its end.</summary>
        public static string EntryOf(string path)
        {
            string folder = Path.GetDirectoryName(path = path.Length > 1 ? path.TrimEnd('/') : path);
            return folder == null ? path : Path.Combine(FollowLinks(folder), Path.GetFileName(path));
        }

        /// <summary>False if every demand is sure to pass.</summary>
        public static bool IsActive => Grants.AnyIsPartial || StackWalk.Frames != null;

        /// <summary>The runtime puts this before P/Invoke, and before the internal calls that sandboxes lack.</summary>
        public static void NativeCode() => Flag(SecurityPermissionFlag.UnmanagedCode);

        public static void Flag(SecurityPermissionFlag flag)
        {
            if (IsActive) StackWalk.Check(new SecurityPermission(flag));
        }

        /// <summary>A sandboxed program may end its own process, but a plug-in may not end its host's.</summary>
        public static void EndProcess()
        {
            if (Grants.OfDomain == null || Grants.Differ || Domains.Current() != Domains.Default)
                Flag(SecurityPermissionFlag.UnmanagedCode);
        }

        /// <summary>Gives the path that was checked, which is the one to use.</summary>
        public static string File(string path, FileIOPermissionAccess access)
        {
            if (!IsActive) return path;
            path = Target(path, access);
            // Deleting or moving a link changes the folder that it lies in, wherever it leads.
            if ((access & FileIOPermissionAccess.Write) != 0)
                StackWalk.Check(FileIOPermission.For(FileIOPermissionAccess.Write, EntryOf(path)));
            return path;
        }

        static string Target(string path, FileIOPermissionAccess access)
        {
            path = Path.GetFullPath(path);
            StackWalk.Check(FileIOPermission.For(access, FollowLinks(path)));
            return path;
        }

        public static string Open(string path, FileMode mode, FileAccess access)
        {
            if (!IsActive) return path;
            bool writes = (access & FileAccess.Write) != 0 || mode != FileMode.Open;
            FileIOPermissionAccess write = mode == FileMode.Append
                ? FileIOPermissionAccess.Append : FileIOPermissionAccess.Write;
            return Target(path,
                ((access & FileAccess.Read) != 0 ? FileIOPermissionAccess.Read : 0) | (writes ? write : 0));
        }

        /// <summary>Whether any access at all is allowed, which is enough to learn that a file exists.</summary>
        public static bool MayNotice(ref string path)
        {
            if (!IsActive) return true;
            string real = FollowLinks(path = Path.GetFullPath(path));
            return StackWalk.Allows(FileIOPermission.For(FileIOPermissionAccess.Read, real))
                || StackWalk.Allows(FileIOPermission.For(FileIOPermissionAccess.Write, real))
                || StackWalk.Allows(FileIOPermission.For(FileIOPermissionAccess.PathDiscovery, real));
        }

        /// <summary>A null name stands for every variable.</summary>
        public static void Variable(string name, EnvironmentPermissionAccess access)
        {
            if (IsActive) StackWalk.Check(EnvironmentPermission.For(access, name ?? AccessList.Everything));
        }

        /// <summary>A domain may always load from its own folder.</summary>
        public static void Load(string address)
        {
            if (!IsActive) return;
            NewCode();
            // The binder takes a backslash for a slash in an address, but not in a file's name.
            string slashed = address.Replace('\\', '/');
            if (!Path.IsPathRooted(address) || slashed.Contains("/../")) StackWalk.Check(null);
            else
            {
                LoadFile(address);
                if (slashed != address) LoadFile(slashed);
            }
        }

        static void LoadFile(string path)
        {
            string home = FollowLinks(Machine.BaseDirectory()).TrimEnd('/') + "/";
            if (!FollowLinks(path).StartsWith(home, StringComparison.Ordinal))
                Target(path, FileIOPermissionAccess.Read);
        }

        /// <summary>A new assembly gets the domain's grant, which an assembly with less must not come by.</summary>
        public static void NewCode()
        {
            if (Grants.AnyIsLimited) Grants.Copy(Grants.OfDomain).Demand();
        }

        /// <summary>
        /// Reflection reaches what its caller could name, and with <c>MemberAccess</c> what is private. What is private
        /// to the library or to trusted code is out of the reach of partly trusted code.
        /// </summary>
        public static void Member(RuntimeType owner, bool isPublic, int method, int field)
        {
            if (Grants.AnyIsPartial && !(method != 0 ? IsOpenMethod(method) : IsOpenField(field)))
                StackWalk.Check(null);
            if (isPublic && owner.IsVisible) return;
            var access = new ReflectionPermission(ReflectionPermissionFlag.MemberAccess);
            if (StackWalk.Allows(access)) return;
            // With no caller in this domain, it is a host that makes an object of an internal class.
            int caller = StackWalk.NearestCaller();
            if (caller == 0 ? !isPublic : RuntimeAssembly.FromId(caller) != owner.Assembly)
                throw SecurityException.For(access);
        }
    }
}
