namespace System.Security.Permissions
{
    [Serializable]
    public enum PermissionState { None, Unrestricted }

    public interface IUnrestrictedPermission
    {
        bool IsUnrestricted();
    }

    [Serializable, Flags]
    public enum SecurityPermissionFlag
    {
        NoFlags = 0, Assertion = 1, UnmanagedCode = 2, SkipVerification = 4, Execution = 8, ControlThread = 0x10,
        ControlEvidence = 0x20, ControlPolicy = 0x40, SerializationFormatter = 0x80, ControlDomainPolicy = 0x100,
        ControlPrincipal = 0x200, ControlAppDomain = 0x400, RemotingConfiguration = 0x800, Infrastructure = 0x1000,
        BindingRedirects = 0x2000, AllFlags = 0x3FFF,
    }

    [Serializable, Flags]
    public enum ReflectionPermissionFlag
    {
        NoFlags = 0, TypeInformation = 1, MemberAccess = 2, ReflectionEmit = 4, AllFlags = 7,
        RestrictedMemberAccess = 8,
    }

    [Serializable]
    public sealed class SecurityPermission : CodeAccessPermission, IUnrestrictedPermission
    {
        const SecurityPermissionFlag All = SecurityPermissionFlag.AllFlags;

        public SecurityPermission(SecurityPermissionFlag flag) { Flags = flag; }
        public SecurityPermission(PermissionState state) { Flags = IsUnrestricted(state) ? All : 0; }

        public SecurityPermissionFlag Flags { get; set; }

        static SecurityPermissionFlag Of(IPermission other) => Operand<SecurityPermission>(other)?.Flags ?? 0;

        public bool IsUnrestricted() => Flags == All;
        public override IPermission Copy() => new SecurityPermission(Flags);
        public override IPermission Union(IPermission target) => new SecurityPermission(Flags | Of(target));
        public override bool IsSubsetOf(IPermission target) => (Flags & ~Of(target)) == 0;
        public override SecurityElement ToXml() => NewElement(IsUnrestricted()).With("Flags", Flags.ToString());
        public override void FromXml(SecurityElement esd) => Flags = esd.ReadEnum("Flags", All);

        public override IPermission Intersect(IPermission target) =>
            (Flags & Of(target)) == 0 ? null : new SecurityPermission(Flags & Of(target));
    }

    [Serializable]
    public sealed class ReflectionPermission : CodeAccessPermission, IUnrestrictedPermission
    {
        const ReflectionPermissionFlag All =
            ReflectionPermissionFlag.AllFlags | ReflectionPermissionFlag.RestrictedMemberAccess;

        public ReflectionPermission(ReflectionPermissionFlag flag) { Flags = flag; }
        public ReflectionPermission(PermissionState state) { Flags = IsUnrestricted(state) ? All : 0; }

        public ReflectionPermissionFlag Flags { get; set; }

        static ReflectionPermissionFlag Of(IPermission other) => Operand<ReflectionPermission>(other)?.Flags ?? 0;

        public bool IsUnrestricted() => Flags == All;
        public override IPermission Copy() => new ReflectionPermission(Flags);
        public override IPermission Union(IPermission target) => new ReflectionPermission(Flags | Of(target));
        public override bool IsSubsetOf(IPermission target) => (Flags & ~Of(target)) == 0;
        public override SecurityElement ToXml() => NewElement(IsUnrestricted()).With("Flags", Flags.ToString());
        public override void FromXml(SecurityElement esd) => Flags = esd.ReadEnum("Flags", All);

        public override IPermission Intersect(IPermission target) =>
            (Flags & Of(target)) == 0 ? null : new ReflectionPermission(Flags & Of(target));
    }

    [Serializable]
    public enum UIPermissionWindow { NoWindows, SafeSubWindows, SafeTopLevelWindows, AllWindows }

    [Serializable]
    public enum UIPermissionClipboard { NoClipboard, OwnClipboard, AllClipboard }

    /// <summary>The library has no windows, so only programs demand this.</summary>
    [Serializable]
    public sealed class UIPermission : CodeAccessPermission, IUnrestrictedPermission
    {
        public UIPermission(UIPermissionWindow windowFlag) : this(windowFlag, 0) { }
        public UIPermission(UIPermissionClipboard clipboardFlag) : this(0, clipboardFlag) { }

        public UIPermission(PermissionState state)
            : this(IsUnrestricted(state) ? UIPermissionWindow.AllWindows : 0,
                IsUnrestricted(state) ? UIPermissionClipboard.AllClipboard : 0) { }

        public UIPermission(UIPermissionWindow windowFlag, UIPermissionClipboard clipboardFlag)
        {
            Window = windowFlag;
            Clipboard = clipboardFlag;
        }

        public UIPermissionWindow Window { get; set; }
        public UIPermissionClipboard Clipboard { get; set; }

        UIPermission Combine(IPermission target, Func<int, int, int> choose)
        {
            UIPermission other = Operand<UIPermission>(target) ?? new UIPermission(PermissionState.None);
            return new UIPermission((UIPermissionWindow)choose((int)Window, (int)other.Window),
                (UIPermissionClipboard)choose((int)Clipboard, (int)other.Clipboard));
        }

        bool IsSame(UIPermission other) => Window == other.Window && Clipboard == other.Clipboard;

        public bool IsUnrestricted() => IsSame(new UIPermission(PermissionState.Unrestricted));
        public override IPermission Copy() => new UIPermission(Window, Clipboard);
        public override IPermission Union(IPermission target) => Combine(target, Math.Max);
        public override bool IsSubsetOf(IPermission target) => IsSame(Combine(target, Math.Min));

        public override IPermission Intersect(IPermission target) =>
            Combine(target, Math.Min).IsSubsetOf(null) ? null : Combine(target, Math.Min);

        public override SecurityElement ToXml() =>
            NewElement(IsUnrestricted()).With("Window", Window.ToString()).With("Clipboard", Clipboard.ToString());

        public override void FromXml(SecurityElement esd)
        {
            Window = esd.ReadEnum("Window", UIPermissionWindow.AllWindows);
            Clipboard = esd.ReadEnum("Clipboard", UIPermissionClipboard.AllClipboard);
        }
    }
}
