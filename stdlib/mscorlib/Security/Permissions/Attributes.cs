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
            throw new NotSupportedException("The named permission set '" + Name + "' is not supported.");
        }
    }

    public sealed class SecurityPermissionAttribute : CodeAccessSecurityAttribute
    {
        public SecurityPermissionAttribute(SecurityAction action) : base(action) { }

        public SecurityPermissionFlag Flags { get; set; }

        public bool Assertion
        {
            get { return (Flags & SecurityPermissionFlag.Assertion) != 0; }
            set
            {
                Flags = value ? Flags | SecurityPermissionFlag.Assertion : Flags & ~SecurityPermissionFlag.Assertion;
            }
        }

        public bool ControlAppDomain
        {
            get { return (Flags & SecurityPermissionFlag.ControlAppDomain) != 0; }
            set
            {
                Flags = value ? Flags | SecurityPermissionFlag.ControlAppDomain
                    : Flags & ~SecurityPermissionFlag.ControlAppDomain;
            }
        }

        public bool ControlThread
        {
            get { return (Flags & SecurityPermissionFlag.ControlThread) != 0; }
            set
            {
                Flags = value
                    ? Flags | SecurityPermissionFlag.ControlThread : Flags & ~SecurityPermissionFlag.ControlThread;
            }
        }

        public bool Execution
        {
            get { return (Flags & SecurityPermissionFlag.Execution) != 0; }
            set
            {
                Flags = value ? Flags | SecurityPermissionFlag.Execution : Flags & ~SecurityPermissionFlag.Execution;
            }
        }

        public bool Infrastructure
        {
            get { return (Flags & SecurityPermissionFlag.Infrastructure) != 0; }
            set
            {
                Flags = value
                    ? Flags | SecurityPermissionFlag.Infrastructure : Flags & ~SecurityPermissionFlag.Infrastructure;
            }
        }

        public bool SerializationFormatter
        {
            get { return (Flags & SecurityPermissionFlag.SerializationFormatter) != 0; }
            set
            {
                Flags = value ? Flags | SecurityPermissionFlag.SerializationFormatter
                    : Flags & ~SecurityPermissionFlag.SerializationFormatter;
            }
        }

        public bool SkipVerification
        {
            get { return (Flags & SecurityPermissionFlag.SkipVerification) != 0; }
            set
            {
                Flags = value ? Flags | SecurityPermissionFlag.SkipVerification
                    : Flags & ~SecurityPermissionFlag.SkipVerification;
            }
        }

        public bool UnmanagedCode
        {
            get { return (Flags & SecurityPermissionFlag.UnmanagedCode) != 0; }
            set
            {
                Flags = value
                    ? Flags | SecurityPermissionFlag.UnmanagedCode : Flags & ~SecurityPermissionFlag.UnmanagedCode;
            }
        }

        public override IPermission CreatePermission() =>
            new SecurityPermission(State).Union(new SecurityPermission(Flags));
    }

    public sealed class ReflectionPermissionAttribute : CodeAccessSecurityAttribute
    {
        public ReflectionPermissionAttribute(SecurityAction action) : base(action) { }

        public ReflectionPermissionFlag Flags { get; set; }

        public bool MemberAccess
        {
            get { return (Flags & ReflectionPermissionFlag.MemberAccess) != 0; }
            set
            {
                Flags = value
                    ? Flags | ReflectionPermissionFlag.MemberAccess : Flags & ~ReflectionPermissionFlag.MemberAccess;
            }
        }

        public bool ReflectionEmit
        {
            get { return (Flags & ReflectionPermissionFlag.ReflectionEmit) != 0; }
            set
            {
                Flags = value ? Flags | ReflectionPermissionFlag.ReflectionEmit
                    : Flags & ~ReflectionPermissionFlag.ReflectionEmit;
            }
        }

        public bool RestrictedMemberAccess
        {
            get { return (Flags & ReflectionPermissionFlag.RestrictedMemberAccess) != 0; }
            set
            {
                Flags = value ? Flags | ReflectionPermissionFlag.RestrictedMemberAccess
                    : Flags & ~ReflectionPermissionFlag.RestrictedMemberAccess;
            }
        }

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

        public string All
        {
            get { throw new NotSupportedException("Getter not supported for property All."); }
            set { Read = Write = Append = PathDiscovery = value; }
        }

        public override IPermission CreatePermission()
        {
            var permission = new FileIOPermission(State);
            permission.AllFiles |= AllFiles;
            if (Read != null) permission.AddPathList(FileIOPermissionAccess.Read, Read);
            if (Write != null) permission.AddPathList(FileIOPermissionAccess.Write, Write);
            if (Append != null) permission.AddPathList(FileIOPermissionAccess.Append, Append);
            if (PathDiscovery != null) permission.AddPathList(FileIOPermissionAccess.PathDiscovery, PathDiscovery);
            return permission;
        }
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
