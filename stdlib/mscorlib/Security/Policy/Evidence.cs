using System.Collections;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Security.Permissions;
using System.Security.Policy;

namespace System.Security.Policy
{
    [Serializable]
    public abstract class EvidenceBase
    {
        protected EvidenceBase() { }

        public virtual EvidenceBase Clone() => (EvidenceBase)MemberwiseClone();
    }

    /// <summary>What is known of some code's origin. It decides a grant only through GetStandardSandbox.</summary>
    [Serializable]
    public sealed class Evidence : IEnumerable
    {
        readonly List<object> host = new List<object>(), assembly = new List<object>();

        public Evidence() { }
        public Evidence(Evidence evidence) => Merge(evidence);

        public Evidence(EvidenceBase[] hostEvidence, EvidenceBase[] assemblyEvidence)
            : this((object[])hostEvidence, assemblyEvidence) { }

        public Evidence(object[] hostEvidence, object[] assemblyEvidence)
        {
            host.AddRange(hostEvidence ?? new object[0]);
            assembly.AddRange(assemblyEvidence ?? new object[0]);
        }

        internal static Evidence Of(Assembly assembly)
        {
            var evidence = new Evidence();
            evidence.AddHost(new Zone(SecurityZone.MyComputer));
            if (assembly == null) return evidence;
            if (!assembly.IsDynamic && assembly.CodeBase != null) evidence.AddHost(new Url(assembly.CodeBase));
            AssemblyName name = assembly.GetName();
            if (name.GetPublicKey()?.Length > 0)
                evidence.AddHost(new StrongName(new StrongNamePublicKeyBlob(name.GetPublicKey()), name.Name,
                    name.Version));
            return evidence;
        }

        public int Count => host.Count + assembly.Count;

        public void AddHost(object id) => host.Add(id ?? throw Error.Null("id"));
        public void AddAssembly(object id) => assembly.Add(id ?? throw Error.Null("id"));
        public void AddHostEvidence<T>(T evidence) where T : EvidenceBase => AddHost(evidence);
        public void AddAssemblyEvidence<T>(T evidence) where T : EvidenceBase => AddAssembly(evidence);
        public T GetHostEvidence<T>() where T : EvidenceBase => (T)host.Find(item => item is T);
        public T GetAssemblyEvidence<T>() where T : EvidenceBase => (T)assembly.Find(item => item is T);
        public IEnumerator GetHostEnumerator() => host.GetEnumerator();
        public IEnumerator GetAssemblyEnumerator() => assembly.GetEnumerator();
        public Evidence Clone() => new Evidence(this);

        public IEnumerator GetEnumerator()
        {
            var all = new List<object>(host);
            all.AddRange(assembly);
            return all.GetEnumerator();
        }

        public void Merge(Evidence evidence)
        {
            if (evidence == null) return;
            host.AddRange(evidence.host);
            assembly.AddRange(evidence.assembly);
        }
    }

    [Serializable]
    public sealed class Zone : EvidenceBase
    {
        public Zone(SecurityZone zone) => SecurityZone = zone;

        public SecurityZone SecurityZone { get; }

        public static Zone CreateFromUrl(string url) =>
            new Zone((url ?? throw Error.Null("url")).StartsWith("http", StringComparison.OrdinalIgnoreCase)
                ? SecurityZone.Internet : SecurityZone.MyComputer);

        public override bool Equals(object o) => (o as Zone)?.SecurityZone == SecurityZone;
        public override int GetHashCode() => (int)SecurityZone;
    }

    [Serializable]
    public sealed class Url : EvidenceBase
    {
        public Url(string name) => Value = name ?? throw Error.Null("name");

        public string Value { get; }

        public override bool Equals(object o) => (o as Url)?.Value == Value;
        public override int GetHashCode() => Value.GetHashCode();
    }

    [Serializable]
    public sealed class StrongName : EvidenceBase
    {
        public StrongName(StrongNamePublicKeyBlob blob, string name, Version version)
        {
            PublicKey = blob ?? throw Error.Null("blob");
            Name = name ?? throw Error.Null("name");
            Version = version ?? throw Error.Null("version");
        }

        public StrongNamePublicKeyBlob PublicKey { get; }
        public string Name { get; }
        public Version Version { get; }

        internal string FullName
        {
            get
            {
                var name = new AssemblyName { Name = Name, Version = Version };
                name.SetPublicKey(PublicKey.Bytes);
                return name.FullName;
            }
        }

        public override bool Equals(object o) => (o as StrongName)?.FullName == FullName;
        public override int GetHashCode() => Name.GetHashCode();
    }

    [Serializable]
    public class PolicyException : SystemException
    {
        public PolicyException() : this("Error occurred while performing a policy operation.") { }
        public PolicyException(string message) : base(message) { }
        public PolicyException(string message, Exception exception) : base(message, exception) { }
    }
}

namespace System.Security.Permissions
{
    [Serializable]
    public sealed class StrongNamePublicKeyBlob
    {
        internal readonly byte[] Bytes;

        public StrongNamePublicKeyBlob(byte[] publicKey) =>
            Bytes = (byte[])(publicKey ?? throw Error.Null("PublicKey")).Clone();

        public override string ToString() => BitConverter.ToString(Bytes).Replace("-", "");
        public override bool Equals(object obj) => (obj as StrongNamePublicKeyBlob)?.ToString() == ToString();
        public override int GetHashCode() => ToString().GetHashCode();
    }
}

namespace System.Security
{
    [Serializable]
    public enum SecurityZone { NoZone = -1, MyComputer, Intranet, Trusted, Internet, Untrusted }

    public static class SecurityManager
    {
        public static PermissionSet GetStandardSandbox(Evidence evidence) =>
            StandardSandbox(
                (evidence ?? throw Error.Null("evidence")).GetHostEvidence<Zone>()?.SecurityZone
                    ?? SecurityZone.NoZone);

        [MethodImpl(MethodImplOptions.NoInlining)]
        public static bool IsGranted(IPermission perm) =>
            perm == null || Grants.Of(RuntimeAssembly.OfCaller().Id)?.Covers(perm) != false;

        internal static PermissionSet StandardSandbox(SecurityZone zone)
        {
            var grant = new PermissionSet(
                zone == SecurityZone.MyComputer ? PermissionState.Unrestricted : PermissionState.None);
            if (zone < SecurityZone.Intranet || zone > SecurityZone.Internet) return grant;
            grant.AddPermission(new SecurityPermission(SecurityPermissionFlag.Execution));
            grant.AddPermission(new UIPermission(UIPermissionWindow.SafeTopLevelWindows,
                UIPermissionClipboard.OwnClipboard));
            if (zone != SecurityZone.Intranet) return grant;
            grant.AddPermission(new SecurityPermission(SecurityPermissionFlag.Assertion));
            grant.AddPermission(new EnvironmentPermission(EnvironmentPermissionAccess.Read, "USERNAME"));
            grant.AddPermission(new UIPermission(PermissionState.Unrestricted));
            return grant;
        }
    }
}
