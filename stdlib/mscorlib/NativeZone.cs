using System.Runtime.CompilerServices;

namespace System
{
    /// The rules of one time zone. Times and offsets are in ticks.
    internal sealed unsafe class NativeZone
    {
        public struct Period
        {
            private int seconds, daylight;
            // ASCII, ending in a NUL.
            private long letters;

            /// In whole minutes, as a DateTimeOffset needs.
            public long Offset => seconds / 60 * TimeSpan.TicksPerMinute;
            public bool IsDaylight => daylight != 0;

            public string Name
            {
                get
                {
                    long copy = letters;
                    return new string((sbyte*)&copy);
                }
            }
        }

        private static NativeZone local;
        private readonly IntPtr rules;

        private NativeZone(IntPtr rules) => this.rules = rules;
        ~NativeZone() => Close(rules);

        public static NativeZone Local => local ?? (local = Find(""));

        /// Null if the system has no such zone. A name cannot lead out of the database.
        public static NativeZone Find(string id)
        {
            foreach (char c in id)
                if (char.DigitValue(c) >= 36 && "/_+-".IndexOf(c) < 0) return null;
            IntPtr rules = Open(ref id.First);
            return rules == IntPtr.Zero ? null : new NativeZone(rules);
        }

        public Period At(long utc)
        {
            PeriodAt(rules, utc / TimeSpan.TicksPerSecond - DateTime.UnixEpoch / TimeSpan.TicksPerSecond,
                out Period period);
            Intrinsics.KeepAlive(this);
            return period;
        }

        /// The offset of a clock reading, and how often the clock shows it. Around a change, standard time wins.
        public long OffsetOfClock(long clock, out int occurrences)
        {
            long before = At(clock - TimeSpan.TicksPerDay).Offset, after = At(clock + TimeSpan.TicksPerDay).Offset;
            occurrences = 1;
            if (before == after) return before;
            bool early = At(clock - before).Offset == before, late = At(clock - after).Offset == after;
            if (early != late) return early ? before : after;
            occurrences = early ? 2 : 0;
            return Math.Min(before, after);
        }

        [MethodImpl(MethodImplOptions.InternalCall)] private static extern IntPtr Open(ref char name);
        [MethodImpl(MethodImplOptions.InternalCall)] private static extern void Close(IntPtr rules);
        [MethodImpl(MethodImplOptions.InternalCall)] private static extern void PeriodAt(IntPtr rules, long seconds,
            out Period period);
    }
}
