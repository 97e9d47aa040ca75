using System.Security;
using System.Security.Permissions;

namespace System.Threading
{
    public delegate void WaitCallback(object state);

    /// One queue. A worker is added while there are fewer than processors, and beyond that when the queue stands still.
    public static class ThreadPool
    {
        private const int MaxWorkers = 32767, StallMilliseconds = 20, IdleMilliseconds = 20000;

        private sealed class Work
        {
            public WaitCallback Callback;
            public object State;
            public AsyncFlow Flow = AsyncFlow.Current;
            public SecurityFrame Caller;
            public Work Next;
        }

        private static readonly object gate = new object();
        private static Work first, last;
        private static int workers, idle, queued, taken, minimum = Environment.ProcessorCount, maximum = MaxWorkers;
        private static bool watched;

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
            lock (gate)
            {
                last = first == null ? first = work : last.Next = work;
                if (++queued <= idle) Monitor.Pulse(gate);
                else if (workers < minimum) AddWorker();
                else if (!watched) watched = StartDaemon(Watch);
            }
            return true;
        }

        public static void GetMinThreads(out int workerThreads, out int completionPortThreads) =>
            workerThreads = completionPortThreads = minimum;
        public static void GetMaxThreads(out int workerThreads, out int completionPortThreads) =>
            workerThreads = completionPortThreads = maximum;
        public static void GetAvailableThreads(out int workerThreads, out int completionPortThreads) =>
            workerThreads = completionPortThreads = maximum - workers + idle;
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
            workers++;
            StartDaemon(Serve);
        }

        private static void Serve()
        {
            while (RunNext()) { }
        }

        private static bool RunNext()
        {
            Work work;
            lock (gate)
            {
                idle++;
                while (first == null && Monitor.Wait(gate, IdleMilliseconds)) { }
                idle--;
                if ((work = first) == null)
                {
                    workers--;
                    return false;
                }
                first = work.Next;
                queued--;
                taken++;
            }
            StackWalk.Frames = work.Caller;
            AsyncFlow.Current = work.Flow;
            try { work.Callback(work.State); }
            catch (ThreadAbortException) { Thread.CurrentThread.ForgetAbort(); }
            return true;
        }

        /// Workers may all be waiting for something that is still in the queue.
        private static void Watch()
        {
            for (int before = taken;; before = taken)
            {
                Thread.Sleep(StallMilliseconds);
                lock (gate)
                {
                    if (first == null)
                    {
                        watched = false;
                        return;
                    }
                    if (taken == before && workers < maximum) AddWorker();
                }
            }
        }
    }
}
