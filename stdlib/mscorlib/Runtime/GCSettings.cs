namespace System.Runtime
{
    public enum GCLatencyMode { Batch, Interactive, LowLatency, SustainedLowLatency }

    public static class GCSettings
    {
        public static bool IsServerGC => false;
        /// A hint, which the collector does not take.
        public static GCLatencyMode LatencyMode { get; set; } = GCLatencyMode.Interactive;
    }
}
