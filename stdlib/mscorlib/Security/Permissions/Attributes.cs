namespace System.Security.Permissions
{
    [Serializable]
    public enum SecurityAction
    {
        Demand = 2, Assert, Deny, PermitOnly, LinkDemand, InheritanceDemand, RequestMinimum, RequestOptional,
        RequestRefuse,
    }

    [AttributeUsage(AttributeTargets.Assembly | AttributeTargets.Class | AttributeTargets.Struct
        | AttributeTargets.Constructor | AttributeTargets.Method, AllowMultiple = true, Inherited = false)]
    public abstract class SecurityAttribute : Attribute
    {
        protected SecurityAttribute(SecurityAction action) { Action = action; }

        public SecurityAction Action { get; set; }
        public bool Unrestricted { get; set; }

        internal PermissionState State => Unrestricted ? PermissionState.Unrestricted : PermissionState.None;

        public abstract IPermission CreatePermission();
    }

    public abstract class CodeAccessSecurityAttribute : SecurityAttribute
    {
        protected CodeAccessSecurityAttribute(SecurityAction action) : base(action) { }
    }

    public sealed class PermissionSetAttribute : CodeAccessSecurityAttribute
    {
        public PermissionSetAttribute(SecurityAction action) : base(action) { }

        public string Name { get; set; }

        public override IPermission CreatePermission() => null;

        public PermissionSet CreatePermissionSet()
        {
            if (Unrestricted || Name == "FullTrust") return new PermissionSet(PermissionState.Unrestricted);
            if (Name == null || Name == "Nothing") return new PermissionSet(PermissionState.None);
            if (Name == "Execution") return new PermissionSet(new SecurityPermission(SecurityPermissionFlag.Execution));
            if (Name == "Internet") return SecurityManager.StandardSandbox(SecurityZone.Internet);
            if (Name == "LocalIntranet") return SecurityManager.StandardSandbox(SecurityZone.Intranet);
            throw new NotSupportedException("The named permission set '" + Name + "' is not supported.");
        }
    }

    public sealed class SecurityPermissionAttribute : CodeAccessSecurityAttribute
    {
        public SecurityPermissionAttribute(SecurityAction action) : base(action) { }

        public SecurityPermissionFlag Flags { get; set; }

        public bool Assertion
        {
            get => Flags.HasFlag(SecurityPermissionFlag.Assertion);
            set => Set(SecurityPermissionFlag.Assertion, value);
        }

        public bool BindingRedirects
        {
            get => Flags.HasFlag(SecurityPermissionFlag.BindingRedirects);
            set => Set(SecurityPermissionFlag.BindingRedirects, value);
        }

        public bool ControlAppDomain
        {
            get => Flags.HasFlag(SecurityPermissionFlag.ControlAppDomain);
            set => Set(SecurityPermissionFlag.ControlAppDomain, value);
        }

        public bool ControlDomainPolicy
        {
            get => Flags.HasFlag(SecurityPermissionFlag.ControlDomainPolicy);
            set => Set(SecurityPermissionFlag.ControlDomainPolicy, value);
        }

        public bool ControlEvidence
        {
            get => Flags.HasFlag(SecurityPermissionFlag.ControlEvidence);
            set => Set(SecurityPermissionFlag.ControlEvidence, value);
        }

        public bool ControlPolicy
        {
            get => Flags.HasFlag(SecurityPermissionFlag.ControlPolicy);
            set => Set(SecurityPermissionFlag.ControlPolicy, value);
        }

        public bool ControlPrincipal
        {
            get => Flags.HasFlag(SecurityPermissionFlag.ControlPrincipal);
            set => Set(SecurityPermissionFlag.ControlPrincipal, value);
        }

        public bool ControlThread
        {
            get => Flags.HasFlag(SecurityPermissionFlag.ControlThread);
            set => Set(SecurityPermissionFlag.ControlThread, value);
        }

        public bool Execution
        {
            get => Flags.HasFlag(SecurityPermissionFlag.Execution);
            set => Set(SecurityPermissionFlag.Execution, value);
        }

        public bool Infrastructure
        {
            get => Flags.HasFlag(SecurityPermissionFlag.Infrastructure);
            set => Set(SecurityPermissionFlag.Infrastructure, value);
        }

        public bool RemotingConfiguration
        {
            get => Flags.HasFlag(SecurityPermissionFlag.RemotingConfiguration);
            set => Set(SecurityPermissionFlag.RemotingConfiguration, value);
        }

        public bool SerializationFormatter
        {
            get => Flags.HasFlag(SecurityPermissionFlag.SerializationFormatter);
            set => Set(SecurityPermissionFlag.SerializationFormatter, value);
        }

        public bool SkipVerification
        {
            get => Flags.HasFlag(SecurityPermissionFlag.SkipVerification);
            set => Set(SecurityPermissionFlag.SkipVerification, value);
        }

        public bool UnmanagedCode
        {
            get => Flags.HasFlag(SecurityPermissionFlag.UnmanagedCode);
            set => Set(SecurityPermissionFlag.UnmanagedCode, value);
        }

        void Set(SecurityPermissionFlag flag, bool isOn) => Flags = isOn ? Flags | flag : Flags & ~flag;

        public override IPermission CreatePermission() =>
            new SecurityPermission(State).Union(new SecurityPermission(Flags));
    }

    public sealed class ReflectionPermissionAttribute : CodeAccessSecurityAttribute
    {
        public ReflectionPermissionAttribute(SecurityAction action) : base(action) { }

        public ReflectionPermissionFlag Flags { get; set; }

        public bool MemberAccess
        {
            get => Flags.HasFlag(ReflectionPermissionFlag.MemberAccess);
            set => Set(ReflectionPermissionFlag.MemberAccess, value);
        }

        public bool ReflectionEmit
        {
            get => Flags.HasFlag(ReflectionPermissionFlag.ReflectionEmit);
            set => Set(ReflectionPermissionFlag.ReflectionEmit, value);
        }

        public bool RestrictedMemberAccess
        {
            get => Flags.HasFlag(ReflectionPermissionFlag.RestrictedMemberAccess);
            set => Set(ReflectionPermissionFlag.RestrictedMemberAccess, value);
        }

        void Set(ReflectionPermissionFlag flag, bool isOn) => Flags = isOn ? Flags | flag : Flags & ~flag;

        public override IPermission CreatePermission() =>
            new ReflectionPermission(State).Union(new ReflectionPermission(Flags));
    }

    public sealed class FileIOPermissionAttribute : CodeAccessSecurityAttribute
    {
        public FileIOPermissionAttribute(SecurityAction action) : base(action) { }

        public string Read { get; set; }
        public string Write { get; set; }
        public string Append { get; set; }
        public string PathDiscovery { get; set; }
        public FileIOPermissionAccess AllFiles { get; set; }
        public FileIOPermissionAccess AllLocalFiles { get; set; }

        public string ViewAndModify
        {
            get { throw new NotSupportedException("Getter not supported for property ViewAndModify."); }
            set { All = value; }
        }

        public string All
        {
            get { throw new NotSupportedException("Getter not supported for property All."); }
            set { Read = Write = Append = PathDiscovery = value; }
        }

        public override IPermission CreatePermission()
        {
            var permission = new FileIOPermission(State);
            permission.AllFiles |= AllFiles | AllLocalFiles;
            if (Read != null) permission.AddPathList(FileIOPermissionAccess.Read, Read);
            if (Write != null) permission.AddPathList(FileIOPermissionAccess.Write, Write);
            if (Append != null) permission.AddPathList(FileIOPermissionAccess.Append, Append);
            if (PathDiscovery != null) permission.AddPathList(FileIOPermissionAccess.PathDiscovery, PathDiscovery);
            return permission;
        }
    }

    public sealed class UIPermissionAttribute : CodeAccessSecurityAttribute
    {
        public UIPermissionAttribute(SecurityAction action) : base(action) { }

        public UIPermissionWindow Window { get; set; }
        public UIPermissionClipboard Clipboard { get; set; }

        public override IPermission CreatePermission() =>
            new UIPermission(State).Union(new UIPermission(Window, Clipboard));
    }

    public sealed class EnvironmentPermissionAttribute : CodeAccessSecurityAttribute
    {
        public EnvironmentPermissionAttribute(SecurityAction action) : base(action) { }

        public string Read { get; set; }
        public string Write { get; set; }

        public string All
        {
            get { throw new NotSupportedException("Getter not supported for property All."); }
            set { Read = Write = value; }
        }

        public override IPermission CreatePermission()
        {
            var permission = new EnvironmentPermission(State);
            if (Read != null) permission.AddPathList(EnvironmentPermissionAccess.Read, Read);
            if (Write != null) permission.AddPathList(EnvironmentPermissionAccess.Write, Write);
            return permission;
        }
    }
}
