namespace System.Runtime.ConstrainedExecution
{
    public abstract class CriticalFinalizerObject
    {
        ~CriticalFinalizerObject() { }
    }

    public enum Cer { None, MayFail, Success }

    public enum Consistency { MayCorruptProcess, MayCorruptAppDomain, MayCorruptInstance, WillNotCorruptState }

    [AttributeUsage(AttributeTargets.All, Inherited = false)]
    public sealed class ReliabilityContractAttribute : Attribute
    {
        public ReliabilityContractAttribute(Consistency consistencyGuarantee, Cer cer)
        {
            ConsistencyGuarantee = consistencyGuarantee;
            Cer = cer;
        }

        public Consistency ConsistencyGuarantee { get; }
        public Cer Cer { get; }
    }
}
