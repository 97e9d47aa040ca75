using System.Collections.Generic;

namespace System.Threading
{
    /// The state of all handles is under one lock, which makes waiting for several at once atomic.
    public abstract class WaitHandle : MarshalByRefObject, IDisposable
    {
        public const int WaitTimeout = 258;

        private sealed class Waiter
        {
            public readonly Thread Thread = Thread.CurrentThread;
            public WaitHandle[] Handles;
            public bool All;
            public int Outcome = WaitTimeout;

            public bool IsServed()
            {
                lock (Gate)
                {
                    if (Outcome == WaitTimeout) Outcome = TryTake(Handles, All);
                    return Outcome != WaitTimeout;
                }
            }
        }

        internal static readonly object Gate = new object();
        private readonly List<Waiter> waiters = new List<Waiter>();
        private bool closed;

        public virtual bool WaitOne() => WaitOne(Timeout.Infinite);
        public virtual bool WaitOne(TimeSpan timeout) => WaitOne(Deadline.Milliseconds(timeout));
        public virtual bool WaitOne(int millisecondsTimeout) =>
            Wait(new[] { this }, false, millisecondsTimeout) != WaitTimeout;
        public virtual bool WaitOne(int millisecondsTimeout, bool exitContext) => WaitOne(millisecondsTimeout);
        public virtual bool WaitOne(TimeSpan timeout, bool exitContext) => WaitOne(timeout);
        public static bool WaitAll(WaitHandle[] waitHandles, int millisecondsTimeout) =>
            Wait(waitHandles, true, millisecondsTimeout) != WaitTimeout;
        public static int WaitAny(WaitHandle[] waitHandles, int millisecondsTimeout) =>
            Wait(waitHandles, false, millisecondsTimeout);
        public static bool WaitAll(WaitHandle[] waitHandles) => WaitAll(waitHandles, Timeout.Infinite);
        public static bool WaitAll(WaitHandle[] waitHandles, TimeSpan timeout) =>
            WaitAll(waitHandles, Deadline.Milliseconds(timeout));
        public static bool WaitAll(WaitHandle[] waitHandles, int millisecondsTimeout, bool exitContext) =>
            WaitAll(waitHandles, millisecondsTimeout);
        public static int WaitAny(WaitHandle[] waitHandles) => WaitAny(waitHandles, Timeout.Infinite);
        public static int WaitAny(WaitHandle[] waitHandles, TimeSpan timeout) =>
            WaitAny(waitHandles, Deadline.Milliseconds(timeout));
        public static int WaitAny(WaitHandle[] waitHandles, TimeSpan timeout, bool exitContext) =>
            WaitAny(waitHandles, timeout);

        public static bool WaitAll(WaitHandle[] waitHandles, TimeSpan timeout, bool exitContext) =>
            WaitAll(waitHandles, timeout);
        public static int WaitAny(WaitHandle[] waitHandles, int millisecondsTimeout, bool exitContext) =>
            WaitAny(waitHandles, millisecondsTimeout);
        public virtual void Close() => Dispose(true);
        public void Dispose() => Dispose(true);
        protected virtual void Dispose(bool explicitDisposing) => closed = true;

        internal virtual bool IsSignalled => throw Error.NotSupported("This kind of handle cannot be waited for.");

        /// What a successful wait does to the handle.
        internal virtual void Consume() { }

        /// To be called under the gate, when the handle may have become signalled.
        internal void WakeWaiters()
        {
            foreach (Waiter waiter in waiters) waiter.Thread.Unpark();
        }

        /// Ends the waits that an event's signal is enough for, as the next Set or Reset may come before they wake.
        internal void ServeWaiters()
        {
            foreach (Waiter waiter in waiters)
            {
                if (!IsSignalled || waiter.All || waiter.Outcome != WaitTimeout) continue;
                Consume();
                waiter.Outcome = Array.IndexOf(waiter.Handles, this);
            }
            WakeWaiters();
        }

        internal void CheckOpen()
        {
            if (closed) throw Error.Disposed("Safe handle has been closed");
        }

        private static int Wait(WaitHandle[] waitHandles, bool all, int timeout)
        {
            if ((waitHandles ?? throw Error.Null("waitHandles")).Length == 0)
                throw Error.Argument("Waithandle array may not be empty.");
            foreach (WaitHandle handle in waitHandles) (handle ?? throw Error.Null("waitHandles")).CheckOpen();
            var deadline = new Deadline(timeout);
            var waiter = new Waiter { Handles = waitHandles, All = all };
            lock (Gate)
            {
                if (waiter.IsServed()) return waiter.Outcome;
                foreach (WaitHandle handle in waitHandles) handle.waiters.Add(waiter);
            }
            try
            {
                while (deadline.Park() && !waiter.IsServed()) { }
            }
            finally
            {
                lock (Gate)
                    foreach (WaitHandle handle in waitHandles) handle.waiters.Remove(waiter);
            }
            return waiter.Outcome;
        }

        private static int TryTake(WaitHandle[] handles, bool all)
        {
            for (int i = 0; i < handles.Length; i++)
            {
                if (handles[i].IsSignalled == all) continue;
                if (all) return WaitTimeout;
                handles[i].Consume();
                return i;
            }
            if (!all) return WaitTimeout;
            foreach (WaitHandle handle in handles) handle.Consume();
            return 0;
        }
    }

    public enum EventResetMode { AutoReset, ManualReset }

    public class EventWaitHandle : WaitHandle
    {
        private readonly EventResetMode mode;
        private bool signalled;

        public EventWaitHandle(bool initialState, EventResetMode mode)
        {
            signalled = initialState;
            this.mode = mode;
        }

        public bool Set() => Change(true);
        public bool Reset() => Change(false);
        internal override bool IsSignalled => signalled;
        internal override void Consume() => signalled = mode == EventResetMode.ManualReset;

        private bool Change(bool state)
        {
            CheckOpen();
            lock (Gate)
            {
                signalled = state;
                if (state) ServeWaiters();
            }
            return true;
        }
    }

    public sealed class AutoResetEvent : EventWaitHandle
    {
        public AutoResetEvent(bool initialState) : base(initialState, EventResetMode.AutoReset) { }
    }

    public sealed class ManualResetEvent : EventWaitHandle
    {
        public ManualResetEvent(bool initialState) : base(initialState, EventResetMode.ManualReset) { }
    }

    public sealed class Mutex : WaitHandle
    {
        private Thread owner;
        private int levels;
        private bool abandoned;

        public Mutex() { }

        public Mutex(bool initiallyOwned)
        {
            if (initiallyOwned) Consume();
        }

        public void ReleaseMutex()
        {
            CheckOpen();
            lock (Gate)
            {
                if (owner != Thread.CurrentThread)
                    throw new ApplicationException(
                        "Object synchronization method was called from an unsynchronized block of code.");
                if (--levels == 0) Disown();
            }
        }

        private void Disown()
        {
            owner.OwnedMutexes.Remove(this);
            owner = null;
            levels = 0;
            WakeWaiters();
        }

        /// Its owner is ending.
        internal void Abandon()
        {
            abandoned = true;
            lock (Gate) Disown();
        }

        internal override bool IsSignalled => owner == null || owner == Thread.CurrentThread;

        internal override void Consume()
        {
            if (levels++ > 0) return;
            owner = Thread.CurrentThread;
            (owner.OwnedMutexes ?? (owner.OwnedMutexes = new List<Mutex>())).Add(this);
            if (!abandoned) return;
            abandoned = false;
            throw new AbandonedMutexException();
        }
    }
}
