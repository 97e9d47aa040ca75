namespace System.Threading
{
    public class Barrier : IDisposable
    {
        private readonly object gate = new object();
        private readonly Action<Barrier> afterPhase;
        private int arrived;

        public Barrier(int participantCount) : this(participantCount, null) { }

        public Barrier(int participantCount, Action<Barrier> postPhaseAction)
        {
            if (participantCount < 0) throw Error.Negative("participantCount");
            ParticipantCount = participantCount;
            afterPhase = postPhaseAction;
        }

        public int ParticipantCount { get; }
        public int ParticipantsRemaining => ParticipantCount - arrived;
        public long CurrentPhaseNumber { get; private set; }

        public void SignalAndWait() => SignalAndWait(Timeout.Infinite);
        public bool SignalAndWait(TimeSpan timeout) => SignalAndWait(Deadline.Milliseconds(timeout));

        public bool SignalAndWait(int millisecondsTimeout)
        {
            lock (gate)
            {
                long phase = CurrentPhaseNumber;
                if (++arrived == ParticipantCount) FinishPhase();
                if (CancellationToken.None.WaitUntil(gate, () => CurrentPhaseNumber != phase, millisecondsTimeout))
                    return true;
                arrived--;
                return false;
            }
        }

        public void Dispose() { }

        private void FinishPhase()
        {
            try
            {
                afterPhase?.Invoke(this);
            }
            finally
            {
                arrived = 0;
                CurrentPhaseNumber++;
                Monitor.PulseAll(gate);
            }
        }
    }
}
