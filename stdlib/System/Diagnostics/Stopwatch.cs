namespace System.Diagnostics
{
    public class Stopwatch
    {
        public static readonly long Frequency = TimeSpan.TicksPerSecond;
        public static readonly bool IsHighResolution = true;

        private long banked, started;

        public bool IsRunning { get; private set; }
        public long ElapsedTicks => IsRunning ? banked + GetTimestamp() - started : banked;
        public long ElapsedMilliseconds => ElapsedTicks / TimeSpan.TicksPerMillisecond;
        public TimeSpan Elapsed => new TimeSpan(ElapsedTicks);

        public static long GetTimestamp() => NativeSystem.MonotonicClock();
        public static Stopwatch StartNew() => new Stopwatch { started = GetTimestamp(), IsRunning = true };

        public void Start()
        {
            if (!IsRunning) started = GetTimestamp();
            IsRunning = true;
        }

        public void Stop()
        {
            banked = ElapsedTicks;
            IsRunning = false;
        }

        public void Reset()
        {
            banked = 0;
            IsRunning = false;
        }

        public void Restart()
        {
            Reset();
            Start();
        }
    }
}
