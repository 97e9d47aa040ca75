using System.Collections.Generic;
using System.IO;

namespace System.Security.Permissions
{
    /// <summary>
    /// Kinds of access, as bits, each to a set of names. A name that is a path includes all below it.
    /// </summary>
    [Serializable]
    internal sealed class AccessList
    {
        /// <summary>The name that includes every other.</summary>
        public const string Everything = "";

        readonly List<KeyValuePair<string, int>> entries = new List<KeyValuePair<string, int>>();

        [NonSerialized] AccessList followed;

        static bool Includes(string outer, string inner)
        {
            if (outer == Everything || outer == inner) return true;
            return outer[0] == '/' && inner.StartsWith(outer.TrimEnd('/') + "/", StringComparison.Ordinal);
        }

        public AccessList Add(int access, string name)
        {
            followed = null;
            if (access != 0) entries.Add(new KeyValuePair<string, int>(name, access));
            return this;
        }

        public void Remove(int access, Predicate<string> chosen)
        {
            KeyValuePair<string, int>[] before = entries.ToArray();
            entries.Clear();
            foreach (KeyValuePair<string, int> entry in before)
                Add(chosen(entry.Key) ? entry.Value & ~access : entry.Value, entry.Key);
        }

        public string[] Names(int access) =>
            entries.FindAll(entry => (entry.Value & access) != 0 && entry.Key != Everything).ConvertAll(entry =>
            entry.Key).ToArray();

        public int AccessTo(string name)
        {
            int access = 0;
            foreach (KeyValuePair<string, int> entry in entries)
                if (Includes(entry.Key, name)) access |= entry.Value;
            return access;
        }

        public bool IsSubsetOf(AccessList other) =>
            entries.TrueForAll(entry => (entry.Value & ~(other?.AccessTo(entry.Key) ?? 0)) == 0);

        public AccessList Union(AccessList other)
        {
            var union = new AccessList();
            union.entries.AddRange(entries);
            if (other != null) union.entries.AddRange(other.entries);
            return union;
        }

        /// <summary>Null if they have nothing in common.</summary>
        public AccessList Intersect(AccessList other)
        {
            if (other == null) return null;
            var common = new AccessList();
            foreach (KeyValuePair<string, int> entry in Union(other).entries)
                common.Add(AccessTo(entry.Key) & other.AccessTo(entry.Key), entry.Key);
            return common.entries.Count == 0 ? null : common;
        }

        /// <summary>
        /// The same access, to the paths and to where they lead. That is settled once, or a sandbox could move its
        /// grant by moving a link.
        /// </summary>
        public AccessList FollowLinks()
        {
            if (followed != null) return followed;
            var real = new AccessList();
            foreach (KeyValuePair<string, int> entry in entries)
                if (entry.Key == Everything) real.Add(entry.Value, Everything);
                else real.Add(entry.Value, Demands.FollowLinks(entry.Key)).Add(entry.Value, Demands.EntryOf(entry.Key));
            return followed = real;
        }
    }

    [Serializable, Flags]
    public enum FileIOPermissionAccess { NoAccess = 0, Read = 1, Write = 2, Append = 4, PathDiscovery = 8,
        AllAccess = 15 }

    [Serializable]
    public sealed class FileIOPermission : CodeAccessPermission, IUnrestrictedPermission
    {
        readonly AccessList list = new AccessList();

        // The library's own demands are for where a path leads, and are compared with where the other's paths do.
        bool isReal;

        FileIOPermission(AccessList list) { this.list = list; }

        internal static FileIOPermission For(FileIOPermissionAccess access, string realPath) =>
            new FileIOPermission(new AccessList().Add((int)access, realPath)) { isReal = true };

        public FileIOPermission(PermissionState state)
        {
            AllFiles = IsUnrestricted(state) ? FileIOPermissionAccess.AllAccess : 0;
        }

        public FileIOPermission(FileIOPermissionAccess access, string path) { AddPathList(access, path); }
        public FileIOPermission(FileIOPermissionAccess access, string[] pathList) { AddPathList(access, pathList); }

        public FileIOPermissionAccess AllLocalFiles
        {
            get { return AllFiles; }
            set { AllFiles = value; }
        }

        public FileIOPermissionAccess AllFiles
        {
            get { return (FileIOPermissionAccess)list.AccessTo(AccessList.Everything); }
            set
            {
                list.Remove(-1, name => name == AccessList.Everything);
                list.Add((int)value, AccessList.Everything);
            }
        }

        public string[] GetPathList(FileIOPermissionAccess access) =>
            list.Names((int)access).Length == 0 ? null : list.Names((int)access);

        public void AddPathList(FileIOPermissionAccess access, string path) => AddPathList(access, new[] { path });
        public void SetPathList(FileIOPermissionAccess access, string path) => SetPathList(access, new[] { path });

        public void SetPathList(FileIOPermissionAccess access, string[] pathList)
        {
            list.Remove((int)access, name => name != AccessList.Everything);
            AddPathList(access, pathList);
        }

        public void AddPathList(FileIOPermissionAccess access, string[] pathList)
        {
            if (pathList == null) throw new ArgumentNullException(nameof(pathList));
            foreach (string path in pathList)
            {
                if (!Path.IsPathRooted(path)) throw new ArgumentException("Absolute path information is required.");
                string full = Path.GetFullPath(path).TrimEnd('/');
                list.Add((int)access, full.Length == 0 ? "/" : full);
            }
        }

        AccessList Of(IPermission other) =>
            isReal ? Operand<FileIOPermission>(other)?.list.FollowLinks() : Operand<FileIOPermission>(other)?.list;

        public bool IsUnrestricted() => AllFiles == FileIOPermissionAccess.AllAccess;
        public override IPermission Copy() => Union(null);
        public override IPermission Union(IPermission other) => new FileIOPermission(list.Union(Of(other)));

        public override IPermission Intersect(IPermission target) =>
            list.Intersect(Of(target)) == null ? null : new FileIOPermission(list.Intersect(Of(target)));

        public override bool IsSubsetOf(IPermission target) => list.IsSubsetOf(Of(target));

        static FileIOPermissionAccess[] Kinds => new[] { FileIOPermissionAccess.Read, FileIOPermissionAccess.Write,
            FileIOPermissionAccess.Append, FileIOPermissionAccess.PathDiscovery };

        public override SecurityElement ToXml()
        {
            SecurityElement element = NewElement(IsUnrestricted());
            if (AllFiles != 0) element.With("AllFiles", AllFiles.ToString());
            foreach (FileIOPermissionAccess kind in Kinds)
                element.With(kind.ToString(), string.Join(";", list.Names((int)kind)));
            return element;
        }

        public override void FromXml(SecurityElement esd)
        {
            AllFiles = esd.ReadEnum("AllFiles", FileIOPermissionAccess.AllAccess);
            foreach (FileIOPermissionAccess kind in Kinds)
                SetPathList(kind, esd.Attribute(kind.ToString())?.Split(';') ?? new string[0]);
        }
    }

    [Serializable, Flags]
    public enum EnvironmentPermissionAccess { NoAccess = 0, Read = 1, Write = 2, AllAccess = 3 }

    [Serializable]
    public sealed class EnvironmentPermission : CodeAccessPermission, IUnrestrictedPermission
    {
        const int All = (int)EnvironmentPermissionAccess.AllAccess;

        readonly AccessList list = new AccessList();

        EnvironmentPermission(AccessList list) { this.list = list; }

        public EnvironmentPermission(PermissionState state)
        {
            list.Add(IsUnrestricted(state) ? All : 0, AccessList.Everything);
        }

        public EnvironmentPermission(EnvironmentPermissionAccess flag, string pathList) { AddPathList(flag, pathList); }

        /// <summary>For exactly one variable, whatever its name holds.</summary>
        internal static EnvironmentPermission For(EnvironmentPermissionAccess flag, string name) =>
            new EnvironmentPermission(new AccessList().Add((int)flag, name));

        public string GetPathList(EnvironmentPermissionAccess flag) => string.Join(";", list.Names((int)flag));

        public void SetPathList(EnvironmentPermissionAccess flag, string pathList)
        {
            list.Remove((int)flag, name => true);
            AddPathList(flag, pathList);
        }

        public void AddPathList(EnvironmentPermissionAccess flag, string pathList)
        {
            if (pathList == null) throw new ArgumentNullException(nameof(pathList));
            foreach (string name in pathList.Split(new[] { ';' }, StringSplitOptions.RemoveEmptyEntries))
                list.Add((int)flag, name);
        }

        static AccessList Of(IPermission other) => Operand<EnvironmentPermission>(other)?.list;

        public bool IsUnrestricted() => list.AccessTo(AccessList.Everything) == All;
        public override IPermission Copy() => Union(null);
        public override IPermission Union(IPermission other) => new EnvironmentPermission(list.Union(Of(other)));

        public override IPermission Intersect(IPermission target) =>
            list.Intersect(Of(target)) == null ? null : new EnvironmentPermission(list.Intersect(Of(target)));

        public override bool IsSubsetOf(IPermission target) => list.IsSubsetOf(Of(target));

        public override SecurityElement ToXml() =>
            NewElement(IsUnrestricted()).With("Read", GetPathList(EnvironmentPermissionAccess.Read))
                .With("Write", GetPathList(EnvironmentPermissionAccess.Write));

        public override void FromXml(SecurityElement esd)
        {
            SetPathList(EnvironmentPermissionAccess.Read, esd.Attribute("Read") ?? "");
            SetPathList(EnvironmentPermissionAccess.Write, esd.Attribute("Write") ?? "");
            list.Add(esd.SaysUnrestricted ? All : 0, AccessList.Everything);
        }
    }
}
