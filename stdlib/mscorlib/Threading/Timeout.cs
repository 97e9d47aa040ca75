namespace System.Threading
{
    public static class Timeout
    {
        public const int Infinite = -1;
        public static readonly TimeSpan InfiniteTimeSpan = new TimeSpan(Infinite * TimeSpan.TicksPerMillisecond);
    }

    /// The moment at which a wait gives up.
    internal struct Deadline
    {
        private readonly long end;

        public Deadline(int milliseconds) =>
            end = Checked(milliseconds) < 0 ? long.MaxValue
            : NativeSystem.MonotonicClock() + milliseconds * TimeSpan.TicksPerMillisecond;

        /// In milliseconds, rounded up, or Timeout.Infinite.
        public int Remaining =>
            end == long.MaxValue ? Timeout.Infinite
            : (int)(
            Math.Max(0,
            end - NativeSystem.MonotonicClock() + TimeSpan.TicksPerMillisecond - 1) / TimeSpan.TicksPerMillisecond);

        /// Sleeps until woken, perhaps for no reason. False once the time is up.
        public bool Park()
        {
            int remaining = Remaining;
            Thread.CurrentThread.Park(remaining);
            return remaining != 0;
        }

        /// As Park, for a pulse of a lock that the caller holds.
        public bool Wait(object gate)
        {
            int remaining = Remaining;
            if (remaining != 0) Monitor.Wait(gate, remaining);
            return remaining != 0;
        }

        public static int Checked(int milliseconds) =>
            milliseconds >= Timeout.Infinite ? milliseconds : throw OutOfRange();

        public static int Milliseconds(TimeSpan timeout)
        {
            long milliseconds = timeout.Ticks / TimeSpan.TicksPerMillisecond;
            return milliseconds >= Timeout.Infinite && milliseconds <= int.MaxValue ? (int)milliseconds
                : throw OutOfRange();
        }

        private static Exception OutOfRange() =>
            Error.OutOfRange("millisecondsTimeout",
            "Number must be either non-negative and less than or equal to Int32.MaxValue or -1.");
    }
}
