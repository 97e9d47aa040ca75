namespace System.Security
{
    [AttributeUsage(AttributeTargets.Assembly, Inherited = false)]
    public sealed class AllowPartiallyTrustedCallersAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Assembly | AttributeTargets.Class | AttributeTargets.Struct | AttributeTargets.Enum
        | AttributeTargets.Constructor | AttributeTargets.Method | AttributeTargets.Field | AttributeTargets.Interface
        | AttributeTargets.Delegate, Inherited = false)]
    public sealed class SecurityCriticalAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Class | AttributeTargets.Struct | AttributeTargets.Enum
        | AttributeTargets.Constructor | AttributeTargets.Method | AttributeTargets.Field | AttributeTargets.Interface
        | AttributeTargets.Delegate, Inherited = false)]
    public sealed class SecuritySafeCriticalAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Assembly, Inherited = false)]
    public sealed class SecurityTransparentAttribute : Attribute { }
    public enum SecurityRuleSet : byte { None, Level1, Level2 }

    [AttributeUsage(AttributeTargets.Assembly)]
    public sealed class SecurityRulesAttribute : Attribute
    {
        public SecurityRulesAttribute(SecurityRuleSet ruleSet) => RuleSet = ruleSet;

        public SecurityRuleSet RuleSet { get; }
        public bool SkipVerificationInFullTrust { get; set; }
    }

    [AttributeUsage(AttributeTargets.Class | AttributeTargets.Method | AttributeTargets.Interface
        | AttributeTargets.Delegate, AllowMultiple = true)]
    public sealed class SuppressUnmanagedCodeSecurityAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Module, AllowMultiple = true, Inherited = false)]
    public sealed class UnverifiableCodeAttribute : Attribute { }
}
