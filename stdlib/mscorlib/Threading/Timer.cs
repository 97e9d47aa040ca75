using System.Collections.Generic;

namespace System.Threading
{
    public delegate void TimerCallback(object state);

    /// One thread sleeps until the next timer is due, and hands its callback to the pool.
    public sealed class Timer : MarshalByRefObject, IDisposable
    {
        // The timers that are set, the last to fire first.
        private static readonly List<Timer> schedule = new List<Timer>();
        private static readonly Comparer<Timer> order = Comparer<Timer>.Create((a, b) => a.due != b.due
            ? b.due.CompareTo(a.due) : b.serial.CompareTo(a.serial));
        private static long lastSerial;

        private readonly TimerCallback callback;
        private readonly object state;
        private readonly Security.SecurityFrame creator = Security.StackWalk.Capture();
        private long due, period, serial;
        private bool disposed;

        public Timer(TimerCallback callback) : this(callback, null, Timeout.Infinite, Timeout.Infinite) => state = this;
        public Timer(TimerCallback callback, object state, int dueTime, int period)
            : this(callback, state, (long)dueTime, period) { }
        public Timer(TimerCallback callback, object state, TimeSpan dueTime, TimeSpan period)
            : this(callback, state, Deadline.Milliseconds(dueTime), Deadline.Milliseconds(period)) { }

        public Timer(TimerCallback callback, object state, long dueTime, long period)
        {
            this.callback = callback ?? throw Error.Null("callback");
            this.state = state;
            Change(dueTime, period);
        }

        public bool Change(int dueTime, int period) => Change((long)dueTime, period);
        public bool Change(uint dueTime, uint period) =>
            Change(dueTime == uint.MaxValue ? -1L : dueTime, period == uint.MaxValue ? -1L : period);
        public bool Change(TimeSpan dueTime, TimeSpan period) =>
            Change(Deadline.Milliseconds(dueTime), Deadline.Milliseconds(period));

        public bool Change(long dueTime, long period)
        {
            if (dueTime < Timeout.Infinite || dueTime >= uint.MaxValue) throw Error.OutOfRange("dueTime");
            if (period < Timeout.Infinite || period >= uint.MaxValue) throw Error.OutOfRange("period");
            lock (schedule)
            {
                if (disposed) throw new ObjectDisposedException(null);
                this.period = period;
                Set(dueTime);
            }
            return true;
        }

        public void Dispose()
        {
            lock (schedule)
            {
                disposed = true;
                Set(Timeout.Infinite);
            }
        }

        private void Set(long delay)
        {
            int index = schedule.BinarySearch(this, order);
            if (index >= 0) schedule.RemoveAt(index);
            if (delay < 0) return;
            if (lastSerial == 0) ThreadPool.StartDaemon(Serve);
            serial = ++lastSerial;
            due = NativeSystem.MonotonicClock() + delay * TimeSpan.TicksPerMillisecond;
            schedule.Insert(~schedule.BinarySearch(this, order), this);
            Monitor.Pulse(schedule);
        }

        private static void Serve()
        {
            lock (schedule)
            {
                while (true)
                {
                    Timer next = schedule.Count == 0 ? null : schedule[schedule.Count - 1];
                    long wait = next == null ? long.MaxValue : next.due - NativeSystem.MonotonicClock();
                    if (wait > 0)
                        Monitor.Wait(schedule, (int)Math.Min(wait / TimeSpan.TicksPerMillisecond + 1, int.MaxValue));
                    else next.Fire();
                }
            }
        }

        private void Fire()
        {
            Set(period > 0 ? period : Timeout.Infinite);
            ThreadPool.Queue(callback.Invoke, state, creator);
        }
    }
}
