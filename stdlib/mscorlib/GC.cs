using System.Runtime.CompilerServices;

namespace System
{
    public enum GCCollectionMode { Default, Forced, Optimized }

    /// The collector has a young and an old generation, which are shown as 0 and 2.
    public static class GC
    {
        public static int MaxGeneration => 2;
        public static void Collect() => Machine.Collect(true);
        public static void Collect(int generation) => Machine.Collect(Checked(generation) > 0);
        public static void Collect(int generation, GCCollectionMode mode) => Collect(generation);
        public static void Collect(int generation, GCCollectionMode mode, bool blocking) => Collect(generation);
        public static int CollectionCount(int generation) => Machine.CollectionCount(Checked(generation) > 0);
        public static int GetGeneration(object obj) =>
            Machine.IsOld(obj ?? throw Error.Null("obj")) ? MaxGeneration : 0;
        public static int GetGeneration(WeakReference wo) => GetGeneration(wo.Target);
        public static void KeepAlive(object obj) => Intrinsics.KeepAlive(obj);
        public static void SuppressFinalize(object obj) => SetFinalizable(obj, false);
        public static void ReRegisterForFinalize(object obj) => SetFinalizable(obj, true);
        public static void WaitForPendingFinalizers() => Machine.WaitForFinalizers();

        public static long GetTotalMemory(bool forceFullCollection)
        {
            if (forceFullCollection)
            {
                Collect();
                WaitForPendingFinalizers();
                Collect();
            }
            return Machine.BytesInUse();
        }

        // Only hints, which this collector has no use for.
        public static void AddMemoryPressure(long bytesAllocated)
        {
            if (bytesAllocated <= 0) throw Error.OutOfRange("bytesAllocated");
        }

        public static void RemoveMemoryPressure(long bytesAllocated)
        {
            if (bytesAllocated <= 0) throw Error.OutOfRange("bytesAllocated");
        }

        private static int Checked(int generation) => generation >= 0 ? generation : throw Error.Negative("generation");

        private static void SetFinalizable(object obj, bool finalizable)
        {
            if ((Machine.Flags(Intrinsics.TypeRecord(obj ?? throw Error.Null("obj"))) & Machine.HasFinalizer) != 0)
                Machine.SetFinalizable(obj, finalizable);
        }
    }
}
