using System.Runtime.Serialization;

namespace System.Security
{
    [Serializable]
    public class SecurityException : SystemException
    {
        public SecurityException() : this("Security error.") { }
        public SecurityException(string message) : this(message, (Exception)null) { }
        public SecurityException(string message, Exception inner) : base(message, inner) =>
            HResult = unchecked((int)0x8013150A);
        protected SecurityException(SerializationInfo info, StreamingContext context) : base(info, context) { }
        public SecurityException(string message, Type type) : this(message) => PermissionType = type;

        public SecurityException(string message, Type type, string state) : this(message, type) =>
            PermissionState = state;

        public object Demanded { get; set; }
        public IPermission FirstPermissionThatFailed { get; set; }
        public Type PermissionType { get; set; }
        public string PermissionState { get; set; }
        public Permissions.SecurityAction Action { get; set; }

        /// <summary>What a failed demand throws. A null permission stands for full trust.</summary>
        internal static SecurityException For(IPermission wanted)
        {
            Type type = wanted?.GetType() ?? typeof(PermissionSet);
            var refusal = new SecurityException(wanted == null ? "Request for the permission of full trust failed."
                : "Request for the permission of type '" + type.AssemblyQualifiedName + "' failed."
                + (PermissionSet.IsLibrarys(wanted) ? " It was for " + wanted.ToXml().Summary + "." : ""));
            refusal.Action = Permissions.SecurityAction.Demand;
            refusal.PermissionType = type;
            // A program's own permission might keep the exception from crossing to another domain.
            if (wanted == null) refusal.Demanded = Grants.Copy(null);
            else if (type.IsSerializable) refusal.Demanded = refusal.FirstPermissionThatFailed = wanted.Copy();
            return refusal;
        }
    }

    [Serializable]
    public class VerificationException : SystemException
    {
        public VerificationException() : this("Operation could destabilize the runtime.") { }
        public VerificationException(string message) : this(message, null) { }
        public VerificationException(string message, Exception innerException) : base(message, innerException) =>
            HResult = unchecked((int)0x8013150D);
        protected VerificationException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }
}
