using System.Security;
using System.Security.Permissions;

namespace System.Threading
{
    public delegate void WaitCallback(object state);

    /// One queue. A worker is added while there are fewer than processors, and beyond that when the queue stands still.
    public static class ThreadPool
    {
        private const int MaxWorkers = 32767, StallMilliseconds = 20, IdleMilliseconds = 20000, SearchRounds = 6;

        private sealed class Work
        {
            public WaitCallback Callback;
            public object State;
            public AsyncFlow Flow = AsyncFlow.Current;
            public SecurityFrame Caller;
            public Work Next;
        }

        // Work arrives on a stack that needs no lock. When the list of those who take is empty, they turn that over.
        private static Work arrived, first;
        private static readonly object taking = new object();

        // A searcher is a worker that is about to look for work, so nobody else need be woken for it.
        private static readonly object gate = new object();
        private static int workers, searching, idle, taken, minimum = Environment.ProcessorCount, maximum = MaxWorkers;
        private static volatile bool watched;

        private static bool HasWork => Volatile.Read(ref first) != null || Volatile.Read(ref arrived) != null;

        public static bool QueueUserWorkItem(WaitCallback callBack) => QueueUserWorkItem(callBack, null);
        public static bool QueueUserWorkItem(WaitCallback callBack, object state) =>
            Queue(callBack, state, StackWalk.Capture());

        public static bool UnsafeQueueUserWorkItem(WaitCallback callBack, object state)
        {
            Demands.Flag(SecurityPermissionFlag.ControlEvidence | SecurityPermissionFlag.ControlPolicy);
            return Queue(callBack, state, null);
        }

        /// The demands that the work makes go on into the given frames.
        internal static bool Queue(WaitCallback callBack, object state, SecurityFrame caller)
        {
            var work = new Work { Callback = callBack ?? throw Error.Null("callBack"), State = state, Caller = caller };
            do work.Next = Volatile.Read(ref arrived);
            while (Interlocked.CompareExchange(ref arrived, work, work.Next) != work.Next);
            FindWorker();
            return true;
        }

        private static void FindWorker()
        {
            if (Volatile.Read(ref searching) > 0 || Volatile.Read(ref idle) == 0 && workers >= minimum && watched) return;
            lock (gate)
            {
                if (idle > 0)
                {
                    idle--;
                    Interlocked.Increment(ref searching);
                    Monitor.Pulse(gate);
                }
                else if (workers < minimum) AddWorker();
                else if (!watched) watched = StartDaemon(Watch);
            }
        }

        public static void GetMinThreads(out int workerThreads, out int completionPortThreads) =>
            workerThreads = completionPortThreads = minimum;
        public static void GetMaxThreads(out int workerThreads, out int completionPortThreads) =>
            workerThreads = completionPortThreads = maximum;
        public static void GetAvailableThreads(out int workerThreads, out int completionPortThreads) =>
            workerThreads = completionPortThreads = maximum - workers + idle + searching;
        public static bool SetMinThreads(int workerThreads, int completionPortThreads) =>
            SetLimits(workerThreads, maximum);
        public static bool SetMaxThreads(int workerThreads, int completionPortThreads) =>
            SetLimits(minimum, workerThreads);

        private static bool SetLimits(int least, int most)
        {
            if (least < 0 || least > most || most < 1) return false;
            minimum = least;
            maximum = Math.Min(most, MaxWorkers);
            return true;
        }

        internal static bool StartDaemon(ThreadStart body)
        {
            new Thread(body) { IsBackground = true, IsThreadPoolThread = true }.Start();
            return true;
        }

        private static void AddWorker()
        {
            StartDaemon(Serve);
            workers++;
        }

        private static void Serve()
        {
            while (RunNext()) { }
        }

        private static bool RunNext()
        {
            Work work = Take() ?? Search();
            if (work == null) return false;
            if (HasWork) FindWorker();
            StackWalk.Frames = work.Caller;
            AsyncFlow.Current = work.Flow;
            try { work.Callback(work.State); }
            catch (ThreadAbortException) { Thread.CurrentThread.ForgetAbort(); }
            return true;
        }

        private static Work Take()
        {
            if (!HasWork) return null;
            lock (taking)
            {
                Work work = first;
                if (work == null)
                    for (Work latest = Interlocked.Exchange(ref arrived, null), earlier; latest != null; latest = earlier)
                    {
                        earlier = latest.Next;
                        latest.Next = work;
                        work = latest;
                    }
                if (work == null) return null;
                first = work.Next;
                work.Next = null;
                taken++;
                return work;
            }
        }

        /// Work tends to come in bursts, and a sleep costs more than a short wait. Gives null once the worker has retired.
        private static Work Search()
        {
            Interlocked.Increment(ref searching);
            do
            {
                Work work = null;
                for (int round = 0; round < SearchRounds && work == null; round++)
                {
                    Thread.SpinWait(32 << round);
                    work = Take();
                }
                Interlocked.Decrement(ref searching);
                if (work != null) return work;
            }
            while (Sleep());
            return null;
        }

        /// Returns true as a searcher, or else retires the worker.
        private static bool Sleep()
        {
            lock (gate)
            {
                Interlocked.Increment(ref idle);
                bool sleeps = !HasWork;
                if (sleeps && Monitor.Wait(gate, IdleMilliseconds)) return true;
                Interlocked.Decrement(ref idle);
                bool retires = sleeps && !HasWork;
                if (retires) workers--;
                else Interlocked.Increment(ref searching);
                return !retires;
            }
        }

        /// Workers may all be waiting for something that is still in the queue.
        private static void Watch()
        {
            for (int before = taken;; before = taken)
            {
                Thread.Sleep(StallMilliseconds);
                lock (gate)
                {
                    watched = false;
                    Interlocked.MemoryBarrier();
                    if (!HasWork) return;
                    watched = true;
                    if (taken == before && workers < maximum) AddWorker();
                }
            }
        }
    }
}
