namespace System.Threading
{
    public sealed class Semaphore : WaitHandle
    {
        private readonly int maximum;
        private int count;

        public Semaphore(int initialCount, int maximumCount)
        {
            if (initialCount < 0) throw Error.Negative("initialCount");
            if (maximumCount < 1) throw Error.OutOfRange("maximumCount");
            if (initialCount > maximumCount)
                throw Error.Argument(
                    "The initial count for the semaphore must be greater than or equal to zero and less than the "
                    + "maximum count.");
            count = initialCount;
            maximum = maximumCount;
        }

        public int Release() => Release(1);

        public int Release(int releaseCount)
        {
            if (releaseCount < 1) throw Error.OutOfRange("releaseCount");
            CheckOpen();
            lock (Gate)
            {
                if (releaseCount > maximum - count) throw new SemaphoreFullException();
                WakeWaiters();
                return (count += releaseCount) - releaseCount;
            }
        }

        internal override bool IsSignalled => count > 0;
        internal override void Consume() => count--;
    }
}
