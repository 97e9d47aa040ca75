using System.Collections.Generic;

namespace System.Threading
{
    public delegate void TimerCallback(object state);

    /// One thread sleeps until the next timer is due, and hands its callback to the pool.
    public sealed class Timer : MarshalByRefObject, IDisposable
    {
        // The timers that are set, as a binary heap: the next to fire is first.
        private static readonly List<Timer> schedule = new List<Timer>();
        private static long lastSerial;

        private readonly TimerCallback callback;
        private readonly object state;
        private readonly Security.SecurityFrame creator = Security.StackWalk.Capture();
        private readonly AsyncFlow flow = AsyncFlow.Current;
        private long due, period, serial;

        // The index in the schedule, or -1.
        private int place = -1;
        private bool disposed;

        public Timer(TimerCallback callback) : this(callback, null, Timeout.Infinite, Timeout.Infinite) => state = this;
        public Timer(TimerCallback callback, object state, int dueTime, int period)
            : this(callback, state, (long)dueTime, period) { }
        public Timer(TimerCallback callback, object state, TimeSpan dueTime, TimeSpan period)
            : this(callback, state, Milliseconds(dueTime), Milliseconds(period)) { }

        public Timer(TimerCallback callback, object state, long dueTime, long period)
        {
            this.callback = callback ?? throw Error.Null("callback");
            this.state = state;
            Change(dueTime, period);
        }

        public bool Change(int dueTime, int period) => Change((long)dueTime, period);
        public bool Change(uint dueTime, uint period) =>
            Change(dueTime == uint.MaxValue ? -1L : dueTime, period == uint.MaxValue ? -1L : period);
        public bool Change(TimeSpan dueTime, TimeSpan period) => Change(Milliseconds(dueTime), Milliseconds(period));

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

        private static long Milliseconds(TimeSpan span) => span.Ticks / TimeSpan.TicksPerMillisecond;

        private void Set(long delay)
        {
            if (place >= 0)
            {
                Timer last = schedule[schedule.Count - 1];
                schedule.RemoveLast();
                if (last != this) last.Sift(place);
                place = -1;
            }
            if (delay < 0) return;
            if (lastSerial == 0) ThreadPool.StartDaemon(Serve);
            serial = ++lastSerial;
            due = NativeSystem.MonotonicClock() + delay * TimeSpan.TicksPerMillisecond;
            schedule.Add(this);
            Sift(schedule.Count - 1);
            if (place == 0) Monitor.Pulse(schedule);
        }

        /// Takes a vacant index, or the one above or below it that keeps the heap in order.
        private void Sift(int index)
        {
            for (; index > 0 && Precedes(schedule[(index - 1) / 2]); index = (index - 1) / 2)
                schedule[(index - 1) / 2].MoveTo(index);
            for (int child = 2 * index + 1; child < schedule.Count; child = 2 * index + 1)
            {
                if (child + 1 < schedule.Count && schedule[child + 1].Precedes(schedule[child])) child++;
                if (!schedule[child].Precedes(this)) break;
                schedule[child].MoveTo(index);
                index = child;
            }
            MoveTo(index);
        }

        private void MoveTo(int index) => schedule[place = index] = this;
        private bool Precedes(Timer other) => due != other.due ? due < other.due : serial < other.serial;

        private static void Serve()
        {
            lock (schedule)
            {
                while (true)
                {
                    Timer next = schedule.Count == 0 ? null : schedule[0];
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
            AsyncFlow.Current = flow;
            ThreadPool.Queue(callback.Invoke, state, creator);
        }
    }
}
