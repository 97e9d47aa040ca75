using System.Collections.Generic;
using System.Threading.Tasks;

namespace System.Threading
{
    public class ManualResetEventSlim : IDisposable
    {
        private readonly object gate = new object();
        private volatile bool set;
        private ManualResetEvent handle;

        public ManualResetEventSlim() { }
        public ManualResetEventSlim(bool initialState) => set = initialState;
        public ManualResetEventSlim(bool initialState, int spinCount) : this(initialState) { }
        public bool Wait(TimeSpan timeout, CancellationToken cancellationToken) =>
            Wait(Deadline.Milliseconds(timeout), cancellationToken);

        public bool IsSet => set;

        public WaitHandle WaitHandle
        {
            get
            {
                lock (gate) return handle ?? (handle = new ManualResetEvent(set));
            }
        }

        public void Set()
        {
            lock (gate)
            {
                set = true;
                handle?.Set();
                Monitor.PulseAll(gate);
            }
        }

        public void Reset()
        {
            lock (gate)
            {
                set = false;
                handle?.Reset();
            }
        }

        public void Wait() => Wait(Timeout.Infinite);
        public void Wait(CancellationToken cancellationToken) => Wait(Timeout.Infinite, cancellationToken);
        public bool Wait(TimeSpan timeout) => Wait(Deadline.Milliseconds(timeout));
        public bool Wait(int millisecondsTimeout) => Wait(millisecondsTimeout, CancellationToken.None);

        public bool Wait(int millisecondsTimeout, CancellationToken cancellationToken)
        {
            lock (gate) return cancellationToken.WaitUntil(gate, () => set, millisecondsTimeout);
        }

        public void Dispose() => Dispose(true);
        protected virtual void Dispose(bool disposing) => handle?.Dispose();
    }

    public class CountdownEvent : IDisposable
    {
        private readonly ManualResetEventSlim zero = new ManualResetEventSlim();

        public CountdownEvent(int initialCount) => Reset(initialCount);

        public int InitialCount { get; private set; }
        public int CurrentCount { get; private set; }
        public bool IsSet => zero.IsSet;
        public WaitHandle WaitHandle => zero.WaitHandle;

        public bool Signal() => Signal(1);

        public bool Signal(int signalCount)
        {
            if (signalCount <= 0) throw Error.OutOfRange("signalCount");
            lock (zero)
            {
                if (signalCount > CurrentCount)
                    throw Error.InvalidOperation("Invalid attempt made to decrement the event's count below zero.");
                if ((CurrentCount -= signalCount) == 0) zero.Set();
                return IsSet;
            }
        }

        public void AddCount() => AddCount(1);

        public void AddCount(int signalCount)
        {
            if (!TryAddCount(signalCount))
                throw Error.InvalidOperation("The event is already signaled and cannot be incremented.");
        }

        public bool TryAddCount() => TryAddCount(1);

        public bool TryAddCount(int signalCount)
        {
            if (signalCount <= 0) throw Error.OutOfRange("signalCount");
            lock (zero)
            {
                if (!IsSet) CurrentCount += signalCount;
                return !IsSet;
            }
        }

        public void Reset() => Reset(InitialCount);

        public void Reset(int count)
        {
            if (count < 0) throw Error.Negative("count");
            lock (zero)
            {
                InitialCount = CurrentCount = count;
                if (count == 0) zero.Set();
                else zero.Reset();
            }
        }

        public void Wait() => Wait(Timeout.Infinite);
        public void Wait(CancellationToken cancellationToken) => Wait(Timeout.Infinite, cancellationToken);
        public bool Wait(TimeSpan timeout) => Wait(Deadline.Milliseconds(timeout));
        public bool Wait(int millisecondsTimeout) => Wait(millisecondsTimeout, CancellationToken.None);
        public bool Wait(int millisecondsTimeout, CancellationToken cancellationToken) =>
            zero.Wait(millisecondsTimeout, cancellationToken);
        public void Dispose() => Dispose(true);
        protected virtual void Dispose(bool disposing) => zero.Dispose();
    }

    /// Every waiter, blocking or not, is a task in one queue.
    public class SemaphoreSlim : IDisposable
    {
        private Ring<Task<bool>> waiters = new Ring<Task<bool>>(0);
        private readonly object gate = new object();
        private readonly int maximum;
        private int count;

        public SemaphoreSlim(int initialCount) : this(initialCount, int.MaxValue) { }

        public SemaphoreSlim(int initialCount, int maxCount)
        {
            if (maxCount <= 0) throw Error.OutOfRange("maxCount");
            count = (uint)initialCount <= (uint)maxCount ? initialCount : throw Error.OutOfRange("initialCount");
            maximum = maxCount;
        }

        public int CurrentCount => Volatile.Read(ref count);

        public void Wait() => Wait(Timeout.Infinite);
        public void Wait(CancellationToken cancellationToken) => Wait(Timeout.Infinite, cancellationToken);
        public bool Wait(TimeSpan timeout) => Wait(Deadline.Milliseconds(timeout));
        public bool Wait(int millisecondsTimeout) => Wait(millisecondsTimeout, CancellationToken.None);

        public bool Wait(int millisecondsTimeout, CancellationToken cancellationToken)
        {
            if (!cancellationToken.IsCancellationRequested && TryTake()) return true;
            Task<bool> turn = WaitAsync(millisecondsTimeout, cancellationToken);
            turn.Block();
            return turn.IsCanceled ? throw new OperationCanceledException(cancellationToken) : turn.Result;
        }

        /// The count only rises under the lock, and only while nobody waits, so taking from it needs no lock.
        private bool TryTake()
        {
            for (int seen; (seen = CurrentCount) > 0;)
                if (Interlocked.CompareExchange(ref count, seen - 1, seen) == seen) return true;
            return false;
        }

        public Task WaitAsync() => WaitAsync(Timeout.Infinite);
        public Task WaitAsync(CancellationToken cancellationToken) => WaitAsync(Timeout.Infinite, cancellationToken);
        public Task<bool> WaitAsync(TimeSpan timeout) => WaitAsync(Deadline.Milliseconds(timeout));
        public Task<bool> WaitAsync(TimeSpan timeout, CancellationToken cancellationToken) =>
            WaitAsync(Deadline.Milliseconds(timeout), cancellationToken);

        public bool Wait(TimeSpan timeout, CancellationToken cancellationToken) =>
            Wait(Deadline.Milliseconds(timeout), cancellationToken);
        public Task<bool> WaitAsync(int millisecondsTimeout) => WaitAsync(millisecondsTimeout, CancellationToken.None);

        public Task<bool> WaitAsync(int millisecondsTimeout, CancellationToken cancellationToken)
        {
            Deadline.Checked(millisecondsTimeout);
            if (cancellationToken.IsCancellationRequested) return Task.FromCanceled<bool>(cancellationToken);
            var turn = new Task<bool> { ContinuesOnPool = true };
            lock (gate)
            {
                if (TryTake()) return Task.FromResult(true);
                if (millisecondsTimeout == 0) return Task.FromResult(false);
                // Those that gave up would otherwise stay until the next Release.
                while (waiters.Count > 0 && waiters.Peek().IsCompleted) waiters.Dequeue();
                waiters.Enqueue(turn);
            }
            turn.Limit(millisecondsTimeout, cancellationToken);
            return turn;
        }

        public int Release() => Release(1);

        public int Release(int releaseCount)
        {
            if (releaseCount < 1) throw Error.OutOfRange("releaseCount");
            lock (gate)
            {
                int before = CurrentCount;
                if (releaseCount > maximum - before) throw new SemaphoreFullException();
                while (releaseCount > 0 && waiters.Count > 0)
                    if (waiters.Dequeue().TrySetResult(true)) releaseCount--;
                Interlocked.Add(ref count, releaseCount);
                return before;
            }
        }

        public void Dispose() => Dispose(true);
        protected virtual void Dispose(bool disposing) { }
    }

    public struct SpinWait
    {
        private const int BusyRounds = 10;

        public int Count { get; private set; }
        public bool NextSpinWillYield => Count > BusyRounds;
        public void Reset() => Count = 0;

        public void SpinOnce()
        {
            if (NextSpinWillYield) Thread.Sleep(Count % 20 == 19 ? 1 : 0);
            else Thread.SpinWait(4 << Count);
            Count = Count == int.MaxValue ? BusyRounds : Count + 1;
        }

        public static void SpinUntil(Func<bool> condition) => SpinUntil(condition, Timeout.Infinite);
        public static bool SpinUntil(Func<bool> condition, TimeSpan timeout) =>
            SpinUntil(condition, Deadline.Milliseconds(timeout));

        public static bool SpinUntil(Func<bool> condition, int millisecondsTimeout)
        {
            var deadline = new Deadline(millisecondsTimeout);
            for (var spinner = new SpinWait(); !(condition ?? throw Error.Null("condition"))(); spinner.SpinOnce())
                if (deadline.Remaining == 0) return false;
            return true;
        }
    }

    public struct SpinLock
    {
        private int held;

        public SpinLock(bool enableThreadOwnerTracking) => held = 0;

        public bool IsHeld => Volatile.Read(ref held) != 0;
        public void TryEnter(ref bool lockTaken) =>
            lockTaken = !lockTaken ? Interlocked.Exchange(ref held, 1) == 0
            : throw Error.Argument("The tookLock argument must be set to false before calling this method.");

        public void Enter(ref bool lockTaken)
        {
            TryEnter(ref lockTaken);
            for (var spinner = new SpinWait(); !lockTaken; TryEnter(ref lockTaken)) spinner.SpinOnce();
        }

        public void Exit() => Volatile.Write(ref held, 0);
        public void Exit(bool useMemoryBarrier) => Interlocked.Exchange(ref held, 0);
    }
}
