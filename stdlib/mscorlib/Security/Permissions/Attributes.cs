namespace System.Security.Permissions
{
    public enum SecurityAction
    {
        Demand = 2,
        Assert,
        Deny,
        PermitOnly,
        LinkDemand,
        InheritanceDemand,
        RequestMinimum,
        RequestOptional,
        RequestRefuse,
    }

    [AttributeUsage(AttributeTargets.Assembly | AttributeTargets.Class | AttributeTargets.Struct
        | AttributeTargets.Constructor | AttributeTargets.Method, AllowMultiple = true, Inherited = false)]
    public abstract class SecurityAttribute : Attribute
    {
        protected SecurityAttribute(SecurityAction action) => Action = action;

        public SecurityAction Action { get; set; }
        public bool Unrestricted { get; set; }
    }

    public abstract class CodeAccessSecurityAttribute : SecurityAttribute
    {
        protected CodeAccessSecurityAttribute(SecurityAction action) : base(action) { }
    }

    public sealed class SecurityPermissionAttribute : CodeAccessSecurityAttribute
    {
        public SecurityPermissionAttribute(SecurityAction action) : base(action) { }

        public bool SkipVerification { get; set; }
        public bool UnmanagedCode { get; set; }
        public bool SerializationFormatter { get; set; }
    }
}
